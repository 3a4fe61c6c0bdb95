"""A case in a list."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from webapp.review.models import Case
from webapp.scans.templatetags.rulings import decision_badge
from webapp.ui import meter

register = template.Library()


@register.simple_tag
def case_badge(case: Case) -> SafeString:
    return decision_badge(case.decision, case.outcome)


@register.simple_tag
def shared_text(case: Case) -> SafeString:
    """An empty bar would read as nothing found, where the pair was flagged for its meaning or its terms."""
    if case.share:
        return meter(case.share)
    return format_html('<span class="muted">{}</span>', "No shared wording" if case.flagged else "Not flagged")
