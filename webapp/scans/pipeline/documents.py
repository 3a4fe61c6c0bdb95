"""Reading stored files, a batch at a time."""

import math
import shutil
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from django.core.files.storage import FileSystemStorage, default_storage
from django.db.models import Q, QuerySet

from plagcheck import reading
from plagcheck.messages import Message
from plagcheck.reading import refusals
from plagcheck.reading.size import crowded_out
from plagcheck.scratch import scratch_folder
from webapp.courses.models import Assignment, Document
from webapp.fields import has_code
from webapp.jobs import queue

BATCH_FILES = 250  # more spreads the start of a reader process thinner; fewer shows progress sooner
BATCH_BYTES = 50 * 2**20  # what is fetched from S3 at once
TURN_SECONDS = 3  # then slow files go back in the queue, so that other classes get a turn
MISSING = "site.file_missing"

Outcome = reading.Document | reading.ReadError


def unread(assignment: Assignment) -> QuerySet[Document]:
    """New files, and those that were missing last time: the store may only have been unmounted."""
    wanted = Q(state=Document.State.WAITING) | (Q(state=Document.State.UNREAD) & has_code("reason", MISSING))
    # Version 0.1 kept no record of which of a notebook's cells are code.
    wanted |= Q(state=Document.State.READ, sections=[], name__iendswith=".ipynb") & ~Q(file="")
    return Document.objects.filter(wanted, submission__assignment=assignment)


def batches(documents: QuerySet[Document]) -> list[list[int]]:
    """Equal shares for the workers, in batches that are not too large."""
    sizes = dict(documents.values_list("pk", "size"))
    workers = queue.worker_count()
    rounds = math.ceil(max(len(sizes) / BATCH_FILES, sum(sizes.values()) / BATCH_BYTES, 1) / workers)
    count = min(rounds * workers, len(sizes))
    by_size = sorted(sizes, key=sizes.__getitem__)
    return [by_size[start::count] for start in range(count)]


def read(ids: Sequence[int]) -> dict[int, Outcome]:
    """What one turn gets through, which is at least one file."""
    outcomes: dict[int, Outcome] = {}
    with scratch_folder() as folder:
        paths, names = {}, []
        for pk, file, name in Document.objects.filter(pk__in=ids).values_list("pk", "file", "name"):
            try:
                paths[pk] = _on_disk(file, folder / str(pk))
                names.append(name)
            except FileNotFoundError:
                outcomes[pk] = reading.ReadError(reading.Status.UNREADABLE, Message(MISSING))
        deadline = time.monotonic() + TURN_SECONDS
        for pk, outcome in zip(paths, reading.read_many(list(paths.values()), processes=1, names=names), strict=True):
            outcomes[pk] = outcome
            if time.monotonic() > deadline:
                break
    return outcomes


def _on_disk(name: str, spare: Path) -> Path:
    with default_storage.open(name) as stored:
        if isinstance(default_storage, FileSystemStorage):
            return Path(default_storage.path(name))
        with spare.open("wb") as copy:
            shutil.copyfileobj(stored, copy)
    return spare


def store(outcomes: Mapping[int, Outcome]) -> None:
    """No text is kept that would take its submission past the word limit."""
    limits = reading.Limits.from_env()
    outcomes, crowded = dict(outcomes), []
    for files in _by_submission(outcomes):
        crowded += crowded_out(files, limits)
    for pk in crowded:
        Document.objects.filter(pk=pk).update(**Document.fields_for(reading.Document("")))
        outcomes[pk] = refusals.crowded(limits)
    for pk, outcome in outcomes.items():
        Document.objects.filter(pk=pk).update(**Document.fields_for(outcome))


def _by_submission(outcomes: Mapping[int, Outcome]) -> Iterable[dict[int, Outcome]]:
    """These files, each with those of its submission that were read before. Earlier attempts count apart."""
    submissions = Document.objects.filter(pk__in=outcomes).values("submission")
    together: dict[tuple[int, bool], dict[int, Outcome]] = defaultdict(dict)
    known = Q(pk__in=outcomes) | ~Q(state=Document.State.WAITING)
    for each in Document.objects.filter(known, submission__in=submissions):
        together[each.submission_id, each.included][each.pk] = outcomes.get(each.pk) or each.outcome
    return together.values()
