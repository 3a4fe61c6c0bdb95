"""Read by the settings, so it imports no model."""

from typing import Any

from webapp.environment import env


def oidc_providers(url: str) -> dict[str, Any]:
    """allauth's description of the provider at `url`, if there is one."""
    if not url:
        return {}
    app = {
        "provider_id": "sso",
        "client_id": env.str("PLAGCHECK_OIDC_CLIENT_ID"),
        "secret": env.str("PLAGCHECK_OIDC_CLIENT_SECRET"),
        "settings": {"server_url": url, "oauth_pkce_enabled": True},
    }
    return {"openid_connect": {"APPS": [app]}}
