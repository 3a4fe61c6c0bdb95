"""What the report's pages include of the review."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from webapp.courses.models import Assignment, Submission
from webapp.review import cases, queue
from webapp.review.models import Case, Decision, Expiry, Outcome
from webapp.ui import meter

register = template.Library()

TONES: dict[str, str] = {
    Decision.NO_CONCERN: "ok",
    Decision.PERMITTED: "ok",
    Decision.POOR_PRACTICE: "info",
    Decision.REFERRED: "danger",
}


@register.inclusion_tag("review/panel.html", takes_context=True)
def decision_panel(context: template.Context, assignment: Assignment, a: Submission, b: Submission) -> dict[str, Any]:
    request = context["request"]
    case = cases.find_or_blank(assignment, a, b)
    return {
        "request": request,
        "user": request.user,
        "case": case,
        "action": reverse("review:pair", args=[a.pk, b.pk]),
        "history": case.history.select_related("actor").reverse() if case.version else [],
        "recurrences": cases.recurrences(assignment, a, b),
        "next": queue.next_referral(request.user) if case.outcome and request.user.can_review else None,
        "reviewers": queue.reviewers(),
        "decisions": Decision.choices,
        "outcomes": Outcome.choices,
    }


@register.simple_tag
def group_decision(assignment: Assignment, members: Iterable[Submission | int]) -> SafeString:
    member = next(iter(members))
    href = reverse("review:group", args=[assignment.pk, member if isinstance(member, int) else member.pk])
    return format_html('<a class="button small" href="{}">Decide for the whole group</a>', href)


@register.simple_tag
def decision_badge(decision: str, outcome: str = "") -> SafeString:
    """The outcome once there is one, and until then the decision."""
    if outcome:
        return _badge(f"Closed: {Outcome(outcome).label.lower()}", "info")
    return _badge(Decision(decision).label, TONES.get(decision, ""))


@register.simple_tag
def case_badge(case: Case) -> SafeString:
    return decision_badge(case.decision, case.outcome)


@register.simple_tag
def shared_text(case: Case) -> SafeString:
    """An empty bar would read as nothing found, where the pair was flagged for its meaning or its terms."""
    if case.share:
        return meter(case.share)
    return format_html('<span class="muted">{}</span>', "No shared wording" if case.flagged else "Not flagged")


def _badge(label: str, tone: str) -> SafeString:
    return format_html('<span class="badge {}">{}</span>', tone, label)


@register.inclusion_tag("review/expiry.html")
def retention_notice(assignment: Assignment) -> dict[str, Any]:
    return {"expiry": Expiry.objects.filter(assignment=assignment).first()}
