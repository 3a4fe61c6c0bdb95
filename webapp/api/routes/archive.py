"""Matches with work in courses that the caller cannot see."""

from typing import Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Schema, Status
from pydantic import Field

from webapp.accounts.roles import signed_in
from webapp.api.errors import REFUSED
from webapp.api.shapes import Page, Paging, PathId
from webapp.archive import releases
from webapp.audit import log as audit
from webapp.courses import access

router = Router(tags=["Archive"])


class ArchiveMatch(Schema):
    id: int
    submission: int = Field(alias="submission_id")
    month: str = Field(description="When the other work was uploaded, as 2026-03. Nothing else of it is told.")
    apart: str = Field(description="Empty when it is worth a look, or else what explains it, as in a pair.")
    score: float
    share: float = Field(description="Of the submission's own text.")
    passages: list[tuple[int, int]] = Field(description="The start and end of each, in the submission's own text.")
    request: Literal["asked", "declined", "released"] | None = Field(alias="state")

    @staticmethod
    def resolve_month(match: Any) -> str:
        return f"{match.handed_in:%Y-%m}"

    @staticmethod
    def resolve_passages(match: Any) -> list[tuple[int, int]]:
        return [(start, end) for start, end, _ in match.passages]


@router.get("/assignments/{id}/archive-matches", response={200: Page[ArchiveMatch], **REFUSED})
def list_archive_matches(request: HttpRequest, id: PathId, paging: Query[Paging]) -> dict[str, Any]:
    """Work that is similar to work in a course which not all of this one's teachers can see. These are not pairs."""
    assignment = access.get_assignment(request.user, id)
    audit.record(signed_in(request), audit.Action.VIEW, assignment, page="archive matches")
    found = releases.matches(signed_in(request)).filter(submission__assignment=assignment)
    return paging.page(releases.described(found).order_by("apart", "-score", "pk"))


@router.post("/archive-matches/{id}/request", response={204: None, **REFUSED})
def ask_for_release(request: HttpRequest, id: PathId) -> Status[None]:
    """Ask to see the other work. Once it is released, the next check lists an ordinary pair instead of this match."""
    releases.ask(signed_in(request), get_object_or_404(releases.matches(signed_in(request)), pk=id))
    return Status(204, None)
