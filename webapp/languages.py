"""Which language is active, and how the engine's sentences follow it. docs/translating.md has the rules."""

from collections.abc import Callable
from datetime import date

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import dateformat, translation
from django.utils.cache import patch_vary_headers
from django.utils.formats import get_format


class ActiveTranslations:
    """What `plagcheck.messages.translations` is on the site: the language of the current thread."""

    gettext = staticmethod(translation.gettext)
    ngettext = staticmethod(translation.ngettext)

    def language(self) -> str:
        return translation.get_language() or settings.LANGUAGE_CODE

    def separators(self) -> tuple[str, str]:
        return get_format("THOUSAND_SEPARATOR"), get_format("DECIMAL_SEPARATOR")

    def long_day(self, day: date) -> str:
        return dateformat.format(day, translation.gettext("j F Y"))


def in_english() -> translation.override:
    """For what is stored, or read by a program. A context manager, or a decorator."""
    return translation.override(settings.LANGUAGE_CODE)


def offered(code: str) -> str:
    """The code if the site has that language, or else nothing: a language may have gone since it was chosen."""
    return code if code in dict(settings.LANGUAGES) else ""


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Django's LocaleMiddleware knows nothing of a person's choice, and leaves the language active in the thread."""

    def respond(request: HttpRequest) -> HttpResponse:
        language = _language_for(request)
        with translation.override(language):
            response = get_response(request)
        response.headers.setdefault("Content-Language", language)
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return respond


def _language_for(request: HttpRequest) -> str:
    if request.path.startswith("/api/"):
        return settings.LANGUAGE_CODE
    return offered(getattr(request.user, "language", "")) or translation.get_language_from_request(request)
