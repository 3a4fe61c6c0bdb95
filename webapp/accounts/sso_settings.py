"""Read by the settings, so it imports no model."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from webapp.environment import text


def oidc_providers(url: str) -> dict[str, Any]:
    """allauth's description of the provider at `url`, if there is one."""
    if not url:
        return {}
    if not text("PLAGCHECK_OIDC_CLIENT_ID"):
        raise ImproperlyConfigured("PLAGCHECK_OIDC_URL is set, but PLAGCHECK_OIDC_CLIENT_ID is not.")
    app = {
        "provider_id": "sso",
        "client_id": text("PLAGCHECK_OIDC_CLIENT_ID"),
        "secret": text("PLAGCHECK_OIDC_CLIENT_SECRET"),
        "settings": {"server_url": url, "oauth_pkce_enabled": True},
    }
    return {"openid_connect": {"APPS": [app]}}
