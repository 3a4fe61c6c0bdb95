"""Searching checked work. The query is posted: it may be long, and must stay out of logs."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field, StringConstraints

from plagcheck.matching.settings import WEIGHTINGS
from webapp.accounts.roles import signed_in
from webapp.api.errors import REFUSED
from webapp.api.shapes import Input, Named, Page, PathId, Text
from webapp.courses import access
from webapp.courses.models import Assignment, Course
from webapp.scans import searching
from webapp.scans.exports import current_report
from webapp.scans.forms import LONGEST_QUERY

router = Router(tags=["Search"])


class Search(Input):
    query: Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_QUERY)]
    weighting: Literal[tuple(WEIGHTINGS)] | None = Field(None, description="Without one, as on the page.")  # type: ignore[valid-type]
    limit: int = Field(20, ge=1, le=100)


class Hit(Schema):
    submission: Named
    assignment: Named = Field(alias="submission.assignment")
    cosine: float
    exact: tuple[int, int] | None = Field(description="Where the submission's text has the query word for word.")
    snippet: str

    @staticmethod
    def resolve_snippet(hit: searching.Found) -> str:
        return hit.text[slice(*searching.snippet(hit.text, hit.spans))]


@router.post("/assignments/{id}/search", response={200: Page[Hit], **REFUSED})
def search_assignment(request: HttpRequest, id: PathId, body: Search) -> dict[str, Any]:
    """First the submissions that have the query word for word, and then the closest by cosine."""
    assignment = access.get_assignment(request.user, id)
    current_report(assignment)  # with none, an empty list would read as "nobody has this"
    return _found(request, assignment, body)


@router.post("/courses/{id}/search", response={200: Page[Hit], **REFUSED})
def search_course(request: HttpRequest, id: PathId, body: Search) -> dict[str, Any]:
    """The same, in each of its assignments that has a report."""
    return _found(request, access.get_course(request.user, id), body)


def _found(request: HttpRequest, scope: Assignment | Course, body: Search) -> dict[str, Any]:
    found, total = searching.search(signed_in(request), scope, body.query, body.weighting, body.limit)
    return {"count": total, "items": found}
