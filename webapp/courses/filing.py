"""Adding what intake found to what an assignment has.

Every document remembers whose the download said it was. That, and not a submission's name, is how a file is known
again, so a second download leaves the teacher's renames, merges, splits and removals as they are.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from plagcheck.intake import results as found
from plagcheck.matching.kinds import shown_length
from plagcheck.messages import code_of
from plagcheck.reading import refusals
from plagcheck.sections import Content
from webapp.courses import roster, store, versions
from webapp.courses.models import Assignment, Document, Kind, Submission, Table
from webapp.courses.names import short, storable

NOTHING = found.File("Nothing handed in", "").refused(refusals.no_text("intake.nothing_handed_in"))

ROWS = ("email:", "row:", "canvas:", "number:", "user:", "table:")  # the owners that a table may give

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


def store_new_files(assignment: Assignment, kind: str, intake: found.Intake, folder: str) -> dict[found.Original, str]:
    owned = _by_owner(assignment, kind)
    files = (file for work in intake.submissions for file in work.files if not _twin(owned[work.owner], work, file))
    return store.put_all(folder, {file.original for file in files if file.original})


def add(
    assignment: Assignment,
    kind: str,
    intake: found.Intake,
    stored: dict[found.Original, str],
    tables: Sequence[Table],
    homes: Mapping[str, Submission] | None = None,
    arrival: int = 0,
) -> tuple[int, int]:
    """Return how many files were new, and how many known. `homes` are submissions to use for some new owners.

    `arrival` is the upload's id. Without one, as when a table is read again, the files supersede no others.
    """
    owned = _by_owner(assignment, kind)
    by_hand = _is_by_hand(intake, len(owned))
    opened = _open_submissions(assignment, kind, intake, owned, homes or {})
    dates = {table.name: table.file.dated for table in intake.tables}
    new, known, sightings = [], [], []
    for work in intake.submissions:
        earlier = owned[work.owner]
        for file in work.files or (() if earlier else (NOTHING,)):
            document = _document(work, file, table := _table_of(work, file, tables))
            document.arrival, document.by_hand = arrival, by_hand
            document.dated = dates.get(table.name, "") if table else file.dated
            if twin := _twin(earlier, work, file):
                twin.dated = max(twin.dated, document.dated)
                known.append((twin, document))
            else:
                if original := file.original:
                    document.file = stored.pop(original, "") or store.put_original(assignment.folder, original)
                neighbours = [each for each in earlier if each.name == document.name] or earlier
                document.submission_id = neighbours[0].submission_id if earlier else opened[work.owner].pk
                new.append(document)
            sightings += [versions.Sighting(twin or document, not twin, work.superseded)] * bool(earlier)
    Document.objects.bulk_create(new)
    if arrival:
        _rank(sightings, [*(each for own in owned.values() for each in own), *new], by_hand)
        Document.objects.filter(pk__in=[twin.pk for twin, _ in known]).update(arrival=arrival)
    filled = {document.owner_key for document in new if not _is_blank(document)}
    Document.objects.filter(pk__in=[old.pk for owner in filled for old in owned[owner] if _is_blank(old)]).delete()
    _revisit(known)
    late = {work.owner for work in intake.submissions if work.late}
    Submission.objects.filter(pk__in={each.submission_id for each in new if each.owner_key in late}).update(late=True)
    _note_sections(intake, [*new, *(twin for twin, _ in known)])
    return sum(not _is_blank(document) for document in new), len(known)


def _note_sections(intake: found.Intake, documents: list[Document]) -> None:
    sections = {work.owner: work.section for work in intake.submissions if work.section}
    members = defaultdict(set)
    for document in documents:
        members[sections.get(document.owner_key)].add(document.submission_id)
    for section in filter(None, members):
        Submission.objects.filter(pk__in=members[section]).update(section=storable(section))


def _is_by_hand(intake: found.Intake, class_size: int) -> bool:
    """Whether this is a teacher's correction: a few students' loose files, and not a platform's download."""
    paths = (file.origin.lower() for work in intake.submissions for file in work.files)
    is_few = len({work.owner for work in intake.submissions}) <= max(1, class_size / 2)
    return is_few and not intake.tables and not any(".zip/" in path for path in paths)


def _rank(sightings: list[versions.Sighting], documents: list[Document], by_hand: bool) -> None:
    of_submission: dict[int, dict[int, Document]] = defaultdict(dict)
    for document in documents:
        of_submission[document.submission_id][document.pk] = document
    together = defaultdict(list)
    for each in sightings:
        together[each.document.submission_id, each.document.owner_key].append(each)
    versions.save(each for (pk, _), own in together.items() for each in versions.rank(own, of_submission[pk], by_hand))


def _by_owner(assignment: Assignment, kind: str) -> Owned:
    owned = defaultdict(list)
    documents = Document.objects.filter(submission__assignment=assignment, submission__kind=kind)
    for document in documents.defer("text", "sections", "marks", "notices", "facts"):
        owned[document.owner_key].append(document)
    return owned


def _twin(documents: list[Document], work: found.Submission, file: found.File) -> Document | None:
    """The same file, if it is here already. One that was refused before unpacking has no hash, so its name tells."""
    attempt = (each for each in documents if each.attempt == work.attempt and each.sha256 == file.sha256)
    return next((each for each in attempt if file.sha256 or each.name == storable(file.name)), None)


def _open_submissions(
    assignment: Assignment, kind: str, intake: found.Intake, owned: Owned, homes: Mapping[str, Submission]
) -> dict[str, Submission]:
    fresh = {work.owner: work for work in intake.submissions if not owned[work.owner] and work.owner not in homes}
    opened = {
        owner: Submission(assignment=assignment, kind=kind, name=short(work.name), is_new=kind == Kind.WORK)
        for owner, work in fresh.items()
    }
    Submission.objects.bulk_create(opened.values())
    if kind != Kind.TEMPLATE and opened:
        roster.enrol(assignment, kind, [(opened[owner], owner, work.people) for owner, work in fresh.items()])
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
        return tables[0] if tables and work.owner.startswith(ROWS) else None
    return next((table for table in tables if file.origin.startswith(f"{table.name}, row ")), None)


def _is_blank(document: Document) -> bool:
    return code_of(document.reason) == code_of(NOTHING.refusal)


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
