"""What this app does for the apps below it."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.db.models.signals import m2m_changed
from django.dispatch import receiver
from django.http import HttpRequest
from django.template.loader import render_to_string

from plagcheck.checks.own_work import OWN
from webapp.accounts.models import User
from webapp.accounts.roles import signed_in
from webapp.archive import loans, releases, searching
from webapp.archive.models import Release, Search
from webapp.courses import hooks as course_hooks
from webapp.courses.models import Assignment, Course, Loan, Membership, Submission
from webapp.scans import hooks

MATCHES_A_PAGE = 15

hooks.search_archive.implement(searching.search)
hooks.archive_notices.implement(searching.notices)


@hooks.archive_panel.implement
def panel(request: HttpRequest, assignment: Assignment, submission: Submission | None) -> str:
    found = releases.matches(signed_in(request)).filter(submission__assignment=assignment)
    found = found.filter(submission=submission) if submission else found
    in_order = releases.described(found).order_by("apart", "-score", "pk")
    searched = Search.objects.filter(assignment=assignment, was_complete=True).exists()
    context = {
        "assignment": assignment,
        "own": OWN,
        "matches": Paginator(in_order, MATCHES_A_PAGE).get_page(request.GET.get("matches")),
        "unsearched": not submission and not searched and searching.takes_part(assignment),
    }
    return render_to_string("archive/panel.html", context, request)


@course_hooks.home_notice.implement
def waiting_requests(request: HttpRequest) -> str:
    count = releases.to_answer(signed_in(request)).filter(state=Release.State.ASKED).count()
    return render_to_string("archive/waiting.html", {"count": count}) if count else ""


@receiver(m2m_changed, sender=Membership)
def teachers_changed(instance: Course | User, action: str, pk_set: set[int], **_: Any) -> None:
    """Work that one course's reports show from another needs all their teachers to teach both."""
    if action in ("post_add", "post_remove"):
        courses = [instance.pk] if isinstance(instance, Course) else pk_set
        either = Q(assignment__course__in=courses) | Q(submission__assignment__course__in=courses)
        loans.review(None, Loan.objects.filter(either))
