"""The secret links with which somebody makes an account or chooses a password."""

from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.signing import BadSignature, Signer
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from webapp.accounts.models import Invitation, User
from webapp.links import absolute


class _ResetTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        """Whatever ends a person's sessions ends their links too."""
        return f"{super()._make_hash_value(user, timestamp)}:{user.session_generation}"


reset_tokens = _ResetTokens()


def reset_link(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return absolute("accounts:password_reset_confirm", uid, reset_tokens.make_token(user))


def invitation_link(invitation: Invitation) -> str:
    return absolute("accounts:accept", _signer().sign(invitation.pk.hex))


def invitation_for(token: str) -> Invitation | None:
    """The invitation that a link's token stands for, while it can still be used."""
    try:
        pk = _signer().unsign(token)
    except BadSignature:
        return None
    return Invitation.objects.filter(pk=pk, expires_at__gt=timezone.now()).first()


def _signer() -> Signer:
    # Signed and not stored, so a copy of the database lets nobody in.
    return Signer(salt="invitation", sep=".")
