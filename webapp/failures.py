"""What a visitor is told when the database or the disk cannot do what was asked: the cause, as JSON for a program."""

import logging
import sys
from collections.abc import Callable

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext
from django.views import defaults

from webapp import full_disk

logger = logging.getLogger(__name__)

# PostgreSQL's codes for a deadlock, and for a row that points to one which has just been deleted.
COLLISIONS = ("40P01", "23503")
# Django 5.2 has no class of its own for saving a row that is gone.
SAVED_NOTHING = "did not affect any rows"


class FailureMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        full_disk.keep_reserve()
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if response := _explain(request, error):
            logger.warning("A request was answered with %d.", response.status_code, exc_info=error)
        return response


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500. It also gets what fails outside a view, such as loading the session."""
    if (error := sys.exception()) and (response := _explain(request, error)):
        return response
    if _is_api(request):
        return _answer(request, 500, gettext("The fault is on the server. Try again in a moment."))
    return defaults.server_error(request)


def _explain(request: HttpRequest, error: BaseException) -> HttpResponse | None:
    if full_disk.is_full(error):
        return _answer(request, 507, str(full_disk.NO_SPACE))
    if _is_collision(request, error):
        return _answer(request, 409, gettext("Somebody changed or deleted this at the same moment. Look again."))
    if isinstance(error, OperationalError | InterfaceError):
        return _answer(request, 503, gettext("The database does not answer. Try again in a moment."))
    return None


def _is_collision(request: HttpRequest, error: BaseException) -> bool:
    """Whether another request has changed the rows that this one found."""
    if isinstance(error, DatabaseError):
        return getattr(error.__cause__, "sqlstate", "") in COLLISIONS or SAVED_NOTHING in str(error)
    return isinstance(error, ObjectDoesNotExist) and request.method not in ("GET", "HEAD")


def _answer(request: HttpRequest, status: int, sentence: str) -> HttpResponse:
    if _is_api(request):
        return JsonResponse({"detail": sentence}, status=status)
    if "text/html" in request.headers.get("Accept", ""):
        return HttpResponse(sentence, content_type="text/plain; charset=utf-8", status=status)
    return JsonResponse({"error": sentence}, status=status)  # as the upload page's script reads it


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")
