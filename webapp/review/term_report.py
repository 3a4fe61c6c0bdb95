"""The trends and the queue of a period, as one workbook."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from xlsxwriter import Workbook

from webapp.courses.hiding import names_hidden, shown_name
from webapp.courses.models import Course
from webapp.links import absolute
from webapp.review import records, trends
from webapp.review.models import Case, Record
from webapp.review.names import party_name
from webapp.review.period import Period

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WIDEST = 420  # pixels, of a column

Rows = Iterable[Sequence[Any]]


def workbook(request: HttpRequest, period: Period, course: int | None) -> bytes:
    counted = trends.count(period, course)
    found = trends.cases_in(period, course).select_related("a", "b", "assignment__course", "assignee")
    cases = list(found.prefetch_related("records").order_by("created_at", "pk"))
    labels = _labels()
    step, pattern = (_("Year"), "Y") if period.by_year else (_("Month"), "Y-m")
    summary: Rows = [
        [_("Term report"), Course.objects.get(pk=course).name if course else _("All courses")],
        [_("From"), period.since],
        [_("To"), period.until],
        [_("Made on"), timezone.now()],
        [_("Submissions"), counted.total["submissions"]],
        *([label, counted.total[name]] for name, label in labels.items()),
        [],
        [_("A flag is not a finding of misconduct. A pair counts on the day that it first came up.")],
        [_("A student counts once in each figure that fits any of their cases.")],
    ]
    sheets: dict[str, Rows] = {
        _("Summary"): summary,
        _("Over time"): [
            [step, *labels.values()],
            *([format_date(row["start"], pattern), *map(row.get, labels)] for row in counted.steps),
        ],
        _("By course"): [
            [_("Course"), _("Submissions"), *labels.values()],
            *([row["name"], row["submissions"], *map(row.get, labels)] for row in counted.courses),
        ],
        _("Queue"): _queue(request, cases),
        _("Students"): _students(request, [case for case in cases if case.referred], trends.kept_in(period, course)),
    }
    return _write(sheets)


def _labels() -> dict[str, str]:
    pairs = {name: _("Pairs: %(which)s") % {"which": label} for name, (label, _which) in trends.PAIRS.items()}
    students = {name: _("Students: %(which)s") % {"which": label} for name, label in trends.STUDENTS.items()}
    return pairs | students | {"pairs": _("Pairs"), "students": _("Students")}


def _queue(request: HttpRequest, cases: list[Case]) -> Iterator[list[Any]]:
    yield [
        *(_("Case"), _("Course"), _("Assignment"), _("First"), _("Second"), _("Flagged"), _("Score"), _("Share")),
        *(_("Decision"), _("Outcome"), _("Reviewer"), _("Came up on"), _("Referred on"), _("Closed on"), _("Page")),
    ]
    for case in cases:
        yield [
            *(case.pk, case.assignment.course.name, case.assignment.name),
            *(shown_name(request, case.a), shown_name(request, case.b)),
            *(_("Yes") if case.flagged else _("No"), round(case.score, 2), round(case.share, 2)),
            *(case.get_decision_display(), case.get_outcome_display(), case.assignee),
            *(case.created_at, case.referred_at, case.closed_at, absolute("scans:pair", case.a_id, case.b_id)),
        ]


def _students(request: HttpRequest, referrals: list[Case], kept: QuerySet[Record]) -> Iterator[list[Any]]:
    """Responses stay out: they are for the panel, and a term report travels further."""
    yield [_("Case"), _("Course"), _("Assignment"), _("Student"), _("Email"), _("Outcome"), _("Hearing"), _("Sanction")]
    records.prefetch(referrals)
    parties = [party for case in referrals for party in records.parties(case)]
    kept = kept.select_related("student", "submission__assignment__course").order_by("case_created_at", "pk")
    for party in [*parties, *(records.Party(record, record.submission) for record in kept)]:
        own = party.record
        place = own.case_id, own.assignment.course.name, own.assignment.name
        email, sanction = ("", "") if names_hidden(request) else (party.student.email, own.sanction)
        yield [*place, party_name(request, party), email, own.outcome_label, own.hearing_on, sanction]


def _write(sheets: dict[str, Rows]) -> bytes:
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        bold = book.add_format({"bold": True})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.set_row(0, None, bold)
            sheet.freeze_panes(1, 0)
            for row, cells in enumerate(rows):
                for column, value in enumerate(cells):
                    _write_cell(sheet, row, column, value)
            sheet.autofit(WIDEST)
    return out.getvalue()


def _write_cell(sheet: Any, row: int, column: int, value: Any) -> None:
    """Each by its type, since the library's `write` would make a formula or a link of somebody's words."""
    if isinstance(value, date):
        sheet.write_datetime(row, column, timezone.localdate(value) if isinstance(value, datetime) else value)
    elif isinstance(value, int | float):
        sheet.write_number(row, column, value)
    elif (text := str(value or "")).startswith("<r>"):  # which it would take for its own markup, unless in pieces
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(row, column, text)
