"""What the report's pages show of decisions."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from webapp import local
from webapp.courses.models import Assignment, Submission
from webapp.scans import hooks
from webapp.scans.rulings import Decision, Outcome

register = template.Library()

TONES: dict[str, str] = {
    Decision.NO_CONCERN: "ok",
    Decision.PERMITTED: "ok",
    Decision.POOR_PRACTICE: "info",
    Decision.REFERRED: "danger",
}


@register.simple_tag
def group_decision(assignment: Assignment, member: int) -> SafeString:
    href = reverse("review:group", args=[assignment.pk, member])
    return format_html('<a class="button small" href="{}">{}</a>', href, gettext("Decide for the whole group"))


@register.simple_tag
def decision_badge(decision: str, outcome: str = "") -> SafeString:
    """The outcome once there is one, and until then the decision."""
    if outcome:
        return _badge(gettext("Closed: %(outcome)s") % {"outcome": local.mid_sentence(Outcome(outcome).label)}, "info")
    return _badge(Decision(decision).label, TONES.get(decision, ""))


def _badge(label: StrOrPromise, tone: str) -> SafeString:
    return format_html('<span class="badge {}">{}</span>', tone, label)


@register.simple_tag(takes_context=True)
def decision_panel(context: template.Context, assignment: Assignment, a: Submission, b: Submission) -> str:
    return hooks.decision_panel(context["request"], assignment, a, b)


@register.simple_tag
def report_notice(assignment: Assignment) -> str:
    return hooks.report_notice(assignment)


@register.simple_tag(takes_context=True)
def archive_panel(context: template.Context, assignment: Assignment, submission: Submission | None = None) -> str:
    return hooks.archive_panel(context["request"], assignment, submission)
