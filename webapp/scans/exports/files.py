"""The exports themselves. The caller has checked access, and records the export in the audit log."""

from dataclasses import dataclass, replace

from django.utils.text import slugify

from plagcheck.checks.results import Check
from plagcheck.reports import hiding
from plagcheck.reports.blanking import Blanker
from plagcheck.reports.data import to_csv, to_json
from plagcheck.reports.pdf.case_file import case_file_pdf
from plagcheck.reports.pdf.matches import matches_pdf
from plagcheck.reports.pdf.report import report_pdf
from webapp.courses.hiding import alias
from webapp.courses.identities import identities, of_students
from webapp.courses.models import Assignment, Submission
from webapp.scans import hooks
from webapp.scans.exports import events, stored
from webapp.scans.models import Scan

FORMATS = {"csv": "text/csv; charset=utf-8", "json": "application/json", "pdf": "application/pdf"}


class NoReport(Exception):
    """No check of the assignment has published a report yet."""


@dataclass(frozen=True)
class Export:
    filename: str  # never has a student's name
    content_type: str
    content: bytes


def export_scan(scan: Scan, format: str = "pdf", *, hide_names: bool = False) -> Export:
    """The current report of the scan's assignment, since an older scan keeps no pairs."""
    content_type = FORMATS[format]
    check = stored.whole_check(current_report(scan.assignment), printed=format == "pdf", named=not hide_names)
    check = _hidden(check, scan.assignment) if hide_names else check
    content = report_pdf(check) if format == "pdf" else {"csv": to_csv, "json": to_json}[format](check).encode()
    return Export(_filename(scan.assignment, f"report.{format}"), content_type, content)


def export_case_file(
    assignment: Assignment,
    a: Submission,
    b: Submission,
    *,
    hide_names: bool = False,
    copy_for: Submission | None = None,
) -> Export:
    """Of any two submissions, since a referred pair may have dropped out of a later report."""
    check = stored.one_pair(current_report(assignment), a, b, copy_for)
    check = _hidden(check, assignment) if hide_names else check
    classmates = identities([assignment.pk]) if copy_for else []
    records = hooks.student_records(assignment, a, b, copy_for, hide_names)
    if copy_for:
        blank = Blanker(classmates, of_students(copy_for.students.all()))
        records = [replace(own, sanction=blank(own.sanction), response=blank(own.response)) for own in records]
    content = case_file_pdf(
        check,
        check.findings[0],
        records=records,
        history=events.decisions(assignment, a, b, copy_for, hide_names),
        audit=events.audit_trail(a, b),
        copy_for=str(copy_for.pk) if copy_for else None,
        classmates=classmates,
    )
    ending = f"case-{min(a.pk, b.pk)}-{max(a.pk, b.pk)}" + (f"-copy-for-{copy_for.pk}" if copy_for else "")
    return Export(_filename(assignment, f"{ending}.pdf"), FORMATS["pdf"], content)


def export_matches(submission: Submission, *, hide_names: bool = False) -> Export:
    assignment, key = submission.assignment, str(submission.pk)
    check = stored.one_submission(current_report(assignment), submission)
    content = matches_pdf(_hidden(check, assignment) if hide_names else check, key)
    return Export(_filename(assignment, f"matches-{key}.pdf"), FORMATS["pdf"], content)


def current_report(assignment: Assignment) -> Scan:
    if scan := assignment.scans.current().first():
        return scan
    raise NoReport


def _hidden(check: Check, assignment: Assignment) -> Check:
    kinds = Submission.objects.filter(pk__in=[int(key) for key in check.works]).values_list("pk", "kind")
    return hiding.hide_names(check, {str(pk): alias(pk, kind) for pk, kind in kinds}, identities([assignment.pk]))


def _filename(assignment: Assignment, ending: str) -> str:
    return f"{slugify(assignment.name, allow_unicode=True)[:60] or 'plagcheck'}-{ending}"
