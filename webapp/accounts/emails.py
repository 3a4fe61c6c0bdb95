"""The emails that hold a secret link."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language, gettext, gettext_lazy, ngettext

from webapp.accounts.links import invitation_link, reset_link
from webapp.accounts.models import Invitation, Role, User
from webapp.local import long_day
from webapp.mail import kinds, outbox
from webapp.mail.letter import Letter, Link
from webapp.mail.models import Email

INVITATION, RESET = "invitation", "reset"


def invite(invitation: Invitation) -> None:
    if settings.EMAIL_URL:
        details = {"invitation": str(invitation.pk), "language": get_language()}
        outbox.add([Email(kind=INVITATION, address=invitation.email, details=details)])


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
    invited = {
        Role.TEACHER: gettext("%(name)s has invited you to join with the teacher role."),
        Role.REVIEWER: gettext("%(name)s has invited you to join with the reviewer role."),
        Role.ADMIN: gettext("%(name)s has invited you to join with the admin role."),
    }[Role(invitation.role)] % {"name": invitation.invited_by}
    about = gettext("PlagCheck compares a class’s work and shows the few pairs that are worth a look.")
    return Letter(
        subject=gettext("%(name)s has invited you to PlagCheck") % {"name": invitation.invited_by},
        title=gettext("You are invited to PlagCheck"),
        paragraphs=[
            f"{invited} {about}",
            gettext("The link works once, until %(day)s.") % {"day": long_day(invitation.expires_at)},
        ],
        action=Link(gettext("Create your account"), invitation_link(invitation)),
        footer=gettext("If you did not expect this, you can ignore it."),
    )


def _reset(email: Email, _: HttpRequest | None) -> Letter:
    user = User.objects.get(pk=email.user_id or 0)
    hours = settings.PASSWORD_RESET_TIMEOUT // 3600
    return Letter(
        subject=gettext("Choose a new PlagCheck password"),
        title=gettext("Choose a new password"),
        paragraphs=[
            gettext("Somebody asked to reset the password of %(email)s.") % {"email": user.email},
            ngettext("The link works once, for %(count)s hour.", "The link works once, for %(count)s hours.", hours)
            % {"count": hours},
        ],
        action=Link(gettext("Choose a new password"), reset_link(user)),
        footer=gettext("If that was not you, ignore this email: your password stays as it is."),
    )


kinds.add(INVITATION, gettext_lazy("Invitation"), _invitation)
kinds.add(RESET, gettext_lazy("Password reset"), _reset)
