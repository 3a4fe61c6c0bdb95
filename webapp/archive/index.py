"""The engine's index, in the site's database."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import QuerySet

from plagcheck.archive import keys
from plagcheck.archive.index import Index, Rows
from plagcheck.checks.results import COMPARED, Work
from plagcheck.sections import Content
from webapp.archive.models import GONE, Archive, Entry
from webapp.courses.changes import lock
from webapp.courses.models import Kind, Submission


class _Database:
    def run(self, sql: str, *values: object) -> Rows:
        with connection.cursor() as cursor:
            cursor.execute(sql, values)  # type: ignore[arg-type]
            return cursor.fetchall() if cursor.description else []

    def run_each(self, sql: str, rows: Rows) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(sql, rows)

    @contextmanager
    def writing(self) -> Iterator[Archive]:
        with transaction.atomic():
            yield Archive.objects.select_for_update().get_or_create(pk=1, defaults={"version": keys.VERSION})[0]


_database = _Database()
INDEX, writing = Index(_database), _database.writing


def eligible() -> QuerySet[Submission]:
    """What belongs in the archive. Templates and sources do not: they are one teacher's, for one assignment."""
    return Submission.objects.filter(kind=Kind.WORK, removed=False, assignment__course__archive_absence=None)


def size() -> int:
    return Entry.objects.count() - Entry.objects.filter(GONE).count()


def digest(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], signed=True)


def add(entries: Sequence[Entry], contents: Sequence[Content]) -> None:
    """Call while `writing`."""
    INDEX.add(keys.postings_of(contents), [entry.pk for entry in Entry.objects.bulk_create(entries, 1000)])


def take_in(works: Mapping[str, Work]) -> None:
    """Index the works that are new or have changed. They are keyed by submission id."""
    texts = {int(key): work for key, work in works.items() if work.status == COMPARED}
    digests = {pk: digest(work.text) for pk, work in texts.items()}
    with writing() as archive:
        if not archive.is_on:
            return
        submissions = Submission.objects.filter(pk__in=list(map(int, works)))
        for assignment in sorted(set(submissions.values_list("assignment", flat=True))):
            lock(assignment)  # or a deletion might miss an entry that is being made
        entries = Entry.objects.filter(submission__in=submissions)
        known = dict(entries.values_list("submission", "digest"))
        entries.filter(submission__in=[pk for pk in known if known[pk] != digests.get(pk)]).update(submission=None)
        new = eligible().filter(pk__in=[pk for pk in texts if known.get(pk) != digests[pk]]).order_by("pk")
        ids = list(new.values_list("pk", flat=True))
        fresh = [Entry(submission_id=pk, size=len(texts[pk].text), digest=digests[pk]) for pk in ids]
        add(fresh, [Content.of(texts[pk]) for pk in ids])
