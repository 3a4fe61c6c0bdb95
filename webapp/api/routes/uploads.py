from datetime import datetime
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import File, Form, Query, Router, Schema, Status, UploadedFile
from pydantic import Field, StringConstraints

from plagcheck.intake.results import Grouping
from webapp.accounts.roles import signed_in
from webapp.api.errors import REFUSED
from webapp.api.shapes import Id, Input, Name, Named, Page, Paging, PathId, Text
from webapp.courses import access, materials, models, uploads
from webapp.courses.errors import Refused
from webapp.courses.models import Kind

router = Router(tags=["Uploads"])


class LeftOut(Schema):
    path: str
    reason: str


class Upload(Schema):
    id: int
    assignment_id: int
    # Spelt out, since OpenAPI would take this enum and a file's for one: both are called State.
    state: Literal["receiving", "received", "asking", "unpacked"] = Field(description="A worker does the unpacking.")
    choices: list[str] = Field(description="When `asking`: the assignments in the download, of which to choose one.")
    size: int
    layout: str = Field(description="The learning platform that it was taken to come from.")
    added: int = Field(description="Files that were new.")
    repeated: int = Field(description="Files that were here already.")
    left_out: list[LeftOut] = Field(description="Files that are nobody's hand-in.")
    created_at: datetime

    @staticmethod
    def resolve_left_out(upload: models.Upload) -> list[dict[str, str]]:
        return [{"path": path, "reason": reason} for path, reason in upload.left_out]


class AboutFiles(Input):
    kind: Kind = Field(
        Kind.WORK,
        description="A template is set aside, and the class is compared with a source. A reference is an answer "
        "that shows what anybody might write.",
    )
    grouping: Grouping = Field("auto", description="Outside a platform's download: is a student a file, or a folder?")
    paths: list[Annotated[Text, StringConstraints(max_length=1000)]] = Field(
        [], description="One for each file, in order, to keep its folders: a file's own name loses them."
    )
    submission: Id | None = Field(None, description="Add the files to this one. Each replaces a file of its name.")
    replace: bool = Field(False, description="With `submission`: they replace all of its files.")


class NewText(Input):
    kind: Literal["template", "source", "reference"]
    text: Text
    name: Name | None = Field(None, description="Without one, it is called by its first words.")


class Choice(Input):
    choice: Text


@router.post("/assignments/{id}/uploads", response={202: Upload, **REFUSED})
def upload_files(
    request: HttpRequest, id: PathId, files: File[list[UploadedFile]], about: Form[AboutFiles]
) -> Status[models.Upload]:
    """Documents, ZIPs, a learning platform's download or an answer table. It starts a check.

    Once this has answered, the files are stored. Sending a file again adds nothing.
    """
    user = signed_in(request)
    assignment = access.get_assignment(user, id)
    # A misspelt `kind` would otherwise file a handout as a student's work.
    if unknown := {*request.POST, *request.FILES} - {"files", *AboutFiles.model_fields}:
        known = ", ".join(f"`{name}`" for name in AboutFiles.model_fields)
        raise Refused(f"Unknown field “{min(unknown)}”: send `files`, and any of {known}.")
    if about.replace and not about.submission:
        raise Refused("Say which `submission` the files are to `replace`.")
    candidates = assignment.submissions.filter(merged_into=None)
    whose = get_object_or_404(candidates, pk=about.submission) if about.submission else None
    paths = about.paths if any(about.paths) else [file.name or "" for file in files]
    if len(paths) != len(files):
        raise Refused("Send one path for each file, or none.")
    announced = [uploads.Announced(path, file.size or 0, about.kind) for path, file in zip(paths, files, strict=True)]
    upload = uploads.begin(assignment, user, announced, about.grouping, submission=whose, replaces=about.replace)
    uploads.send(upload, user, files)
    return Status(202, access.get_upload(user, upload.pk))


@router.post("/assignments/{id}/texts", response={201: Named, **REFUSED})
def add_text(request: HttpRequest, id: PathId, body: NewText) -> Status[models.Submission]:
    """A template, a source or a reference answer without a file. It starts a check if there is any work."""
    assignment = access.get_assignment(request.user, id)
    return Status(201, materials.add_text(assignment, signed_in(request), body.kind, body.name or "", body.text))


@router.get("/assignments/{id}/uploads", response={200: Page[Upload], **REFUSED})
def list_uploads(request: HttpRequest, id: PathId, paging: Query[Paging]) -> dict[str, Any]:
    return paging.page(access.get_assignment(request.user, id).uploads.defer("manifest").order_by("pk"))


@router.get("/uploads/{id}", response={200: Upload, **REFUSED})
def get_upload(request: HttpRequest, id: PathId) -> models.Upload:
    return access.get_upload(request.user, id)


@router.post("/uploads/{id}/choice", response={202: Upload, **REFUSED})
def choose_assignment(request: HttpRequest, id: PathId, body: Choice) -> Status[models.Upload]:
    """Say which of the assignments in a download is meant. It starts a check."""
    uploads.choose(access.get_upload(request.user, id), signed_in(request), body.choice)
    return Status(202, access.get_upload(request.user, id))


@router.delete("/uploads/{id}", response={204: None, **REFUSED})
def discard_upload(request: HttpRequest, id: PathId) -> Status[None]:
    """Only until it is unpacked."""
    uploads.discard(access.get_upload(request.user, id))
    if models.Upload.objects.filter(pk=id).exists():
        raise Refused("This upload is unpacked already. Delete its submissions instead.")
    return Status(204, None)
