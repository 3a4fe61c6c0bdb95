"""The site's own downloads, which check access and write the audit log themselves."""

from typing import TYPE_CHECKING, Any, Literal

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from ninja import Query, Router, Schema
from pydantic import Field

from webapp.api.errors import REFUSED
from webapp.api.shapes import PathId
from webapp.courses import access
from webapp.courses.downloads import original, original_table
from webapp.scans.exports import FORMATS, current_report, downloads

router = Router(tags=["Downloads"])

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[*dict(settings.LANGUAGES)]


class Options(Schema):
    names: Literal["shown", "hidden"] = "shown"
    language: Language = Field(settings.LANGUAGE_CODE, description="Of a PDF. JSON and CSV are always English.")


class CaseFileOptions(Options):
    copy_for: Literal["a", "b"] | None = Field(None, alias="copy", description="That student's copy.")


def _a_file(*content_types: str) -> dict[str, Any]:
    content: dict[str, Any] = {kind.partition(";")[0]: {} for kind in content_types}
    return {"response": REFUSED, "openapi_extra": {"responses": {200: {"description": "The file", "content": content}}}}


@router.get("/assignments/{id}/report.{format}", **_a_file(*FORMATS.values()))
def download_report(
    request: HttpRequest, id: PathId, format: Literal["json", "csv", "pdf"], options: Query[Options]
) -> HttpResponse:
    """The whole report. Its JSON is that of `plagcheck compare`."""
    return downloads.scan(request, current_report(access.get_assignment(request.user, id)).pk, format)


@router.get("/pairs/{a}/{b}/case-file.pdf", **_a_file(FORMATS["pdf"]))
def download_case_file(request: HttpRequest, a: PathId, b: PathId, options: Query[CaseFileOptions]) -> HttpResponse:
    """Both texts with the evidence and the decisions, for a hearing."""
    current_report(access.get_pair(request.user, a, b)[0])
    return downloads.case_file(request, a, b)


@router.get("/files/{id}", **_a_file("application/octet-stream"))
def download_file(request: HttpRequest, id: PathId) -> FileResponse:
    """One file as it was handed in."""
    return original(request, id)


@router.get("/tables/{id}/original", **_a_file("application/octet-stream"))
def download_table(request: HttpRequest, id: PathId) -> FileResponse:
    """An answer table as it was uploaded."""
    return original_table(request, id)
