from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from webapp.courses.errors import OpenReferral, Refused
from webapp.courses.hiding import names_hidden
from webapp.courses.names import storable


@contextmanager
def reporting(request: HttpRequest, success: str) -> Iterator[None]:
    """Say on the next page how an action went. Messages travel in a cookie, so they never name a student."""
    try:
        yield
    except (Refused, OpenReferral) as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, success)


def ticked(request: HttpRequest, name: str) -> list[int]:
    return [int(value) for value in request.POST.getlist(name) if value.isdecimal() and len(value) < 19]


def searched(request: HttpRequest) -> str:
    return storable(request.GET.get("q", "")).strip()[:200]


def page_of(request: HttpRequest, rows: QuerySet[Any], size: int = 50, parameter: str = "page") -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get(parameter))


def render_names(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """For a page that is about who is who, and so has nothing to show while names are hidden."""
    return render(request, "courses/names_hidden.html" if names_hidden(request) else template, context)
