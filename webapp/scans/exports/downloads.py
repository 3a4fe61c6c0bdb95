"""Exports as responses, for the site and the API alike. Each checks access, and writes the audit log."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache

from plagcheck.messages import code_of
from plagcheck.reports.pdf.typeset import NotTypeset
from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.hiding import names_hidden
from webapp.courses.models import Assignment, Submission
from webapp.languages import in_english, offered
from webapp.scans.exports import FORMATS, Export, NoReport, export_scan, printing
from webapp.scans.models import Scan


def _download(view: Callable[..., Export]) -> Callable[..., HttpResponse]:
    """Answer with the view's export as an attachment, or with why it could not be made."""

    @never_cache
    @wraps(view)
    def respond(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            export = view(request, *args, **kwargs)
        except NoReport:
            raise Http404 from None
        except (printing.Busy, NotTypeset) as refusal:
            return _refuse(request, refusal)
        headers = {"Content-Disposition": content_disposition_header(True, export.filename)}
        return HttpResponse(export.content, content_type=export.content_type, headers=headers)

    return respond


@_download
def scan(request: HttpRequest, pk: int, format: str) -> Export:
    found = get_object_or_404(Scan, pk=pk, assignment__in=access.assignments(request.user))
    if format not in FORMATS:
        raise Http404
    if format == "pdf":
        export = _pdf(request, found.assignment)
    else:
        with in_english():  # programs read these
            export = export_scan(found, format, hide_names=_hidden(request))
    audit.record(signed_in(request), audit.Action.EXPORT, found, format=format)
    return export


@_download
def case_file(request: HttpRequest, a: int, b: int) -> Export:
    assignment, first, second = access.get_pair(request.user, a, b)
    try:
        # A mistyped side must not hand the whole file to somebody who asked for a student's copy.
        copy_for = {None: None, "a": first, "b": second}[request.GET.get("copy")]
    except KeyError:
        raise Http404 from None
    export = _pdf(request, assignment, first, second, copy_for=copy_for)
    kind = "student's copy" if copy_for else "case file"
    audit.record(signed_in(request), audit.Action.EXPORT, first, second, format=kind)
    return export


@_download
def matches(request: HttpRequest, pk: int) -> Export:
    submission = access.get_submission(request.user, pk)
    export = _pdf(request, submission.assignment, submission)
    audit.record(signed_in(request), audit.Action.EXPORT, submission, format="matches")
    return export


def _pdf(request: HttpRequest, assignment: Assignment, *pair: Submission, copy_for: Submission | None = None) -> Export:
    language = offered(request.GET.get("language") or get_language() or "")
    if not language:
        raise Http404
    return printing.pdf(request, assignment, *pair, hide_names=_hidden(request), copy_for=copy_for, language=language)


def _hidden(request: HttpRequest) -> bool:
    return names_hidden(request) or request.GET.get("names") == "hidden"


def _refuse(request: HttpRequest, refusal: Exception) -> HttpResponse:
    is_too_large = code_of(refusal.args[0]) in ("limits.pdf_too_slow", "limits.pdf_out_of_memory")
    status = 413 if is_too_large else 503
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse({"detail": str(refusal)}, status=status)
    else:
        response = render(request, "scans/no_pdf.html", {"reason": str(refusal)}, status=status)
    if not is_too_large:
        response["Retry-After"] = "60"
    return response
