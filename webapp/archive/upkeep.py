"""What a worker does for the archive between checks. Every step is a transaction, so a kill loses only that step."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models import Max, QuerySet, Sum

from plagcheck.archive import keys, packing
from plagcheck.arrays import in_batches
from plagcheck.checks.results import Work
from plagcheck.sections import Content
from webapp.archive import index
from webapp.archive.index import INDEX, writing
from webapp.archive.models import GONE, Archive, Entry, Run
from webapp.courses import shredding
from webapp.courses.models import Submission
from webapp.jobs import queue
from webapp.scans.works import load_works

JOB, EVERY_SECONDS = "archive upkeep", 10
TURN_SECONDS = 20  # then checks get the worker
MOST, WORDS = 1000, 500_000  # documents and words in one step


def soon() -> None:
    queue.hasten(JOB)


def keep_up(seconds: float = TURN_SECONDS) -> None:
    if not Archive.objects.exists():
        return
    deadline = time.monotonic() + seconds
    _sweep()
    while time.monotonic() < deadline:
        with giving_way():
            if not (_merge() or _rebuild_step() or _fill_step()):
                return


@contextmanager
def giving_way() -> Iterator[None]:
    """SQLite has one writer, and no queue for the others: without a pause after each step, pages would time out."""
    started = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        time.sleep((time.monotonic() - started) / 2)


def start_rebuilding() -> None:
    with writing() as archive:
        INDEX.clear()
        archive.version, archive.rebuilt_to = keys.VERSION, 0
        archive.rebuild_end = Entry.objects.aggregate(last=Max("pk"))["last"] or 0
        archive.filled_to = 0 if archive.is_on else None
        archive.save()
        soon()


def _sweep() -> None:
    if gone := list(Entry.objects.filter(GONE).values_list("pk", flat=True)):
        INDEX.sweep(gone, giving_way)
        for some in in_batches(gone, lambda _: 1, MOST):
            Entry.objects.filter(pk__in=some).delete()
        shredding.schedule_deletion([])  # which empties the write-ahead log


def _merge() -> bool:
    return Run.objects.count() > 1 and INDEX.merge_step()


def _rebuild_step() -> bool:
    archive = Archive.get()
    if archive.version != keys.VERSION:
        start_rebuilding()
        return True
    if archive.rebuilt_to >= archive.rebuild_end:
        return False
    with writing() as archive:
        rest = Entry.objects.filter(pk__gt=archive.rebuilt_to, pk__lte=archive.rebuild_end).exclude(GONE).order_by("pk")
        sizes = next(in_batches(rest.values_list("pk", "size")[:MOST], lambda row: row[1], 6 * WORDS), [])
        entries = list(rest.filter(pk__in=[pk for pk, _ in sizes]))
        works = _works(Submission.objects.filter(archive_entry__in=entries))
        contents = [
            packing.unpack(bytes(each.data))[0]
            if each.library_id
            else Content.of(works.get(str(each.submission_id), ""))
            for each in entries
        ]
        INDEX.add(keys.postings_of(contents), [each.pk for each in entries])
        archive.rebuilt_to = entries[-1].pk if entries else archive.rebuild_end
        archive.save()
    return True


def _fill_step() -> bool:
    """Take in work that was here before the archive was on. What comes later is taken in by its check."""
    if Archive.get().filled_to is None:
        return False
    with writing() as archive:
        if archive.filled_to is not None:
            rest = index.eligible().filter(pk__gt=archive.filled_to, archive_entry=None).order_by("pk")
            sized = Submission.objects.filter(pk__in=list(rest.values_list("pk", flat=True)[:MOST])).order_by("pk")
            sizes = sized.annotate(words=Sum("documents__words", default=0)).values_list("pk", "words")
            ids = [pk for pk, _ in next(in_batches(sizes, lambda row: row[1], WORDS), [])]
            index.take_in(_works(Submission.objects.filter(pk__in=ids)))
            archive.filled_to = max(ids, default=None)
            archive.save()
    return True


def _works(submissions: QuerySet[Submission]) -> dict[str, Work]:
    return load_works(0, submissions)
