"""PDFs are made by the workers, while the download waits: so its address still answers with the file itself.

Each maker is a periodic job, which only one worker runs at a time. That limits how many are typeset at once.
"""

import logging
import threading
import time
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone, translation

from plagcheck.messages import Message
from plagcheck.reports.pdf.typeset import NotTypeset
from webapp.accounts.roles import signed_in
from webapp.courses.models import Assignment, Submission
from webapp.jobs import queue, threads
from webapp.scans.exports.files import (
    FORMATS,
    Export,
    NoReport,
    current_report,
    export_case_file,
    export_matches,
    export_scan,
)
from webapp.scans.models import PdfRequest

logger = logging.getLogger(__name__)

MAKERS = [f"make PDFs {number}" for number in range(1, 5)]
MOST_WAITING = 32  # downloads, in one site's process
LONGEST_WAIT = timedelta(seconds=280)  # a proxy in front commonly gives up after 300
FIRST_PAUSE, LONGEST_PAUSE = 0.05, 0.5  # seconds between two looks

_places = threading.BoundedSemaphore(MOST_WAITING)
_standing_in = threading.Lock()


class Busy(Exception):
    def __init__(self) -> None:
        super().__init__(Message("limits.pdf_busy"))


def pdf(
    request: HttpRequest,
    assignment: Assignment,
    *pair: Submission,
    hide_names: bool,
    language: str,
    copy_for: Submission | None = None,
) -> Export:
    """The report, a pair's case file, or one submission's matches. Raises NoReport, Busy or NotTypeset."""
    current_report(assignment)
    if not _places.acquire(blocking=False):
        raise Busy
    try:
        wanted = PdfRequest.objects.create(
            assignment=assignment,
            user=signed_in(request),
            pair=[submission.pk for submission in pair],
            copy_for=copy_for.pk if copy_for else None,
            hide_names=hide_names,
            language=language,
            place=PdfRequest.objects.filter(user=signed_in(request)).count(),
        )
        try:
            with threads.replaced():
                made = _wait_for(wanted, request)
        finally:
            with suppress(DatabaseError):  # then a maker does it later
                PdfRequest.objects.filter(pk=wanted.pk).delete()
    finally:
        _places.release()
    if made.error:
        raise NotTypeset(made.error)
    return Export(made.filename, FORMATS["pdf"], bytes(made.content))


def _wait_for(wanted: PdfRequest, request: HttpRequest) -> PdfRequest:
    has_left = request.META.get("waitress.client_disconnected", lambda: False)
    pause, looks = FIRST_PAUSE, 0
    while not has_left() and not threads.stopping.is_set() and timezone.now() < wanted.created_at + LONGEST_WAIT:
        # The first in line calls, and now and then the others do, in case its site has been killed.
        first = PdfRequest.objects.filter(maker="").values_list("pk", flat=True).first()
        if first == wanted.pk or (first and looks % 10 == 0):
            _call_maker()
        state = PdfRequest.objects.filter(pk=wanted.pk).first()
        if state is None:  # the report has been withdrawn
            raise NoReport
        if state.done:
            return state
        if pause == LONGEST_PAUSE and not connection.in_atomic_block:
            connection.close()  # PostgreSQL has too few connections to keep one for each who waits
        time.sleep(pause)
        pause, looks = min(pause * 1.2, LONGEST_PAUSE), looks + 1
    raise Busy


def _call_maker() -> None:
    """While no worker runs, the site stands in, for one PDF at a time: a hearing cannot wait for a repair."""
    if queue.live_workers().exists():
        for maker in _makers():
            queue.hasten(maker)
    elif _standing_in.acquire(blocking=False):
        try:
            _make_next("the site")
        finally:
            _standing_in.release()


def _makers() -> list[str]:
    """Half of the workers stay free for checks."""
    return MAKERS[: max(queue.worker_count() // 2, 1)]


def take_turn(maker: str) -> None:
    """One PDF to a turn, so that even a single worker gets on with its checks in between."""
    # What this maker had begun, its last worker died of.
    PdfRequest.objects.filter(maker=maker, done=False).update(done=True, error=Message("limits.pdf_failed"))
    PdfRequest.objects.filter(created_at__lt=timezone.now() - 2 * LONGEST_WAIT).delete()  # their site was killed
    if maker in _makers():
        _make_next(maker)


def _make_next(maker: str) -> None:
    wanted = PdfRequest.objects.filter(maker="").select_related("assignment").first()
    if wanted is None or not PdfRequest.objects.filter(pk=wanted.pk, maker="").update(maker=maker):
        return
    row = PdfRequest.objects.filter(pk=wanted.pk)
    try:
        with translation.override(wanted.language or settings.LANGUAGE_CODE):
            export = _export(wanted)
    except (NoReport, Submission.DoesNotExist):
        row.delete()
    except NotTypeset as refusal:
        row.update(done=True, error=refusal.args[0])
    except Exception:  # somebody is waiting to be told
        logger.exception("A PDF could not be made.")
        row.update(done=True, error=Message("limits.pdf_failed"))
    else:
        row.update(done=True, filename=export.filename, content=export.content)


def _export(wanted: PdfRequest) -> Export:
    if not wanted.pair:
        return export_scan(current_report(wanted.assignment), "pdf", hide_names=wanted.hide_names)
    sides = {pk: Submission.objects.get(pk=pk) for pk in wanted.pair}
    if len(sides) == 1:
        return export_matches(*sides.values(), hide_names=wanted.hide_names)
    a, b = sides.values()
    return export_case_file(wanted.assignment, a, b, hide_names=wanted.hide_names, copy_for=sides.get(wanted.copy_for))
