from typing import Annotated, Any

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Schema, Status
from pydantic import Field, StringConstraints

from webapp.accounts.roles import signed_in
from webapp.api.errors import REFUSED
from webapp.api.shapes import Input, Name, Named, Page, Paging, PathId, Person, Text
from webapp.audit import log as audit
from webapp.courses import access, editing, models
from webapp.courses.listing import with_files
from webapp.courses.models import Document, Kind
from webapp.courses.searching import submissions_matching
from webapp.privacy import deletion
from webapp.scans import models as scans

router = Router(tags=["Submissions"])


class Student(Person):
    lms_id: str


class StoredFile(Named):
    path: str = Field(description="Where it lay in the upload.")
    size: int
    sha256: str
    state: Document.State
    reason: str = Field(description="Why it is unread, and what to do.")
    words: int
    superseded: bool = Field(description="A later attempt has replaced it.")
    included: bool = Field(description="Its text is part of the submission's.")


class Result(Schema):
    status: scans.Result.Status
    reason: str = Field(description="Why it was not compared, and what to do.")
    words: int
    notices: list[str]
    top_score: float
    share: float = Field(description="How much of it lies in the passages of its flagged pairs.")
    flagged_count: int
    group: int | None


class Submission(Named):
    assignment_id: int
    kind: Kind
    late: bool
    removed: bool = Field(description="Kept, but left out of checks.")
    offered: bool = Field(description="A file in a download that is no student's, and may be a template.")
    section: str = Field(description="Of the class, where the download tells.")
    students: list[Student]
    files: list[StoredFile]
    result: Result | None = Field(description="Null until a report has it.")

    @staticmethod
    def resolve_result(submission: Any) -> scans.Result | None:
        return next(iter(submission.own_results), None)


class SubmissionWithText(Submission):
    text: str = Field(description="What is compared, and what passages' offsets count into.")


class SubmissionChanges(Input):
    name: Name | None = None
    removed: bool | None = None


class SubmissionFilters(Paging):
    kind: Kind = Kind.WORK
    q: Annotated[Text, StringConstraints(strip_whitespace=True, max_length=200)] = Field(
        "", description="A name, an email, an id or a file's name, in any case, accents and order."
    )


@router.get("/assignments/{id}/submissions", response={200: Page[Submission], **REFUSED})
def list_submissions(request: HttpRequest, id: PathId, filters: Query[SubmissionFilters]) -> dict[str, Any]:
    """Who handed in what, and whether it was compared, by name. Templates and sources are submissions too."""
    assignment = access.get_assignment(request.user, id)
    audit.record(signed_in(request), audit.Action.VIEW, assignment, page="students")  # a notice can quote the text
    found = _in_full(assignment).filter(kind=filters.kind)
    if filters.q:
        found = found.filter(pk__in=submissions_matching(assignment.submissions.all(), filters.q))
    return filters.page(found)


@router.get("/submissions/{id}", response={200: SubmissionWithText, **REFUSED})
def get_submission(request: HttpRequest, id: PathId) -> models.Submission:
    submission = access.get_submission(request.user, id)
    audit.record(signed_in(request), audit.Action.VIEW, submission, page="submission")
    return get_object_or_404(_in_full(submission.assignment), pk=id)


@router.patch("/submissions/{id}", response={204: None, **REFUSED})
def change_submission(request: HttpRequest, id: PathId, body: SubmissionChanges) -> Status[None]:
    """Rename it, leave it out of checks, or put it back."""
    user = signed_in(request)
    submission = access.get_submission(user, id)
    with transaction.atomic():
        if body.name:
            editing.rename(user, submission, body.name)
        if body.removed is not None:
            editing.set_removed(user, [submission], body.removed)
    return Status(204, None)


@router.delete("/submissions/{id}", response={204: None, **REFUSED})
def delete_submission(request: HttpRequest, id: PathId) -> Status[None]:
    """For good. The report is withdrawn until a new check is done without it."""
    deletion.delete_submission(signed_in(request), access.get_submission(request.user, id))
    return Status(204, None)


def _in_full(assignment: models.Assignment) -> QuerySet[models.Submission]:
    # Work that is a source for a later assignment has a result there too.
    results = scans.Result.objects.filter(scan__assignment=assignment).defer("set_aside")
    return with_files(assignment.submissions.filter(merged_into=None)).prefetch_related(
        "students", Prefetch("results", results, to_attr="own_results")
    )
