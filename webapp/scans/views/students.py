"""The report by student: how much of each submission is matched, by whom, and its notices."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.hiding import blanker
from webapp.scans.forms import StudentFilters
from webapp.scans.models import Result, Scan
from webapp.scans.names import name_options, shown_names
from webapp.scans.progress import checks_of
from webapp.scans.sections import filter_by_section, shown_sections

ROWS_A_PAGE = 50
MOST_PARTNERS = 3
SHOWN = {
    "flagged": Q(flagged_count__gt=0),
    "notices": ~Q(notices=[]),
    "left": ~Q(status=Result.Status.COMPARED),
}
FIGURES = ("submission", "share", "top_score", "words")


def students(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    checks = checks_of(assignment)
    context: dict[str, Any] = {"assignment": assignment, "checks": checks}
    if scan := checks.current:
        audit.record_visit(signed_in(request), assignment, "students")
        context |= _table(request, scan)
    return render(request, "scans/students.html", context)


def _table(request: HttpRequest, scan: Scan) -> dict[str, Any]:
    filters = StudentFilters(request.GET)
    chosen = filters.chosen
    names = shown_names(request, scan)
    # Names are sorted and searched here, as they are shown: the database knows neither aliases nor Unicode's cases.
    results = scan.results.filter(SHOWN.get(chosen["show"], Q()), is_source=False)
    query = (chosen["q"] or "").casefold()
    figures = [row for row in results.values(*FIGURES) if query in names[row["submission"]].casefold()]
    blank = blanker(request, scan.assignment_id)
    sections = shown_sections(scan, blank)
    if (members := filter_by_section(filters, sections)) is not None:
        figures = [row for row in figures if row["submission"] in members]
    figures.sort(key=lambda row: names[row["submission"]].casefold())
    if chosen["sort"] != "name":
        figures.sort(key=lambda row: row[chosen["sort"] or "share"], reverse=True)
    page = Paginator([row["submission"] for row in figures], ROWS_A_PAGE).get_page(request.GET.get("page"))

    shown = list(page)
    details = {result.submission_id: result for result in scan.results.filter(submission__in=shown).defer("set_aside")}
    partners: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
    flagged = scan.pairs.filter(Q(a__in=shown) | Q(b__in=shown), flagged=True)
    for a, b in flagged.order_by("rank").values_list("a", "b"):
        partners[a].append((b, names[b]))
        partners[b].append((a, names[a]))
    rows = [
        {
            "result": details[pk],
            "name": names[pk],
            "section": sections.get(pk, ""),
            "partners": partners[pk][:MOST_PARTNERS],
            "more": max(0, len(partners[pk]) - MOST_PARTNERS),
            "notices": [blank(notice) for notice in details[pk].notices],
        }
        for pk in shown
        if pk in details
    ]
    return {"scan": scan, "filters": filters, "page": page, "rows": rows, "choices": name_options(names)}


def beside(request: HttpRequest, pk: int) -> HttpResponse:
    """Where the forms that choose any two submissions lead."""
    assignment = access.get_assignment(request.user, pk)
    a, b = request.GET.get("a", ""), request.GET.get("b", "")
    if a != b and all(key.isascii() and key.isdigit() and len(key) < 19 for key in (a, b)):
        return redirect("scans:pair", a, b)
    messages.error(request, gettext("Choose two different submissions to open side by side."))
    return redirect("scans:students", assignment.pk)
