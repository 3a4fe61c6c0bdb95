"""The kinds of email. An app adds its own in its `emails.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.module_loading import autodiscover_modules
from django_stubs_ext import StrOrPromise

from webapp.mail.letter import Letter
from webapp.mail.models import Email, Status

# The request is given when the email is read on the site. None in return: the email is no longer needed.
Writer = Callable[[Email, HttpRequest | None], Letter | None]
# Given a user, selects the emails that they may still have.
Readable = Callable[[Any], Q]

NONE = Q(pk__in=[])


@dataclass(frozen=True)
class Kind:
    label: StrOrPromise
    write: Writer
    readable: Readable | None  # None for an email with a secret link, which no page shows


_kinds: dict[str, Kind] = {}


def add(name: str, label: StrOrPromise, write: Writer, readable: Readable | None = None) -> None:
    _kinds[name] = Kind(label, write, readable)


def by_name() -> dict[str, Kind]:
    autodiscover_modules("emails")
    return _kinds


def write(email: Email, request: HttpRequest | None = None) -> Letter | None:
    """The email as it reads now, or None if it is no longer for its recipient."""
    kind = by_name()[email.kind]
    if email.user and not email.user.is_active:
        return None
    if kind.readable and not (email.user and readable_by(email.user).filter(pk=email.pk).exists()):
        return None
    return kind.write(email, request)


def readable_by(user: Any) -> QuerySet[Email]:
    """The person's emails about things that they can still open."""
    allowed = NONE
    for name, kind in by_name().items():
        if kind.readable:
            allowed |= Q(kind.readable(user), kind=name)
    return Email.objects.filter(allowed, user=user).exclude(status=Status.DROPPED)
