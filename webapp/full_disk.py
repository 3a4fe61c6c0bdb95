"""A database with no room left is an answer that names the cause, not a bare error page."""

import logging
import sqlite3

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)

POSTGRES_DISK_FULL = "53100"
NO_SPACE = (
    "The server has no room left for files. Earlier uploads are safe. "
    "Ask your administrator to free some disk space, then try again."
)


def is_full(error: Exception) -> bool:
    cause = error.__cause__  # Django wraps the driver's own error
    return getattr(cause, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL or (
        getattr(cause, "sqlstate", "") == POSTGRES_DISK_FULL
    )


class FullDiskMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not is_full(error):
            return None
        logger.error("The database's disk is full.")
        if "text/html" in request.headers.get("Accept", ""):
            return HttpResponse(NO_SPACE, content_type="text/plain", status=507)
        return JsonResponse({"error": NO_SPACE}, status=507)
