"""Matches with work in another course, and the requests to see it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from plagcheck.matching.results import why_apart
from plagcheck.reports.segments import Highlight, segments
from webapp.accounts.roles import signed_in
from webapp.archive import releases
from webapp.archive.models import Release
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.hiding import blanker, shown_name
from webapp.scans import pipeline
from webapp.scans.highlight import number_link
from webapp.scans.listing import Shown
from webapp.scans.models.report import fingerprint
from webapp.scans.works import load_works

PAGE = 30


def match(request: HttpRequest, pk: int) -> HttpResponse:
    """The student's own text, with the passages that the other work has too."""
    user = signed_in(request)
    found = get_object_or_404(releases.described(releases.matches(user)), pk=pk)
    own = found.submission
    audit.record(user, audit.Action.VIEW, own, page="archive match")
    [work] = load_works(own.assignment_id, access.submissions(user).filter(pk=own.pk)).values()
    fits = fingerprint(work.text) == found.fingerprint
    highlights = [
        Highlight(start, end, number, kind) for number, (start, end, kind) in enumerate(found.passages, 1) if fits
    ]
    blank = blanker(request, own.assignment_id)
    parts = segments(blank(work.text), highlights, sections=blank.within(work.sections))
    context = {
        "match": found,
        "assignment": own.assignment,
        "name": shown_name(request, own),
        "fits": fits,
        "highlights": highlights,
        "why_apart": found.apart and why_apart(found.apart),
        "visible": found.other.assignment if releases.can_see(user, found.other) else None,
        "html": Shown.of(request, own, work).html(parts, label=_number),
    }
    return render(request, "archive/match.html", context)


def _number(highlight: Highlight) -> str:
    anchor = f"passage-{highlight.number}"
    return number_link(highlight, f"#{anchor}", _("Passage %(number)d") % {"number": highlight.number}, anchor)


@require_POST
def ask(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(releases.matches(signed_in(request)), pk=pk)
    releases.ask(signed_in(request), found)
    if releases.can_see(signed_in(request), found.other):
        messages.success(request, _("The work is released. The class is being checked against it."))
    else:
        messages.success(request, _("That course's teachers and the reviewers have your request."))
    return redirect(found.submission.assignment)


@require_POST
def search_now(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    audit.record(signed_in(request), audit.Action.RETRY, assignment)
    pipeline.start_check(assignment, signed_in(request))
    return redirect(assignment)


def requests(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    found = releases.to_answer(user).select_related("asked_by", "assignment__course", "work__assignment__course")
    found = found.annotate(teaches=Exists(access.submissions(user).filter(pk=OuterRef("work"))))
    page = Paginator(found.order_by("state", "-pk"), PAGE).get_page(request.GET.get("page"))  # "asked" sorts first
    return render(request, "archive/requests.html", {"page": page})


@require_POST
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    release = get_object_or_404(releases.to_answer(signed_in(request)), pk=pk)
    if request.POST.get("state") in (Release.State.RELEASED, Release.State.DECLINED):
        releases.answer(signed_in(request), release, Release.State(request.POST["state"]))
    return redirect("archive:requests")
