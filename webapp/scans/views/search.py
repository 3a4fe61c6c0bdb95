"""Searching an assignment or a course. The query is posted: it may be long, and must stay out of logs."""

import re
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from plagcheck.reports.segments import segments
from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.hiding import blanker
from webapp.courses.models import Assignment, Course
from webapp.scans import searching
from webapp.scans.forms import SearchForm

MOST_HITS = 20


def in_assignment(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    context = _search(request, assignment, Assignment.objects.filter(pk=pk), assignment.settings.weighting)
    return render(request, "scans/search.html", context | {"assignment": assignment})


def in_course(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.get_course(request.user, pk)
    context = _search(request, course, course.assignments.all(), Assignment().settings.weighting)
    return render(request, "scans/course_search.html", context | {"course": course})


def _search(
    request: HttpRequest, scope: Assignment | Course, assignments: QuerySet[Assignment], weighting: str
) -> dict[str, Any]:
    form = SearchForm(request.POST if request.method == "POST" else None, initial={"weighting": weighting})
    if not form.is_valid():
        return {"form": form}
    query = form.cleaned_data["query"]
    blank = blanker(request, *assignments.values_list("pk", flat=True))
    found, total = searching.search(assignments, query, form.cleaned_data["weighting"] or weighting, MOST_HITS, blank)
    audit.record(signed_in(request), audit.Action.VIEW, scope, page="search")
    return {"form": form, "again": form.cleaned_data, "total": total, "hits": list(map(_hit, found))}


def _hit(hit: searching.Found) -> dict[str, Any]:
    start, end = searching.snippet(hit.text, hit.spans)
    spans = [(s - start, e - start) for s, e in hit.spans if start <= s < end]
    return {
        "submission": hit.submission,
        "cosine": hit.cosine,
        "exact": hit.exact,
        "segments": segments(re.sub(r"\s", " ", hit.text[start:end]), terms=spans),
        "cut_before": start > 0,
        "cut_after": end < len(hit.text),
    }
