"""Single sign-on. django-allauth speaks OpenID Connect; this decides whose account an identity opens."""

import logging
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from django.conf import settings
from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrOrPromise

from webapp.accounts import invitations
from webapp.accounts.models import NAME_LENGTH, Invitation, Role, User, normal_email
from webapp.audit import log as audit

logger = logging.getLogger(__name__)

UNREACHABLE = gettext_lazy("Single sign-on did not finish. Try again, or sign in with your password.")


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """Takes over once the provider has answered, so allauth's own sign-up and email matching never run."""

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> NoReturn:
        try:
            _require_one_subject(sociallogin.account.extra_data)
            if sociallogin.state.get("process") == "connect" and isinstance(request.user, User):
                link(request.user, sociallogin.account.uid)
                messages.success(request, gettext("You can now sign in with %(provider)s.") % {"provider": name()})
                raise ImmediateHttpResponse(redirect("accounts:profile"))
            auth.login(request, _person(sociallogin))
        except ValidationError as refusal:
            audit.record(None, audit.Action.SIGN_IN_FAILED, method="single sign-on")
            refuse(request, refusal.messages[0])
        raise ImmediateHttpResponse(redirect(sociallogin.get_redirect_url(request) or "/"))

    def on_authentication_error(self, request: HttpRequest, provider: Any, **details: Any) -> NoReturn:
        logger.warning("Single sign-on failed: %s, %s", details.get("error"), type(details.get("exception")).__name__)
        refuse(request, UNREACHABLE)


def _require_one_subject(answers: dict[str, Any]) -> None:
    """OpenID Connect Core 5.3.2: the userinfo counts only if it is about the same person as the ID token."""
    subjects = [answers[part].get("sub") for part in ("userinfo", "id_token") if part in answers]
    if not subjects or subjects[0] in (None, "") or str(subjects[0]) != str(subjects[-1]):
        raise ValidationError(UNREACHABLE)


def name() -> str:
    """What the sign-in button calls the provider; empty when there is none."""
    return gettext(settings.OIDC_NAME) if settings.OIDC_URL else ""


def refuse(request: HttpRequest, reason: StrOrPromise) -> NoReturn:
    messages.error(request, str(reason))
    raise ImmediateHttpResponse(redirect("accounts:profile" if request.user.is_authenticated else "accounts:sign_in"))


def identities() -> QuerySet[Any]:
    # Kept under the provider's address: another provider may use the same subject for somebody else.
    found: QuerySet[Any] = SocialAccount.objects.filter(provider=settings.OIDC_URL)
    return found


@transaction.atomic
def link(user: User, subject: str) -> None:
    """Let the provider's `subject` open this account, in place of any that did before."""
    if identities().filter(uid=subject).exclude(user=user).exists():
        raise ValidationError(gettext("That identity already opens another account."))
    identities().filter(user=user).delete()
    SocialAccount.objects.create(user=user, provider=settings.OIDC_URL, uid=subject)
    audit.record(user, audit.Action.ACCESS, user, change="single sign-on linked")


@transaction.atomic
def _person(login: SocialLogin) -> User:
    known = identities().filter(uid=login.account.uid).select_related("user").first()
    user: User = known.user if known else _by_verified_email(login)
    if not user.is_active:
        raise ValidationError(gettext("Your account has been deactivated. Ask an admin."))
    if not known:
        link(user, login.account.uid)
    return user


def _by_verified_email(login: SocialLogin) -> User:
    email = next((normal_email(address.email) for address in login.email_addresses if address.verified), None)
    if email is None:
        raise ValidationError(
            gettext(
                "Your provider has not confirmed your email address. "
                "Sign in with your password or open your invitation, then connect single sign-on on your account page."
            )
        )
    user = User.objects.filter(email=email).first()
    if user is None:
        claims = login.account.extra_data.get("userinfo", {})
        return _newcomer(email, str(claims.get("name") or "")[:NAME_LENGTH])
    if identities().filter(user=user).exists():
        # Institutions give a leaver's address to somebody new.
        raise ValidationError(gettext("The account with your email address belongs to another identity. Ask an admin."))
    return user


def _newcomer(email: str, name: str) -> User:
    invitation = Invitation.objects.filter(email=email, expires_at__gt=timezone.now()).first()
    if invitation is None:
        raise ValidationError(gettext("You have no account here yet. Ask an admin for an invitation."))
    if invitation.role == Role.ADMIN:
        raise ValidationError(gettext("To become an admin, open the link in your invitation."))
    return invitations.accept(invitation, name=name, password=None)
