"""A database with no room left is an answer that names the cause, not a bare error page."""

import logging
import sqlite3

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from webapp.courses.errors import NoSpace

logger = logging.getLogger(__name__)

POSTGRES_DISK_FULL = "53100"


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
            return HttpResponse(str(NoSpace()), content_type="text/plain", status=507)
        return JsonResponse({"error": str(NoSpace())}, status=507)
