"""The emails that hold a secret link."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.dateformat import format as format_date

from webapp.accounts.links import invitation_link, reset_link
from webapp.accounts.models import Invitation, User
from webapp.mail import kinds, outbox
from webapp.mail.letter import DAY, Letter, Link, count
from webapp.mail.models import Email

INVITATION, RESET = "invitation", "reset"


def invite(invitation: Invitation) -> None:
    if settings.EMAIL_URL:
        outbox.add([Email(kind=INVITATION, address=invitation.email, details={"invitation": str(invitation.pk)})])


def withdraw(invitation: Invitation) -> None:
    Email.objects.filter(kind=INVITATION, details__invitation=str(invitation.pk)).delete()


def undelivered() -> dict[str, Email]:
    """The invitations' emails that were refused or are held up, by address."""
    return {email.address: email for email in outbox.troubled().filter(kind=INVITATION)}


def password_reset(user: User) -> None:
    outbox.add_for([user], RESET)


def _invitation(email: Email, _: HttpRequest | None) -> Letter | None:
    invitation = Invitation.objects.filter(pk=email.details["invitation"]).first()
    if invitation is None or invitation.expired:
        return None
    expiry = format_date(timezone.localtime(invitation.expires_at), DAY)
    return Letter(
        subject=f"{invitation.invited_by} has invited you to PlagCheck",
        title="You are invited to PlagCheck",
        paragraphs=[
            f"{invitation.invited_by} has invited you to join with the {invitation.role} role. PlagCheck compares a "
            "class’s work and shows the few pairs that are worth a look.",
            f"The link works once, until {expiry}.",
        ],
        action=Link("Create your account", invitation_link(invitation)),
        footer="If you did not expect this, you can ignore it.",
    )


def _reset(email: Email, _: HttpRequest | None) -> Letter:
    user = User.objects.get(pk=email.user_id or 0)
    return Letter(
        subject="Choose a new PlagCheck password",
        title="Choose a new password",
        paragraphs=[
            f"Somebody asked to reset the password of {user.email}.",
            f"The link works once, for {count(settings.PASSWORD_RESET_TIMEOUT // 3600, 'hour')}.",
        ],
        action=Link("Choose a new password", reset_link(user)),
        footer="If that was not you, ignore this email: your password stays as it is.",
    )


kinds.add(INVITATION, "Invitation", _invitation)
kinds.add(RESET, "Password reset", _reset)
