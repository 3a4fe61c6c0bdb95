"""Correcting who handed in what."""

from typing import Any, Literal, TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Schema, Status
from pydantic import Field

from webapp.accounts.roles import signed_in
from webapp.api.errors import REFUSED
from webapp.api.shapes import Ids, Input, Name, Named, Page, Paging, PathId
from webapp.audit import log as audit
from webapp.courses import access, editing, offers, settling
from webapp.courses.models import Submission
from webapp.scans.doubts import open_doubts
from webapp.scans.exports import current_report

router = Router(tags=["Who handed in what"])

Row = TypeVar("Row", bound=Model)


class Merge(Input):
    others: Ids = Field(description="Submissions of the same assignment and kind.")


class Split(Input):
    files: Ids = Field(description="Those that are somebody else's.")
    name: Name | None = Field(None, description="Without one, each file becomes a submission called after it.")


class FileChanges(Input):
    included: bool


class Doubt(Schema):
    known: Named
    new: Named = Field(description="Is this the work of whoever handed in `known`?")
    share: float = Field(description="Of `new`, how much is in `known` too.")
    in_class: bool = Field(description="False where `new` is a source or earlier work, which a yes only links.")


class Whose(Input):
    answer: Literal["no", "replace", "add"] = Field(
        description="`no`: two students. `replace`: one, and `new` is the later version. `add`: one, and both count."
    )


class OfferAnswer(Input):
    answer: Literal["template", "work", "neither"]


@router.post("/submissions/{id}/merge", response={200: Named, **REFUSED})
def merge_submissions(request: HttpRequest, id: PathId, body: Merge) -> Submission:
    """Move the others' files into this one, which takes the first name that is a person's. It starts a check."""
    kept = access.get_submission(request.user, id)
    others = _each_of(kept.assignment.submissions.all(), [pk for pk in body.others if pk != id])
    return editing.merge(signed_in(request), [kept, *others])


@router.post("/submissions/{id}/split", response={201: list[Named], **REFUSED})
def split_submission(request: HttpRequest, id: PathId, body: Split) -> Status[list[Submission]]:
    """Move files out of it, and get the new submissions. It starts a check."""
    submission = access.get_submission(request.user, id)
    files = _each_of(submission.documents.defer("text"), body.files)
    return Status(201, editing.split(signed_in(request), submission, files, body.name or ""))


@router.patch("/submissions/{id}/files/{file}", response={204: None, **REFUSED})
def change_file(request: HttpRequest, id: PathId, file: PathId, body: FileChanges) -> Status[None]:
    """Leave one file out of its submission's text, or count an earlier attempt after all."""
    document = get_object_or_404(access.get_submission(request.user, id).documents.defer("text"), pk=file)
    editing.set_included(signed_in(request), document, body.included)
    return Status(204, None)


@router.get("/assignments/{id}/doubts", response={200: Page[Doubt], **REFUSED})
def list_doubts(request: HttpRequest, id: PathId, paging: Query[Paging]) -> dict[str, Any]:
    """Pairs that may be one student's. They are not flagged until somebody answers that they are two students'."""
    assignment = access.get_assignment(request.user, id)
    doubts = open_doubts(current_report(assignment))
    audit.record(signed_in(request), audit.Action.VIEW, assignment, page="report")
    return paging.page(doubts)


@router.post("/submissions/{known}/whose/{new}", response={204: None, **REFUSED})
def answer_whose(request: HttpRequest, known: PathId, new: PathId, body: Whose) -> Status[None]:
    """Answer a doubt. It starts a check."""
    user = signed_in(request)
    assignment, *sides = access.get_taught_pair(user, known, new)
    settling.answer(user, assignment, sides[0], sides[1], body.answer)
    return Status(204, None)


@router.post("/submissions/{id}/offer", response={204: None, **REFUSED})
def answer_offer(request: HttpRequest, id: PathId, body: OfferAnswer) -> Status[None]:
    """Say what an `offered` file is. Until then it is listed among the templates, as `removed`."""
    offers.answer(signed_in(request), access.get_submission(request.user, id), body.answer)
    return Status(204, None)


def _each_of(rows: QuerySet[Row], ids: list[int]) -> list[Row]:
    """In that order. If one is missing nothing is done, since the caller would take it that all were dealt with."""
    found = rows.in_bulk(ids)
    if found.keys() != set(ids):
        raise Http404
    return [found[pk] for pk in dict.fromkeys(ids)]
