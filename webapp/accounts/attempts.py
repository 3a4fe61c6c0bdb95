"""Limits on guessing passwords and on asking for reset emails, counted in the database."""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import ip_network

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from webapp.accounts.models import AttemptCount, normal_email

WINDOW_MINUTES = 15


@dataclass(frozen=True)
class Limit:
    subject: str
    most: int

    @property
    def key(self) -> str:
        # Hashed, because people type their password into the email field.
        return salted_hmac(__name__, self.subject, algorithm="sha256").hexdigest()


def password_limits(request: HttpRequest, email: str) -> list[Limit]:
    """Tightest for one client at one account, so that a stranger elsewhere cannot easily lock its owner out."""
    client, account = _client(request), normal_email(email)
    return [
        Limit(f"password {client} {account}", 10),
        Limit(f"password for {account}", 50),
        Limit(f"password from {client}", 200),  # a whole school may share one address
    ]


def reset_limits(request: HttpRequest, email: str) -> list[Limit]:
    return [Limit(f"reset for {normal_email(email)}", 3), Limit(f"reset from {_client(request)}", 50)]


def spend(limits: list[Limit]) -> bool:
    """Count an attempt against every limit, or against none if one is reached.

    This comes before the attempt, so requests made all at once cannot slip past the count.
    """
    now = timezone.now()
    AttemptCount.objects.filter(expires_at__lte=now).delete()
    with transaction.atomic():
        for limit in limits:
            AttemptCount.objects.get_or_create(
                key=limit.key, defaults={"expires_at": now + timedelta(minutes=WINDOW_MINUTES)}
            )
            if not AttemptCount.objects.filter(key=limit.key, count__lt=limit.most).update(count=F("count") + 1):
                transaction.set_rollback(True)
                return False
    return True


def refund(limits: list[Limit]) -> None:
    """Take back an attempt that turned out to be right."""
    for limit in limits:
        AttemptCount.objects.filter(key=limit.key, count__gt=0).update(count=F("count") - 1)


def _client(request: HttpRequest) -> str:
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        # One IPv6 client has a whole /64 to choose addresses from.
        return str(ip_network(f"{address}/64", strict=False)) if "." not in address else address
    except ValueError:
        return address
