"""Files as they were handed in, for the site and the API alike."""

from pathlib import PurePosixPath

from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404, HttpRequest

from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.hiding import shown_file_name


def original(request: HttpRequest, pk: int) -> FileResponse:
    document = access.get_document(request.user, pk)
    response = attachment(document.file, shown_file_name(request, document))
    audit.record(signed_in(request), audit.Action.EXPORT, document.submission, format="original")
    return response


def original_table(request: HttpRequest, pk: int) -> FileResponse:
    table = access.get_table(request.user, pk)
    response = attachment(table.file, PurePosixPath(table.path).name)
    audit.record(signed_in(request), audit.Action.EXPORT, table.assignment, format="answer table")
    return response


def attachment(file: FieldFile, name: str) -> FileResponse:
    """Never shown in the browser, where a student's HTML or SVG would run as one of our own pages."""
    try:
        content = file.storage.open(file.name or "") if file else None
    except FileNotFoundError:
        content = None
    if content is None:
        raise Http404
    return FileResponse(content, as_attachment=True, filename=name or "file", content_type="application/octet-stream")
