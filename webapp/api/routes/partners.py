"""Who may work together. What partners may share is shown apart, and is not flagged."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Query, Router, Schema, Status
from pydantic import Field, StringConstraints

from webapp.accounts.roles import signed_in
from webapp.api.errors import REFUSED
from webapp.api.shapes import Input, Named, Page, Paging, PathId, Text
from webapp.courses import access
from webapp.courses.models import Assignment
from webapp.scans import teams

router = Router(tags=["Partners"])

Share = Literal["data", "everything"]
SHARE = "What they may have in common. `data` includes pictures."


class Team(Schema):
    number: int
    share: Share = Field(description=SHARE)
    members: list[Named]


class TeamList(Input):
    text: Annotated[Text, StringConstraints(max_length=teams.LONGEST_LIST)] = Field(
        description="A line for each team, or for each student with the name of their team. Use names or emails."
    )
    share: Share = Field("data", description=SHARE)


class Declared(Schema):
    teams: list[Team] = Field(description="All that the assignment now has.")
    unknown: list[str] = Field(description="Names that fit nobody, or several students, and so were passed over.")


@router.get("/assignments/{id}/partners", response={200: Page[Team], **REFUSED})
def list_partners(request: HttpRequest, id: PathId, paging: Query[Paging]) -> dict[str, Any]:
    return paging.page(_teams(access.get_assignment(request.user, id)))


@router.post("/assignments/{id}/partners", response={200: Declared, **REFUSED})
def declare_partners(request: HttpRequest, id: PathId, body: TeamList) -> dict[str, Any]:
    """Add teams, whose members leave any that they were in. It starts a check."""
    assignment = access.get_assignment(request.user, id)
    unknown = teams.declare(assignment, signed_in(request), body.text, share_all=body.share != "data")
    return {"teams": _teams(assignment), "unknown": unknown}


@router.delete("/assignments/{id}/partners", response={204: None, **REFUSED})
def dissolve_teams(request: HttpRequest, id: PathId) -> Status[None]:
    """All of them."""
    teams.dissolve(access.get_assignment(request.user, id), signed_in(request), None)
    return Status(204, None)


@router.delete("/assignments/{id}/partners/{number}", response={204: None, **REFUSED})
def dissolve_team(request: HttpRequest, id: PathId, number: PathId) -> Status[None]:
    teams.dissolve(access.get_assignment(request.user, id), signed_in(request), number)
    return Status(204, None)


def _teams(assignment: Assignment) -> list[dict[str, Any]]:
    return [
        {"number": members[0].team, "share": "everything" if members[0].team_shares_all else "data", "members": members}
        for members in teams.teams_of(assignment)
    ]
