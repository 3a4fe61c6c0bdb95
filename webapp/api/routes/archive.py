"""Matches with work in courses that the caller cannot see."""

from typing import Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status
from pydantic import Field

from webapp.accounts.roles import signed_in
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
