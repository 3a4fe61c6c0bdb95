"""Submissions that read as if from one outside origin. They are not flagged, and in no queue until referred."""

from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Schema, Status
from pydantic import Field

from plagcheck.matching.results import CommonText
from webapp.accounts.roles import signed_in
from webapp.api.errors import REFUSED
from webapp.api.routes.deciding import Note
from webapp.api.shapes import Ids, Input, Named, Page, Paging, PathId
from webapp.audit import log as audit
from webapp.courses import access
from webapp.review import decisions
from webapp.review.alike import refer_members
from webapp.scans import alike
from webapp.scans.exports import current_report

router = Router(tags=["Pairs and groups"])


class AlikeGroup(Schema):
    members: list[Named]
    phrases: list[CommonText] = Field(description="Those that most of them use.")


class Referral(Input):
    members: Ids = Field(description="Two or more of one alike group.")
    note: Note = ""


@router.get("/assignments/{id}/alike-groups", response={200: Page[AlikeGroup], **REFUSED})
def list_alike_groups(request: HttpRequest, id: PathId, paging: Query[Paging]) -> dict[str, Any]:
    """Submissions that read as if from one outside origin, such as a chatbot. Their pairs are not flagged."""
    assignment = access.get_assignment(request.user, id)
    page = paging.page(current_report(assignment).alike_groups())
    audit.record(signed_in(request), audit.Action.VIEW, assignment, page="report")
    groups = [
        {"members": assignment.submissions.filter(pk__in=group.members).order_by("pk"), "phrases": group.phrases}
        for group in page["items"]
    ]
    return page | {"items": groups}


@router.post("/assignments/{id}/alike-groups/referral", response={204: None, **REFUSED})
def refer_alike(request: HttpRequest, id: PathId, body: Referral) -> Status[None]:
    """Each enters the review queue beside the closest of the others."""
    scan = current_report(access.get_assignment(request.user, id))
    chosen = [pk for pk in alike.group_with(scan, body.members[0]) if pk in body.members]
    if set(chosen) != set(body.members):
        raise decisions.Conflict("These are not all in one alike group of the present report, so nobody was referred.")
    refer_members(signed_in(request), scan, chosen, body.note)
    return Status(204, None)
