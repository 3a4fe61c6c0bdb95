"""The reviewers' pages."""

import re
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.dateformat import format as format_date
from django.utils.http import content_disposition_header
from django.utils.translation import gettext

from webapp.accounts.roles import reviewer_required, signed_in
from webapp.audit import log as audit
from webapp.courses.errors import Refused
from webapp.courses.hiding import names_hidden
from webapp.courses.models import Course
from webapp.review import queue, records, recurring, saving, term_report, trends
from webapp.review.forms import QueueFilter, TrendsFilter, bulk_actions
from webapp.review.health import trouble
from webapp.review.period import USUAL_MONTHS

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
                raise Refused(gettext("Tick at least one pair."))
            saving.save(request, seen, in_bulk=True)
            return redirect(request.get_full_path())
        except Refused as refusal:
            reply = saving.refuse(request, refusal, in_bulk=True)

    reviewers = list(queue.reviewers())
    form = QueueFilter(request.GET, reviewers=reviewers)
    filters = queue.Filters(**form.chosen)
    cases = queue.select(filters, names_hidden=names_hidden(request))
    # The ids are sorted alone, which is much quicker than sorting every row with all that is joined to it.
    page = Paginator(cases.values_list("pk", flat=True), ROWS).get_page(request.GET.get("page"))
    rows = list(cases.filter(pk__in=list(page)).select_related("a", "b", "assignment__course", "assignee"))
    records.prefetch(rows)
    context = {
        "form": form,
        "filtered": filters != queue.Filters(),
        "page": page,
        "cases": rows,
        "ticked": seen,
        "totals": queue.totals(user),
        "trouble": user.is_admin and trouble(),
        "actions": bulk_actions(reviewers),
    }
    return render(request, "review/queue.html", context | reply, status=reply["status"])


@reviewer_required
def show_trends(request: HttpRequest) -> HttpResponse:
    form = TrendsFilter(request.GET)
    period = form.period()
    counted = trends.count(period, form.chosen["course"])
    pattern = "Y" if period.by_year else "M" if len(counted.steps) <= USUAL_MONTHS else "M y"
    context = {
        "form": form,
        "period": period,
        "total": counted.total,
        "steps": [step for step in reversed(counted.steps) if step["pairs"]],
        "flagged": [(format_date(step["start"], pattern), step["pairs"]) for step in counted.steps],
        "decided": [(label, counted.total[name]) for name, label in trends.FATES.items()],
        "tables": [
            (gettext("Pairs"), {name: label for name, (label, _) in trends.PAIRS.items()}),
            (gettext("Students"), trends.STUDENTS),
        ],
        "page": Paginator(counted.courses, ROWS).get_page(request.GET.get("page")),
    }
    return render(request, "review/trends.html", context)


@reviewer_required
def download_term_report(request: HttpRequest) -> HttpResponse:
    form = TrendsFilter(request.GET)
    period, course = form.period(), form.chosen["course"]
    content = term_report.workbook(request, period, course)
    days = {"since": period.since.isoformat(), "until": period.until.isoformat()}
    courses = Course.objects.filter(pk=course or 0)
    audit.record(signed_in(request), audit.Action.EXPORT, *courses, format="term report", **days)
    headers = {
        "Content-Disposition": content_disposition_header(True, f"term-report-{period.since}-{period.until}.xlsx")
    }
    return HttpResponse(content, content_type=term_report.CONTENT_TYPE, headers=headers)


@reviewer_required
def recurring_pairs(request: HttpRequest) -> HttpResponse:
    page = Paginator(recurring.ranked(), ROWS // 2).get_page(request.GET.get("page"))
    return render(request, "review/recurring.html", {"page": page, "pairs": recurring.describe(list(page))})
