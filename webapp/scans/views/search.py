"""Searching an assignment or a course. The query is posted: it may be long, and must stay out of logs."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from plagcheck.reports.segments import segments
from webapp.accounts.roles import signed_in
from webapp.courses import access
from webapp.courses.hiding import blanker
from webapp.courses.models import Assignment, Course
from webapp.scans import searching
from webapp.scans.forms import SearchForm

MOST_HITS = 20


def in_assignment(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    context = _form_and_hits(request, assignment)
    return render(request, "scans/search.html", context | {"assignment": assignment})


def in_course(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.get_course(request.user, pk)
    context = _form_and_hits(request, course)
    return render(request, "scans/course_search.html", context | {"course": course})


def _form_and_hits(request: HttpRequest, scope: Assignment | Course) -> dict[str, Any]:
    initial = {"weighting": searching.usual_weighting(scope)}
    form = SearchForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        return {"form": form}
    blank = blanker(request, *searching.assignments_of(scope).values_list("pk", flat=True))
    found, total = searching.search(signed_in(request), scope, **form.cleaned_data, most=MOST_HITS, blank=blank)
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
