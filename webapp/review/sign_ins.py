"""Logs sign-ins from Django's signals, which a password, an invitation and single sign-on all pass through."""

from typing import Any

from django.http import HttpRequest

from webapp.accounts.models import User, normal_email
from webapp.review import audit


def signed_in(request: HttpRequest, user: User, **_: Any) -> None:
    audit.record(user, audit.Action.SIGN_IN, address=request.META.get("REMOTE_ADDR"))


def signed_out(user: User | None, **_: Any) -> None:
    if user:
        audit.record(user, audit.Action.SIGN_OUT)


def failed(credentials: dict[str, str], request: HttpRequest | None, **_: Any) -> None:
    # What was typed is never kept: people type their password into the wrong box.
    account = User.objects.filter(email=normal_email(credentials.get("username") or ""))
    address = request.META.get("REMOTE_ADDR") if request else None
    audit.record(None, audit.Action.SIGN_IN_FAILED, *account, address=address)
