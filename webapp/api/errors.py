"""Every refusal is {"detail": a sentence for a person}, with a status for a program."""

from functools import partial
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation, TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja import NinjaAPI, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError

from webapp.courses.errors import NoSpace, OpenReferral, Refused
from webapp.review import decisions
from webapp.scans.exports import NoReport

MOST_FAULTS = 10
TOO_BIG = (
    f"The request has over {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes besides files. Upload long text as a file."
)
TOO_MANY = (
    f"A request can hold {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files. "
    "Send one ZIP, or several requests; they are checked together."
)

# The status, and what to say where the exception's own message is not written for the caller.
REFUSALS: dict[type[Exception], tuple[int, str]] = {
    Refused: (400, ""),
    MultiPartParserError: (400, "The body is not well-formed multipart/form-data."),
    SuspiciousOperation: (400, "The request is malformed, or has too many fields."),
    AuthenticationError: (401, "Send a valid token, as “Authorization: Bearer TOKEN”."),
    Http404: (404, "There is no such thing, or it is not yours to see."),
    decisions.Conflict: (409, ""),
    OpenReferral: (409, ""),
    NoReport: (409, "This assignment has no report at present. Follow its check until it has one."),
    RequestDataTooBig: (413, TOO_BIG),
    TooManyFilesSent: (413, TOO_MANY),
    NoSpace: (507, ""),
}


class Error(Schema):
    detail: str


REFUSED = {frozenset({400, 401, 404, 409, 413, 422, 503, 507}): Error}


def install(api: NinjaAPI) -> None:
    for kind, (status, detail) in REFUSALS.items():
        api.add_exception_handler(kind, partial(_refuse, status, detail))
    api.add_exception_handler(ValidationError, _invalid)
    api.add_exception_handler(HttpError, partial(_unparsed, api))


def unknown_address(request: HttpRequest, rest: str) -> HttpResponse:
    return _answer(404, "The API has no such address. /api/docs lists them; none ends with a slash.")


def _answer(status: int, detail: str) -> HttpResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JsonResponse({"detail": detail}, status=status, headers=headers)


def _refuse(status: int, detail: str, request: HttpRequest, error: object) -> HttpResponse:
    return _answer(status, detail or str(error))


def _invalid(request: HttpRequest, error: Any) -> HttpResponse:
    faults = []
    for fault in error.errors[:MOST_FAULTS]:
        source, *place = fault["loc"]
        # Ninja puts the name of the route's parameter before a body's own fields.
        field = ".".join(map(str, place[1:] if source == "body" else place)) or source
        message = "A NUL character is not allowed" if fault["type"] == "string_pattern_mismatch" else fault["msg"]
        faults.append(f"{field}: {message}.")
    return _answer(422, " ".join(faults))


def _unparsed(api: NinjaAPI, request: HttpRequest, error: HttpError) -> HttpResponse:
    """Ninja turns whatever goes wrong while it reads a JSON body into this one error."""
    if isinstance(error.__cause__, RequestDataTooBig):
        return api.on_exception(request, error.__cause__)
    return _answer(400, "The body is not valid JSON.")
