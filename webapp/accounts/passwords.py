"""Forgotten passwords."""

from django.conf import settings

from webapp.accounts import emails
from webapp.accounts.links import reset_link
from webapp.accounts.models import User, normal_email


def request_reset(email: str) -> None:
    """Send a reset link if the address has an account. With no mail server it goes to the operator's console."""
    user = User.objects.filter(email=normal_email(email), is_active=True).first()
    # A password would let somebody who came by single sign-on outlast their account at the provider.
    if user is None or (settings.OIDC_URL and not user.has_usable_password()):
        return
    if settings.EMAIL_URL:
        emails.password_reset(user)
    else:
        print(f"Password reset link for {user.email}: {reset_link(user)}", flush=True)
