"""Documents that an admin imports: textbooks, old theses, an encyclopedia."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import IO

from django.db import transaction
from django.db.models import F, QuerySet

from plagcheck.archive import packing
from plagcheck.archive.folder import Archived
from plagcheck.arrays import in_batches
from plagcheck.cli.gathering import gather
from plagcheck.cli.output import Failure
from plagcheck.intake.names import split_path
from plagcheck.messages import Message
from plagcheck.scratch import scratch_folder
from webapp.accounts.models import User
from webapp.archive import index, signals, upkeep
from webapp.archive.models import Copy, Entry, Import, Library
from webapp.audit import log as audit
from webapp.courses import shredding, store
from webapp.courses.models import Submission
from webapp.courses.names import short
from webapp.jobs import queue

JOB = "library imports"
BATCH = 5_000_000  # characters to a transaction
MOST_PROBLEMS, MOST_ATTEMPTS = 20, 5


@transaction.atomic
def receive(user: User, name: str, files: Iterable[tuple[str, IO[bytes]]]) -> Library:
    """Store the files for a worker to import."""
    library = Library.objects.get_or_create(name=short(name))[0]
    Library.objects.filter(pk=library.pk).update(problem_count=0, problems=[])
    waiting = [library.imports.create(name=path, file=store.put(library.folder, file)) for path, file in files]
    audit.record(user, audit.Action.UPLOAD, library, files=len(waiting))
    queue.hasten(JOB)
    return library


def import_waiting() -> None:
    """A file that a kill interrupts is read again, and what it had added is skipped."""
    for waiting in Import.objects.select_related("library").order_by("pk"):
        problems: list[str] = []
        if Import.objects.filter(pk=waiting.pk, attempts__lt=MOST_ATTEMPTS).update(attempts=F("attempts") + 1):
            with scratch_folder() as folder:
                path = folder / _file_name(waiting.name)
                store.copy_to(path, waiting.file)
                try:
                    add(waiting.library, [path], problems.append)
                except Failure as error:
                    problems.append(str(error))
        else:
            problems.append(Message("archive.gave_up", name=waiting.name))
        with transaction.atomic():
            if library := Library.objects.select_for_update().filter(pk=waiting.library_id).first():
                library.problem_count += len(problems)
                library.problems = [*library.problems, *problems][:MOST_PROBLEMS]
                library.save()
            shredding.schedule_deletion([waiting.file.name or ""])
            waiting.delete()


def _file_name(uploaded: str) -> str:
    """The uploaded name, since the document is called after it, cut to what any file system takes."""
    return (split_path(uploaded) or ("file",))[-1].encode()[-240:].decode(errors="ignore").lstrip(".") or "file"


def add(library: Library, paths: Sequence[Path], warn: Callable[[str], None]) -> Counter[str]:
    """How many documents were "added", and how many were there "unchanged"."""
    counts: Counter[str] = Counter()
    for batch in in_batches(gather(paths, warn), lambda document: len(document.content.text) + 1000, BATCH):
        packed = [(_entry(library, document), document.content) for document in batch]
        with upkeep.giving_way(), index.writing():
            if not Library.objects.filter(pk=library.pk).exists():
                break
            known = set(library.entries.filter(name__in=[e.name for e, _ in packed]).values_list("name", "digest"))
            new = [(entry, content) for entry, content in packed if (entry.name, entry.digest) not in known]
            index.add([entry for entry, _ in new], [content for _, content in new])
        counts.update(added=len(new), unchanged=len(batch) - len(new))
    upkeep.soon()
    return counts


def _entry(library: Library, document: Archived) -> Entry:
    text, data = document.content.text, packing.pack(document.content)
    return Entry(library=library, name=short(document.name), size=len(text), digest=index.digest(text), data=data)


def remove(user: User, library: Library, entries: QuerySet[Entry] | None = None) -> None:
    """Those documents, or else the whole library, with their copies in assignments."""
    with index.writing():
        going = library.entries.all() if entries is None else entries
        audit.record(user, audit.Action.DELETE, library, documents=going.count())
        going.update(library=None, name="", data=b"")
        copies = Submission.objects.filter(library_copy__isnull=False, library_copy__entry__library=None)
        signals.copies_unwanted.send(Library, user=user, submissions=copies)
        if entries is None:
            shredding.schedule_deletion([f"{library.folder}/"])
            library.delete()
        upkeep.soon()


def remove_originals(user: User, submissions: Sequence[Submission]) -> None:
    """Remove the library documents that these were copied from. Otherwise the next check would copy them again."""
    originals = Entry.objects.filter(pk__in=Copy.objects.filter(submission__in=submissions).values("entry"))
    for library in Library.objects.filter(pk__in=originals.values("library")):
        remove(user, library, originals.filter(library=library))
