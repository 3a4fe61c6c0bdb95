"""Settings that are unsafe or contradict each other stop the start."""

import ipaddress
import zoneinfo
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from plagcheck.reading import Limits
from webapp.environment import flag, text

SHORTEST_KEY = 50
FEWEST_KEY_CHARACTERS = 5


def refuse_unsafe(values: dict[str, Any]) -> None:
    settings = SimpleNamespace(**values)
    if problems := [*_address(settings), *_services(settings), *_values(settings)]:
        raise ImproperlyConfigured("\n".join(problems))


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _address(settings: SimpleNamespace) -> Iterator[str]:
    url = urlsplit(settings.SITE_URL)
    public = not _is_local(url.hostname or "")
    if not url.hostname or url.path or url.query or url.fragment:
        yield "PLAGCHECK_URL must be an address with no path, such as https://plagcheck.example.edu."
    elif public and not settings.HTTPS and not flag("PLAGCHECK_ALLOW_HTTP"):
        yield (
            "PLAGCHECK_URL is plain http, so passwords and essays would cross the network unencrypted. "
            "Use https behind a proxy, or set PLAGCHECK_ALLOW_HTTP=true."
        )
    if not _is_local(settings.HOST) and not text("PLAGCHECK_URL"):
        yield "PLAGCHECK_HOST opens the site to other machines: set PLAGCHECK_URL to the address that people will use."
    if settings.DEBUG and (public or not _is_local(settings.HOST)):
        yield "PLAGCHECK_DEBUG shows settings and student text to any visitor, so it works only on 127.0.0.1."


def _services(settings: SimpleNamespace) -> Iterator[str]:
    if not settings.WORKERS and not settings.REDIS_URL:
        yield "With PLAGCHECK_WORKERS=0 nothing would run the checks: set REDIS_URL and start workers elsewhere."
    if text("PLAGCHECK_S3_BUCKET"):
        if text("PLAGCHECK_FILES_DIR"):
            yield "Files go to PLAGCHECK_S3_BUCKET or to PLAGCHECK_FILES_DIR: set only one."
    elif text("PLAGCHECK_S3_ENDPOINT"):
        yield "PLAGCHECK_S3_ENDPOINT is set, but PLAGCHECK_S3_BUCKET is not."


def _values(settings: SimpleNamespace) -> Iterator[str]:
    if len(settings.SECRET_KEY) < SHORTEST_KEY or len(set(settings.SECRET_KEY)) < FEWEST_KEY_CHARACTERS:
        yield f"PLAGCHECK_SECRET_KEY must be at least {SHORTEST_KEY} random characters: try `openssl rand -hex 32`."
    try:
        zoneinfo.ZoneInfo(settings.TIME_ZONE)
    except (ValueError, OSError, zoneinfo.ZoneInfoNotFoundError):
        yield "PLAGCHECK_TIME_ZONE must be a name such as Europe/London."
    try:
        Limits.from_env()
    except ValueError as error:
        yield str(error)
