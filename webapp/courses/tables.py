"""Answer tables: keeping them, and reading one again with the columns that the teacher says are right."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext

from plagcheck.intake import results as found
from plagcheck.intake.collect import collect
from plagcheck.scratch import scratch_folder
from webapp.accounts.models import User
from webapp.audit import log as audit
from webapp.courses import filing, merging, signals, store, students, versions
from webapp.courses.changes import changed, lock
from webapp.courses.errors import OpenReferral, Refused
from webapp.courses.models import Assignment, Document, Submission, Table
from webapp.courses.names import short


def keep(assignment: Assignment, kind: str, tables: Sequence[found.Table]) -> list[Table]:
    return [
        assignment.tables.filter(kind=kind, name=table.name, sha256=table.file.sha256).first()
        or assignment.tables.create(
            kind=kind,
            name=table.name,
            path=table.file.origin,
            file=store.put_original(assignment.folder, table.file.path),
            sha256=table.file.sha256,
            headers=table.headers,
            example=table.example,
            columns=asdict(table.columns),
        )
        for table in tables
        if table.file.path
    ]


def columns_of(table: Table) -> found.Columns:
    return found.Columns(tuple(table.columns["names"]), table.columns["email"], tuple(table.columns["answers"]))


def earlier_columns(assignment: Assignment, tables: Sequence[found.Table]) -> dict[str, found.Columns]:
    """A later download of a table is read as the first one was, where the guess would now differ."""
    known = {tuple(table.headers): columns_of(table) for table in assignment.tables.order_by("pk")}
    return {
        table.name: known[table.headers] for table in tables if known.get(table.headers, table.columns) != table.columns
    }


def correct(user: User, table: Table, columns: found.Columns) -> None:
    """Rows keep their submissions, and so their decisions."""
    if columns == columns_of(table):
        return
    with scratch_folder() as folder:
        intake = _read(table, columns, folder / "after")
        if not any(work.files for work in intake.submissions):
            raise Refused(gettext("Those columns hold no answers."))
        before = _read(table, columns_of(table), folder / "before")
        try:
            _replace_rows(user, table, columns, intake, {short(work.name) for work in before.submissions})
        except OpenReferral as refusal:
            raise Refused(str(refusal)) from None


def _read(table: Table, columns: found.Columns, folder: Path) -> found.Intake:
    path, workspace = folder / "table", folder / "rows"
    workspace.mkdir(parents=True)
    store.copy_to(path, table.file)
    choices = found.Choices(table.name, {table.name: columns}, "files")
    try:
        intake = collect([found.Entry(table.path, path)], workspace, choices=choices)
    except found.IntakeError as error:
        raise Refused(str(error)) from None
    # A workbook's other sheets are tables of their own.
    rows = [work for work in intake.submissions if all(f.origin.startswith(f"{table.name}, ") for f in work.files)]
    return replace(intake, submissions=tuple(rows))


@transaction.atomic
def _replace_rows(user: User, table: Table, columns: found.Columns, intake: found.Intake, names: set[str]) -> None:
    """`names` are those that the old columns gave; any other is the teacher's."""
    assignment, old = table.assignment, columns_of(table)
    lock(assignment.pk)
    rows = list(table.rows.select_related("submission").defer("text"))
    homes = _homes(rows, intake)
    gave_way = list(
        Document.objects.filter(replaced_by__table=table).exclude(table=table).select_related("replaced_by")
    )
    store.delete_rows(table.rows.all())
    filing.add(assignment, table.kind, intake, {}, [table], homes)
    _carry_over(table, rows, gave_way)
    if (columns.names, columns.email) != (old.names, old.email):
        given = {owner: home for owner, home in homes.items() if home.name in names}
        _rename(table, {given[work.owner]: work for work in intake.submissions if work.owner in given})
    _settle(table, rows)
    students.prune(assignment.course_id)
    table.columns = asdict(columns)
    table.save(update_fields=["columns"])
    changed(assignment, user, audit.Action.EDIT, changed="columns")


def _homes(rows: list[Document], intake: found.Intake) -> dict[str, Submission]:
    """Give each old owner's submission to one new owner: by row number or, for a blank row, by email or name."""
    unclaimed = {row.owner_key: row.submission for row in rows}
    at_path = {row.path: row.owner_key for row in rows if row.path}
    named = {row.submission.name: row.owner_key for row in rows}
    claims = [(work.owner, at_path.get(file.origin)) for work in intake.submissions for file in work.files]
    claims += [(work.owner, old) for work in intake.submissions for old in (work.owner, named.get(work.name))]
    homes = {}
    for new, old in claims:
        if new not in homes and old in unclaimed:
            homes[new] = unclaimed.pop(old)
    return homes


def _carry_over(table: Table, old_rows: list[Document], gave_way: list[Document]) -> None:
    """What the teacher left out or included stays so, and so does what replaced a row, or was replaced by one."""
    rows = {row.path: row for row in table.rows.exclude(path="").defer("text")}
    own = {row.pk for row in old_rows}
    for old in old_rows:
        if row := rows.get(old.path):
            row.arrival = old.arrival
            if old.superseded and old.replaced_by_id and old.replaced_by_id not in own:
                versions.supersede([row], old.replaced_by)
            if old.included == old.superseded:
                row.included = old.included
    for document in gave_way:
        document.replaced_by = rows.get(document.replaced_by.path) if document.replaced_by else None
    Document.objects.bulk_update([*rows.values(), *gave_way], [*versions.STATE, "arrival"], batch_size=200)


def _rename(table: Table, rows: dict[Submission, found.Submission]) -> None:
    assignment = table.assignment
    for submission, work in rows.items():
        submission.name = short(work.name)
    Submission.objects.bulk_update(rows, ["name"], batch_size=200)
    students.enrol_anew(
        assignment, table.kind, [(submission, work.owner, work.people) for submission, work in rows.items()]
    )


def _settle(table: Table, old_rows: list[Document]) -> None:
    """Deal with rows that are now blank, and with submissions whose row is now another's attempt."""
    emptied = Submission.objects.filter(
        pk__in={row.submission_id for row in old_rows}, documents=None, merged_into=None
    )
    path_of = {row.submission_id: row.path for row in old_rows}
    blanks = list(table.rows.filter(path="").only("submission", "table"))
    for blank in blanks:  # so that the next correction finds it by its row number
        blank.path = path_of.get(blank.submission_id, "")
    Document.objects.bulk_update(blanks, ["path"], batch_size=200)
    for submission in emptied.all():
        if moved := table.rows.filter(path=path_of[submission.pk]).exclude(path="").first():
            merging.retire(submission, moved.submission)
    signals.rows_lost.send(Submission, submissions=emptied)
    emptied.delete()
