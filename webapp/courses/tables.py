"""Answer tables: keeping them, and reading one again with the columns that the teacher says are right."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from django.db import transaction

from plagcheck.intake import results as found
from plagcheck.intake.collect import collect
from plagcheck.scratch import scratch_folder
from webapp.accounts.models import User
from webapp.audit import log as audit
from webapp.courses import filing, roster, signals, store, students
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
            file=store.put_path(assignment.folder, table.file.path),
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
        intake = _read(table, columns, folder)
        try:
            _replace_rows(user, table, columns, intake)
        except OpenReferral as refusal:
            raise Refused(str(refusal)) from None


def _read(table: Table, columns: found.Columns, folder: Path) -> found.Intake:
    path, workspace = folder / "table", folder / "rows"
    workspace.mkdir()
    with table.file.open("rb") as original, path.open("wb") as out:
        shutil.copyfileobj(original, out)
    choices = found.Choices(table.name, {table.name: columns}, "files")
    try:
        intake = collect([found.Entry(table.path, path)], workspace, choices=choices)
    except found.IntakeError as error:
        raise Refused(str(error)) from None
    # A workbook's other sheets are tables of their own.
    rows = [work for work in intake.submissions if all(f.origin.startswith(f"{table.name}, ") for f in work.files)]
    if not any(work.files for work in rows):
        raise Refused("Those columns hold no answers.")
    return replace(intake, submissions=tuple(rows))


@transaction.atomic
def _replace_rows(user: User, table: Table, columns: found.Columns, intake: found.Intake) -> None:
    assignment, old = table.assignment, columns_of(table)
    lock(assignment.pk)
    rows = list(table.rows.select_related("submission").defer("text"))
    homes = _homes(rows, intake)
    store.delete_rows(table.rows.all())
    filing.add(assignment, table.kind, intake, {}, [table], homes)
    if (columns.names, columns.email) != (old.names, old.email):
        _rename(assignment, {homes[work.owner]: work for work in intake.submissions if work.owner in homes})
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


def _rename(assignment: Assignment, rows: dict[Submission, found.Submission]) -> None:
    for submission, work in rows.items():
        submission.name = short(work.name)
    Submission.objects.bulk_update(rows, ["name"], batch_size=200)
    roster.Link.objects.filter(submission__in=rows).delete()
    students.prune(assignment.course_id)
    roster.enrol(assignment.course_id, [(submission, work.people) for submission, work in rows.items()])


def _settle(table: Table, old_rows: list[Document]) -> None:
    """Deal with rows that are now blank, and with submissions whose row is now another's attempt."""
    emptied = Submission.objects.filter(pk__in={row.submission_id for row in old_rows}, documents=None)
    path_of = {row.submission_id: row.path for row in old_rows}
    blanks = list(table.rows.filter(path="").only("submission", "table"))
    for blank in blanks:  # so that the next correction finds it by its row number
        blank.path = path_of.get(blank.submission_id, "")
    Document.objects.bulk_update(blanks, ["path"], batch_size=200)
    for submission in emptied:
        if moved := table.rows.filter(path=path_of[submission.pk]).exclude(path="").first():
            signals.merging.send(Submission, old=submission, new=moved.submission)
    signals.rows_lost.send(Submission, submissions=emptied)
    emptied.delete()
