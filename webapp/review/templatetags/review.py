"""A case and its students, in a list."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from webapp.review import records
from webapp.review.models import Case, Record
from webapp.review.names import party_name
from webapp.scans.rulings import Outcome
from webapp.scans.templatetags.rulings import decision_badge
from webapp.ui import meter

register = template.Library()

TONES: dict[str, str] = {Outcome.DISMISSED: "ok", Outcome.POOR_PRACTICE: "info", Outcome.UPHELD: "danger"}


@register.simple_tag
def case_badge(case: Case) -> SafeString:
    return decision_badge(case.decision, case.outcome)


@register.simple_tag
def shared_text(case: Case) -> SafeString:
    """An empty bar would read as nothing found, where the pair was flagged for its meaning or its terms."""
    if case.share:
        return meter(case.share)
    return format_html(
        '<span class="muted">{}</span>', gettext("No shared wording") if case.flagged else gettext("Not flagged")
    )


@register.filter
def parties(case: Case) -> list[records.Party]:
    return records.parties(case)


@register.simple_tag(takes_context=True)
def student_of(context: template.Context, party: records.Party) -> SafeString:
    return format_html("<bdi>{}</bdi>", party_name(context["request"], party))


@register.simple_tag
def record_badge(record: Record) -> SafeString:
    tone = "" if record.for_the_pair else TONES.get(record.outcome, "")
    return format_html('<span class="badge {}">{}</span>', tone, record.outcome_label or gettext("No outcome"))


@register.filter
def tally(row: dict[str, int], name: str) -> int:
    return row[name]
