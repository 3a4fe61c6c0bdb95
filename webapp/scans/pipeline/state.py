"""A scan's life. Every change to one happens in a transaction that holds its assignment's lock."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from plagcheck.messages import Message
from plagcheck.stopping import Progress
from webapp.accounts.models import User
from webapp.courses.changes import lock
from webapp.courses.models import Assignment, Kind, Upload
from webapp.jobs import queue
from webapp.jobs.models import Job
from webapp.scans import notify
from webapp.scans.models import Scan

Stage = Scan.Stage

KEEP_OLD_SCANS = timedelta(days=30)  # their totals stand in the emails about them
PROGRESS_SECONDS = 0.5


@transaction.atomic
def start_check(assignment: Assignment, user: User | None) -> Scan:
    """Check an assignment as it now stands. A check that is already running takes the change in."""
    lock(assignment.pk)
    scan, _ = Scan.objects.get_or_create(assignment=assignment, state=Scan.State.RUNNING, defaults={"started_by": user})
    scan.jobs.filter(leased_until=None).delete()
    if scan.jobs.exists():
        scan.outdated = True  # what is under way may finish, since its results are kept
        scan.save(update_fields=["outdated"])
    else:
        _begin(scan)
    return scan


def _begin(scan: Scan) -> None:
    scan.outdated, scan.stage, scan.done, scan.total = False, Stage.WAITING, 0, 0
    scan.save(update_fields=["outdated", "stage", "done", "total"])
    add_jobs(scan, Stage.UNPACKING, [[]])


def enter(scan: Scan, stage: Stage, batches: Sequence[Sequence[int]] = ((),), place: int = 0) -> None:
    scan.stage, scan.done, scan.total = stage, 0, sum(map(len, batches))
    scan.save(update_fields=["stage", "done", "total"])
    add_jobs(scan, stage, batches, place)


def add_jobs(scan: Scan, stage: Stage, batches: Sequence[Sequence[int]], place: int = 0) -> None:
    workers = queue.worker_count()
    Job.objects.bulk_create(
        Job(owner=scan.pk, name=stage, items=list(items), place=place + number // workers)
        for number, items in enumerate(batches)
    )
    queue.wake(min(len(batches), workers))


def scan_of(job: Job) -> Scan:
    scan = Scan.objects.select_related("assignment").filter(pk=job.owner or 0).first()
    if scan is None:
        raise queue.Lost
    return scan


@contextmanager
def closing(job: Job) -> Iterator[Scan]:
    """The one transaction in which a job stores its results and ceases to exist. Raises Lost if it may not."""
    with transaction.atomic():
        lock(scan_of(job).assignment_id)
        if not queue.held(job).delete()[0]:
            raise queue.Lost
        yield scan_of(job)


@contextmanager
def finishing(job: Job, then: Callable[[Scan], None]) -> Iterator[Scan]:
    """As `closing`; the last job of a stage also takes the scan on to the next."""
    with closing(job) as scan:
        yield scan
        if not scan.jobs.exists():
            (_begin if scan.outdated else then)(scan)


def count_done(scan: Scan, steps: int) -> None:
    Scan.objects.filter(pk=scan.pk).update(done=F("done") + steps)


def show(job: Job, **fields: object) -> None:
    """Tell the progress page, and stop a job that nobody is waiting for."""
    if not Scan.objects.filter(pk__in=queue.held(job).values("owner")).update(**fields):
        raise queue.Lost


def progress_of(job: Job) -> Progress:
    shown = time.monotonic()

    def progress(_step: str, done: int, total: int) -> None:
        nonlocal shown
        if time.monotonic() - shown >= PROGRESS_SECONDS:
            show(job, done=done, total=total)
            shown = time.monotonic()

    return progress


def end(scan: Scan, error: str = "") -> None:
    scan.jobs.all().delete()
    scan.state = Scan.State.FAILED if error else Scan.State.DONE
    scan.error, scan.finished_at = error, timezone.now()
    scan.save(update_fields=["state", "error", "finished_at"])
    scan.assignment.scans.filter(is_current=False, finished_at__lt=timezone.now() - KEEP_OLD_SCANS).delete()
    if error or not _awaits_work(scan.assignment):
        notify.check_ended(scan)


def _awaits_work(assignment: Assignment) -> bool:
    """The class is yet to come: so far there are only templates and sources, or a question about the download."""
    if assignment.submissions.filter(kind=Kind.WORK).exists():
        return False
    return assignment.submissions.exists() or assignment.uploads.filter(state=Upload.State.ASKING).exists()


def fail(job: Job, cause: str) -> None:
    with closing(job) as scan:
        if scan.outdated:  # the change may be the very cure
            scan.jobs.all().delete()
            _begin(scan)
        else:
            end(scan, Message("site.check_failed", where=Message(f"site.stopped_{scan.stage}"), why=cause))
