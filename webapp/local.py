"""Dates, numbers and labels as the reader's language writes them. Templates have them as built-in filters."""

from datetime import date, datetime
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.utils import dateformat, timezone
from django.utils.formats import number_format
from django.utils.html import json_script
from django.utils.translation import get_language, gettext

from plagcheck.messages import translated_from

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


@register.filter
def mid_sentence(label: object) -> str:
    """A label without its capital, but for German, whose nouns keep theirs."""
    return str(label) if get_language() == "de" else str(label).lower()


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Each under its own name, which Django's `get_available_languages` would translate."""
    return list(settings.LANGUAGES)


@register.simple_tag
def script_sentences() -> str:
    """For `t` in static/words.js."""
    return _script_sentences(get_language())


@cache
def _script_sentences(language: str) -> str:
    """The argument is the cache's key."""
    translated = translated_from(Path(__file__).with_name("static").glob("*.js"))
    return json_script({english: local for english, local in translated.items() if local != english}, "sentences")


def _written(when: date | None, pattern: str) -> str:
    if isinstance(when, datetime) and timezone.is_aware(when):
        when = timezone.localtime(when)
    return dateformat.format(when, pattern) if when else ""
