"""Invitations, by which people get an account. Each expires and works once."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from webapp.accounts import emails
from webapp.accounts.links import invitation_link
from webapp.accounts.models import Invitation, Invitee, Role, User, normal_email
from webapp.audit import log as audit

LIFETIME = timedelta(days=7)


def is_set_up() -> bool:
    return User.objects.filter(role=Role.ADMIN, is_active=True).exists()


def first_admin_link() -> str | None:
    """The one-time link that creates the first admin, or None once there is one."""
    if is_set_up():
        return None
    fields = {"role": Role.ADMIN, "expires_at": timezone.now() + LIFETIME}
    return invitation_link(Invitation.objects.update_or_create(email="", defaults=fields)[0])


@transaction.atomic
def invite(admin: User, email: str, role: str) -> Invitation:
    """Invite somebody. An earlier invitation to the same address stops working."""
    email = _unused(email)
    Invitation.objects.filter(email=email).delete()
    invitation = Invitation.objects.create(
        email=email, role=role, invited_by=admin, expires_at=timezone.now() + LIFETIME
    )
    emails.invite(invitation)
    audit.record(admin, audit.Action.ACCESS, _invitee(invitation), change="invitation made", role=Role(role).value)
    return invitation


@transaction.atomic
def cancel(admin: User, invitation: Invitation) -> None:
    invitation.delete()
    audit.record(admin, audit.Action.ACCESS, _invitee(invitation), change="invitation cancelled")


@transaction.atomic
def accept(invitation: Invitation, *, name: str, password: str | None, email: str = "") -> User:
    """Use the invitation up. `email` counts only for the first admin, whose invitation has none."""
    unused = Invitation.objects.select_for_update().filter(pk=invitation.pk, expires_at__gt=timezone.now()).first()
    if unused is None or (not unused.email and is_set_up()):
        raise ValidationError(gettext("This link has been used or has expired."))
    user = User.objects.create_user(_unused(unused.email or email), password, name=name, role=unused.role)
    unused.delete()
    audit.record(user, audit.Action.ACCESS, user, change="account created", role=user.role)
    return user


def _invitee(invitation: Invitation) -> Invitee:
    return Invitee.objects.get_or_create(email=invitation.email)[0]


def _unused(email: str) -> str:
    email = normal_email(email)
    if User.objects.filter(email=email).exists():
        raise ValidationError(gettext("%(email)s already has an account.") % {"email": email})
    return email
