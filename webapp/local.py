"""Dates and numbers as the reader's language writes them. Each is also a template filter that needs no loading."""

from datetime import date, datetime

from django import template
from django.utils import dateformat, timezone
from django.utils.formats import number_format
from django.utils.translation import gettext

register = template.Library()


@register.filter
def number(value: float, decimals: int | None = None) -> str:
    """With the thousands grouped."""
    return number_format(value if decimals is None else f"{value:.{decimals}f}", force_grouping=True)


@register.filter
def day(when: date | None) -> str:
    # Translators: a date format in the letters of Django's `date` filter, here giving 2 Jan 2027.
    return _written(when, gettext("j M Y"))


@register.filter
def long_day(when: date | None) -> str:
    # Translators: a date format in the letters of Django's `date` filter, here giving 2 January 2027.
    return _written(when, gettext("j F Y"))


@register.filter
def moment(when: datetime | None) -> str:
    # Translators: a date format in the letters of Django's `date` filter, here giving 2 Jan 2027, 14:05.
    return _written(when, gettext("j M Y, H:i"))


@register.filter
def month(when: date | None) -> str:
    # Translators: a date format in the letters of Django's `date` filter, here giving January 2027.
    return _written(when, gettext("F Y"))


def _written(when: date | None, pattern: str) -> str:
    if isinstance(when, datetime) and timezone.is_aware(when):
        when = timezone.localtime(when)
    return dateformat.format(when, pattern) if when else ""
