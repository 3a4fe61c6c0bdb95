"""Sign-ins are logged from Django's signals, which a password, an invitation and single sign-on all pass through."""

from typing import Any

from django.contrib.auth import signals
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from webapp.accounts import emails
from webapp.accounts.invitations import first_admin_link
from webapp.accounts.models import Invitation, User, normal_email
from webapp.audit import log as audit
from webapp.jobs.signals import serving


@receiver(signals.user_logged_in)
def signed_in(request: HttpRequest, user: User, **_: Any) -> None:
    audit.record(user, audit.Action.SIGN_IN, address=request.META.get("REMOTE_ADDR"))
    User.objects.filter(pk=user.pk).update(browser_language=get_language_from_request(request))


@receiver(signals.user_logged_out)
def signed_out(user: User | None, **_: Any) -> None:
    if user:
        audit.record(user, audit.Action.SIGN_OUT)


@receiver(signals.user_login_failed)
def failed(credentials: dict[str, str], request: HttpRequest | None, **_: Any) -> None:
    # What was typed is never kept: people type their password into the wrong box.
    account = User.objects.filter(email=normal_email(credentials.get("username") or ""))
    address = request.META.get("REMOTE_ADDR") if request else None
    audit.record(None, audit.Action.SIGN_IN_FAILED, *account, address=address)


@receiver(serving)
def offer_setup(**_: Any) -> str | None:
    link = first_admin_link()
    return link and f"Create the first admin with this link, which works once: {link}"


@receiver(post_delete, sender=Invitation)
def forget_invitation(instance: Invitation, **_: Any) -> None:
    emails.withdraw(instance)
