"""Adding what intake found to what an assignment has.

Every document remembers whose the download said it was. That, and not a submission's name, is how a file is known
again, so a second download leaves the teacher's renames, merges, splits and removals as they are.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from plagcheck.intake import results as found
from plagcheck.intake.attempts import slot
from plagcheck.matching.kinds import shown_length
from plagcheck.messages import code_of
from plagcheck.reading import refusals
from plagcheck.sections import Content
from webapp.courses import roster, store
from webapp.courses.models import Assignment, Document, Kind, Submission, Table
from webapp.courses.names import short, storable

NOTHING = found.File("Nothing handed in", "").refused(refusals.no_text("intake.nothing_handed_in"))

Owned = dict[str, list[Document]]


def as_first_filed(assignment: Assignment, kind: str, intake: found.Intake) -> found.Intake:
    """Give a file that is here already, by path and content, the owner that it had then.

    Files are grouped by their neighbours, so a part of a folder, or another choice of who is who, can give one a new
    owner. It would then be added again and flagged as a copy of itself. Rows are exempt, since they move.
    """
    documents = Document.objects.filter(submission__assignment=assignment, submission__kind=kind).exclude(sha256="")
    rows = list(documents.values_list("path", "sha256", "owner_key", "attempt"))
    filed = {(path, sha256): (owner, attempt) for path, sha256, owner, attempt in rows}
    owners = {owner for _, _, owner, _ in rows}
    submissions = []
    for work in intake.submissions:
        old = [f for f in work.files if work.owner not in owners and f.text is None and (f.origin, f.sha256) in filed]
        for file in old:
            owner, attempt = filed[file.origin, file.sha256]
            submissions.append(replace(work, owner=owner, attempt=attempt, files=(file,)))
        rest = tuple(file for file in work.files if file not in old)
        if rest or not old:
            submissions.append(replace(work, files=rest))
    return replace(intake, submissions=tuple(submissions))


def store_new_files(assignment: Assignment, kind: str, intake: found.Intake, folder: str) -> dict[Path, str]:
    owned = _by_owner(assignment, kind)
    files = (file for work in intake.submissions for file in work.files if not _twin(owned[work.owner], work, file))
    return store.put_all(folder, {file.path for file in files if file.path})


def add(
    assignment: Assignment,
    kind: str,
    intake: found.Intake,
    stored: dict[Path, str],
    tables: Sequence[Table],
    homes: Mapping[str, Submission] | None = None,
) -> tuple[int, int]:
    """Return how many files were new, and how many known. `homes` are submissions to use for some new owners."""
    owned = _by_owner(assignment, kind)
    opened = _open_submissions(assignment, kind, intake, owned, homes or {})
    new, known = [], []
    for work in intake.submissions:
        earlier = owned[work.owner]
        for file in work.files or (() if earlier else (NOTHING,)):
            document = _document(work, file, _table_of(work, file, tables))
            if twin := _twin(earlier, work, file):
                known.append((twin, document))
                continue
            if file.path:
                document.file = stored.pop(file.path, "") or store.put_path(assignment.folder, file.path)
            neighbours = [each for each in earlier if each.name == document.name] or earlier
            document.submission_id = neighbours[0].submission_id if earlier else opened[work.owner].pk
            new.append(document)
    _supersede(owned, new, {twin.pk for twin, _ in known})
    Document.objects.bulk_create(new)
    _revisit(known)
    late = {work.owner for work in intake.submissions if work.late}
    Submission.objects.filter(pk__in={each.submission_id for each in new if each.owner_key in late}).update(late=True)
    return sum(not _is_blank(document) for document in new), len(known)


def _by_owner(assignment: Assignment, kind: str) -> Owned:
    owned = defaultdict(list)
    documents = Document.objects.filter(submission__assignment=assignment, submission__kind=kind)
    for document in documents.defer("text", "sections", "marks", "notices", "facts"):
        owned[document.owner_key].append(document)
    return owned


def _twin(documents: list[Document], work: found.Submission, file: found.File) -> Document | None:
    """A file that was refused before it was unpacked has no hash, and is known by its name."""
    attempt = (each for each in documents if each.attempt == work.attempt and each.sha256 == file.sha256)
    return next((each for each in attempt if file.sha256 or each.name == storable(file.name)), None)


def _open_submissions(
    assignment: Assignment, kind: str, intake: found.Intake, owned: Owned, homes: Mapping[str, Submission]
) -> dict[str, Submission]:
    fresh = {work.owner: work for work in intake.submissions if not owned[work.owner] and work.owner not in homes}
    opened = {owner: Submission(assignment=assignment, kind=kind, name=short(w.name)) for owner, w in fresh.items()}
    Submission.objects.bulk_create(opened.values())
    if kind != Kind.TEMPLATE and opened:
        people = [person for work in fresh.values() for person in work.people]
        others = roster.not_by_name(assignment, kind, {work.owner for work in intake.submissions}, people)
        roster.enrol(assignment.course_id, [(opened[owner], work.people) for owner, work in fresh.items()], others)
    return opened | dict(homes)


def _document(work: found.Submission, file: found.File, table: Table | None) -> Document:
    document = Document(
        table=table,
        name=storable(file.name),
        path=storable(file.origin),
        owner_key=work.owner,
        attempt=work.attempt,
        superseded=work.superseded,
        included=not work.superseded,
        size=file.size,
        sha256=file.sha256,
    )
    if file.refusal:
        document.state, document.status, document.reason = Document.State.UNREAD, file.status, file.refusal
    elif file.text is not None:
        document.state, document.text, document.words = (
            Document.State.READ,
            storable(file.text),
            shown_length(Content(file.text, file.sections)),
        )
        document.sections = [vars(section) for section in file.sections]
        document.marks = [list(mark) for mark in file.marks]
    return document


def _table_of(work: found.Submission, file: found.File, tables: Sequence[Table]) -> Table | None:
    if file is NOTHING:
        return tables[0] if tables and work.owner.startswith(("email:", "row:")) else None
    return next((table for table in tables if file.origin.startswith(f"{table.name}, row ")), None)


def _is_blank(document: Document) -> bool:
    return code_of(document.reason) == code_of(NOTHING.refusal)


def _supersede(owned: Owned, new: list[Document], still_there: set[int]) -> None:
    """A later attempt replaces an earlier one, and a file replaces its namesake in the same attempt.

    Moodle numbers no attempts, but its download has all of a student's files, so what it lacks was replaced too.
    """
    replaced, blanks = [], []
    for document in new:
        is_whole = document.owner_key.startswith("moodle:") and "/" in document.path
        for old in owned[document.owner_key]:
            is_gone = is_whole and old.pk not in still_there and old.submission_id == document.submission_id
            if _is_blank(old):
                blanks.append(old.pk)
            elif slot(old.owner_key, old.name) != slot(document.owner_key, document.name):
                continue
            elif old.attempt > document.attempt:
                document.superseded, document.included = True, False
            elif old.attempt < document.attempt or old.name == document.name or is_gone:
                replaced.append(old.pk)
    # Those that were superseded already stay as they are, since the teacher may have included them.
    Document.objects.filter(pk__in=set(replaced), superseded=False).update(superseded=True, included=False)
    Document.objects.filter(pk__in=set(blanks)).delete()


def _revisit(known: list[tuple[Document, Document]]) -> None:
    """An unread file gets another try, say now that OCR is installed. A later download of a table replaces it."""
    retry = [old.pk for old, again in known if (old.state, again.state) == ("unread", "waiting") and old.file]
    Document.objects.filter(pk__in=retry).update(state=Document.State.WAITING, status="", reason="")
    moved = [(old, again) for old, again in known if again.table_id and again.table_id != old.table_id]
    outdated = Table.objects.filter(pk__in={old.table_id for old, _ in moved if old.table_id})
    for old, again in moved:
        old.table_id, old.path = again.table_id, again.path
    Document.objects.bulk_update([old for old, _ in moved], ["table", "path"], batch_size=200)
    store.delete_rows(outdated)
