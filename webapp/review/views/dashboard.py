"""The reviewers' pages."""

import re
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from webapp.accounts.roles import reviewer_required, signed_in
from webapp.review import decisions, figures, queue, recurring, saving
from webapp.review.forms import CourseFilter, QueueFilter, bulk_actions
from webapp.review.health import trouble
from webapp.review.models import Case

ROWS = 50


@reviewer_required
def show_queue(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    ticks = (re.fullmatch(r"([0-9]{1,15}):([0-9]{1,15})", tick) for tick in request.POST.getlist("case"))
    seen = {int(tick[1]): int(tick[2]) for tick in ticks if tick}
    reply: dict[str, Any] = {"status": 200}
    if request.method == "POST":
        try:
            if not seen:
                raise decisions.Refused("Tick at least one pair.")
            saving.save(request, seen, in_bulk=True)
            return redirect(request.get_full_path())
        except decisions.Refused as refusal:
            reply = saving.refuse(request, refusal, in_bulk=True)

    reviewers = list(queue.reviewers())
    form = QueueFilter(request.GET, reviewers=reviewers)
    filters = queue.Filters(**form.chosen())
    cases = queue.select(filters)
    # The ids are sorted alone, which is much quicker than sorting every row with all that is joined to it.
    page = Paginator(cases.values_list("pk", flat=True), ROWS).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "filtered": filters != queue.Filters(),
        "page": page,
        "cases": cases.filter(pk__in=list(page)).select_related("a", "b", "assignment__course", "assignee"),
        "ticked": seen,
        "totals": queue.totals(user),
        "trouble": user.is_admin and trouble(),
        "actions": bulk_actions(reviewers),
    }
    return render(request, "review/queue.html", context | reply, status=reply["status"])


@reviewer_required
def trends(request: HttpRequest) -> HttpResponse:
    form = CourseFilter(request.GET)
    course = form.chosen().get("course")
    cases = Case.objects.queued()
    months = figures.by_month(cases.filter(assignment__course=course) if course else cases)
    context = {
        "form": form,
        "months": [month for month in reversed(months) if month["pairs"]],
        "flagged": [(f"{month['month']:%b}", month["pairs"]) for month in months],
        "decided": [(label, sum(month[tally] for month in months)) for tally, label in figures.LABELS.items()],
        "page": Paginator(figures.by_course(), ROWS).get_page(request.GET.get("page")),
    }
    return render(request, "review/trends.html", context)


@reviewer_required
def recurring_pairs(request: HttpRequest) -> HttpResponse:
    page = Paginator(recurring.ranked(), ROWS // 2).get_page(request.GET.get("page"))
    return render(request, "review/recurring.html", {"page": page, "pairs": recurring.describe(list(page))})
