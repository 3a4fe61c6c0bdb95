"""A worker's first step: from the chunks of a finished upload to submissions and their files."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import cast

from django.core.files.storage import default_storage
from django.db import transaction

from plagcheck.intake import results as found
from plagcheck.intake.collect import collect
from plagcheck.intake.results import Choices, Entry, Grouping, Intake, Original, SeveralAssignments
from plagcheck.intake.unpacking import unpack
from plagcheck.intake.workspace import Workspace
from plagcheck.reading import Limits
from plagcheck.scratch import scratch_folder
from webapp.courses import filing, merging, offers, store, tables, uploads
from webapp.courses.changes import lock
from webapp.courses.models import Assignment, Document, Kind, Submission, Upload
from webapp.courses.names import short, storable


class _Question(Exception):
    """The files of one kind hold several assignments."""


def unpack_received(assignment: Assignment) -> None:
    """Unpack every finished upload, oldest first. It may be interrupted, repeated, or run twice at once."""
    waiting = assignment.uploads.filter(state=Upload.State.RECEIVED).order_by("pk")
    while upload := waiting.first():
        try:
            _unpack(upload)
        except _Question as question:
            kind, names = question.args
            waiting.filter(pk=upload.pk).update(state=Upload.State.ASKING, asking_about=kind, choices=names)
        except FileNotFoundError:
            # Chunks vanish when another worker has finished this upload, or the teacher has discarded it.
            if waiting.filter(pk=upload.pk).exists():
                raise


def _unpack(upload: Upload) -> None:
    with scratch_folder() as folder:
        entries = _write_files(upload, folder)
        if upload.submission:
            intakes = {upload.submission.kind: _as_theirs(upload, list(chain(*entries.values())), folder)}
        else:
            intakes = {kind: _collect(upload, kind, files, folder) for kind, files in entries.items()}
        # Storing is the slow part, so it is done before the database is locked.
        stored: dict[Original, str] = {}
        for kind, intake in intakes.items():
            stored |= filing.store_new_files(upload.assignment, kind, intake, upload.folder)
        with transaction.atomic():
            lock(upload.assignment_id)
            unclaimed = Upload.objects.filter(pk=upload.pk, state=Upload.State.RECEIVED)
            if ours := unclaimed.update(state=Upload.State.UNPACKED, manifest=[], choices=[]):
                _file(upload, intakes, stored)
    if ours:
        uploads.tidy(upload)
    else:
        store.delete(stored.values())


def _write_files(upload: Upload, folder: Path) -> dict[str, list[Entry]]:
    """Cut the chunks back into the files that were announced, by kind."""
    chunks = _read_chunks(upload)
    rest = memoryview(b"")
    entries = defaultdict(list)
    for number, file in enumerate(upload.manifest):
        path, missing = folder / str(number), file["size"]
        with path.open("wb") as out:
            while missing:
                rest = rest or memoryview(next(chunks))
                written = out.write(rest[:missing])
                rest, missing = rest[written:], missing - written
        entries[file["kind"]].append(Entry(file["path"], path))
    return entries


def _read_chunks(upload: Upload) -> Iterator[bytes]:
    for name, _ in upload.chunks:
        with default_storage.open(name) as chunk:
            yield chunk.read()


def _collect(upload: Upload, kind: str, entries: list[Entry], folder: Path) -> Intake:
    documents = Document.objects.filter(submission__assignment=upload.assignment_id, submission__kind=kind)
    known = set(documents.values_list("owner_key", "sha256"))
    grouping = cast(Grouping, upload.grouping if kind == Kind.WORK else "files" if kind == Kind.TEMPLATE else "auto")

    def attempt(workspace: Path, choices: Choices) -> Intake:
        workspace.mkdir()
        return collect(entries, workspace, choices=choices, known=known)

    try:
        intake = attempt(folder / kind, Choices(grouping=grouping))
        chosen = None
    except SeveralAssignments as several:
        chosen = upload.answers.get(kind)
        if chosen not in several.names:
            raise _Question(kind, several.names) from None
        intake = attempt(folder / f"{kind}-chosen", Choices(chosen, grouping=grouping))
    if columns := tables.earlier_columns(upload.assignment, intake.tables):
        intake = attempt(folder / f"{kind}-corrected", Choices(chosen, columns, grouping))
    return filing.as_first_filed(upload.assignment, kind, intake)


def _as_theirs(upload: Upload, entries: list[Entry], folder: Path) -> Intake:
    """Files that were added on a submission's page are its student's, whatever they are called."""
    (folder / "theirs").mkdir()
    items = unpack(entries, Workspace(folder / "theirs"), Limits.from_env(), lambda stage, done, total: None)
    files = tuple(item.file for item in items)
    work = found.Submission(f"file:added to {upload.submission_id}", str(upload.submission), files)
    return Intake((work,) if files else (), (), (), ())


def _give_way(upload: Upload, submission: Submission) -> None:
    """Each added file replaces the submission's file of the same name or, with `upload.replaces`, all its files."""
    added = submission.documents.filter(arrival=upload.pk)
    added.update(by_hand=True, dated="", superseded=False, included=True, replaced_by=None)
    if new := dict(added.values_list("name", "pk")):
        submission.documents.filter(Document.BLANK).delete()
        old = submission.documents.filter(superseded=False).exclude(arrival=upload.pk).values_list("pk", "name")
        merging.replace_files(
            {pk: new.get(name, min(new.values())) for pk, name in old if upload.replaces or name in new}
        )


def _file(upload: Upload, intakes: dict[str, Intake], stored: dict[Original, str]) -> None:
    for kind, intake in intakes.items():
        kept = tables.keep(upload.assignment, kind, intake.tables)
        upload.refresh_from_db(fields=["submission"])  # which may have been merged or deleted meanwhile
        homes = {work.owner: upload.submission for work in intake.submissions} if upload.submission else {}
        added, repeated = filing.add(upload.assignment, kind, intake, stored, kept, homes, upload.pk)
        if upload.submission:
            _give_way(upload, upload.submission)
        if kind == Kind.WORK:
            offers.offer(upload.assignment, intake)
        upload.added += added
        upload.repeated += repeated
        upload.left_out += [[storable(file.origin), file.refusal] for file in intake.left_out]
    upload.layout = short(", ".join(intakes[Kind.WORK].layouts) if Kind.WORK in intakes else "")
    upload.save(update_fields=["added", "repeated", "left_out", "layout"])
