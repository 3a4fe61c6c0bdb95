"""Absolute links. They start with the site's configured address, never with a request's Host header."""

from django.conf import settings
from django.urls import reverse


def absolute(name: str, *args: object) -> str:
    return f"{settings.SITE_URL}{reverse(name, args=args)}"
