"""API tokens. Only a hash is stored, so a token is seen once, when it is made."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from webapp.accounts.models import ApiToken, User
from webapp.audit import log as audit

PREFIX = "plagcheck_"  # lets people and secret scanners recognise a leaked token
USE_NOTED_EVERY = timedelta(minutes=1)  # spares a polling client a database write for each request


@transaction.atomic
def create_token(user: User, name: str) -> str:
    secret = PREFIX + secrets.token_urlsafe(32)
    ApiToken.objects.create(user=user, name=name, digest=_digest(secret), ending=secret[-4:])
    audit.record(user, audit.Action.ACCESS, user, change="token made")
    return secret


@transaction.atomic
def revoke_token(token: ApiToken) -> None:
    audit.record(token.user, audit.Action.ACCESS, token.user, change="token revoked")
    token.delete()


def authenticate_token(secret: str) -> User | None:
    """The active person whose token this is."""
    token = ApiToken.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()
    if token is None:
        return None
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > USE_NOTED_EVERY:
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return token.user


def _digest(secret: str) -> str:
    # 256 random bits need no slow, salted hash: there is nothing to guess.
    return hashlib.sha256(secret.encode()).hexdigest()
