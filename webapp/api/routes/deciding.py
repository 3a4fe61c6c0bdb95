from datetime import datetime
from typing import Annotated, Any, Literal

from django.db import transaction
from django.http import HttpRequest
from ninja import Query, Router, Schema, Status
from pydantic import Field, StringConstraints

from webapp.accounts.models import User
from webapp.accounts.roles import reviewer_required, signed_in
from webapp.api.errors import REFUSED
from webapp.api.shapes import LARGEST_ID, Id, Input, Named, Page, Paging, PathId, Text
from webapp.courses import access
from webapp.review import cases, decisions, queue
from webapp.review.forms import LONGEST_NOTE, ActionForm
from webapp.review.models import Case, CaseEvent
from webapp.scans.rulings import Decision, Outcome

router = Router(tags=["Decisions"])

MOST_TOGETHER = 10_000
Note = Annotated[Text, StringConstraints(max_length=LONGEST_NOTE)]
Version = Annotated[int, Field(ge=0, le=LARGEST_ID, description="The pair's `review.version` as you last saw it.")]


class Staff(Named):
    @staticmethod
    def resolve_name(user: User) -> str:
        return str(user)


class Ruling(Schema):
    version: int = Field(description="Counts people's changes. Send it back with your own.")
    decision: Decision
    outcome: Outcome | None
    assignee: Staff | None
    grew: bool = Field(description="A later check found much more than there was when it was decided.")

    @staticmethod
    def resolve_outcome(case: Case) -> str | None:
        return case.outcome or None


class Event(Schema):
    at: datetime
    actor: Staff | None
    summary: str
    note: str


class RulingWithHistory(Ruling):
    history: list[Event]

    @staticmethod
    def resolve_history(case: Case) -> list[CaseEvent]:
        return list(case.history.select_related("actor")) if case.pk else []


class Queued(Schema):
    a: Named
    b: Named
    assignment: Named
    course: Named
    flagged: bool
    score: float
    review: Ruling

    @staticmethod
    def resolve_course(case: Case) -> object:
        return case.assignment.course

    @staticmethod
    def resolve_review(case: Case) -> Case:
        return case


class Change(Input):
    version: Version
    note: Note = ""


class NewDecision(Change):
    decision: Decision


class NewOutcome(Change):
    outcome: Outcome | None = Field(description="Null reopens the referral.")


class NewAssignee(Change):
    reviewer: Id | None = Field(description="Null for nobody.")


class SeenPair(Input):
    a: Id
    b: Id
    version: Version


class JointDecision(Input):
    pairs: list[SeenPair] = Field(min_length=1, max_length=MOST_TOGETHER)
    decision: Decision
    note: Note = ""


class QueueFilters(Paging):
    status: Literal[tuple(queue.STATUSES)] = Field("", description="Empty: all that is still to do.")  # type: ignore[valid-type]
    course: Id | None = None
    assignee: Id | None = None


@router.post("/pairs/{a}/{b}/decision", response={200: RulingWithHistory, **REFUSED})
def decide_pair(request: HttpRequest, a: PathId, b: PathId, body: NewDecision) -> Case | None:
    """If somebody has changed the pair since that version, the answer is 409 and nothing is saved."""
    return _act(request, a, b, f"decide:{body.decision}", body)


@router.post("/assignments/{id}/decisions", response={204: None, **REFUSED})
def decide_pairs(request: HttpRequest, id: PathId, body: JointDecision) -> Status[None]:
    """One decision for several flagged pairs, such as a group's: all of them, or with 409 none."""
    rows = access.get_assignment(request.user, id).cases.values_list("a", "b", "pk")
    keys = {frozenset(sides): key for *sides, key in rows}
    # 0 is no case's id, so a pair that has left the report is a conflict like any other.
    seen = {keys.get(frozenset((pair.a, pair.b)), 0): pair.version for pair in body.pairs}
    ActionForm({"action": f"decide:{body.decision}", "note": body.note}).apply(signed_in(request), seen)
    return Status(204, None)


@router.get("/queue", response={200: Page[Queued], **REFUSED})
@reviewer_required
def list_queue(request: HttpRequest, filters: Query[QueueFilters]) -> Any:
    """For reviewers: the flagged and referred pairs of all courses, referrals first."""
    found = queue.select(queue.Filters(filters.status, filters.course, filters.assignee))
    return filters.page(found.select_related("a", "b", "assignment__course", "assignee"))


@router.get("/reviewers", response={200: Page[Staff], **REFUSED})
@reviewer_required
def list_reviewers(request: HttpRequest, paging: Query[Paging]) -> Any:
    """For reviewers: those to whom a pair can be assigned."""
    return paging.page(queue.reviewers().order_by("pk"))


@router.post("/pairs/{a}/{b}/assignee", response={200: RulingWithHistory, **REFUSED})
@reviewer_required
def assign_pair(request: HttpRequest, a: PathId, b: PathId, body: NewAssignee) -> Any:
    """For reviewers."""
    return _act(request, a, b, f"assign:{body.reviewer or ''}", body)


@router.post("/pairs/{a}/{b}/outcome", response={200: RulingWithHistory, **REFUSED})
@reviewer_required
def close_referral(request: HttpRequest, a: PathId, b: PathId, body: NewOutcome) -> Any:
    """For reviewers: record how a referral ended."""
    return _act(request, a, b, f"outcome:{body.outcome or ''}", body)


@transaction.atomic
def _act(request: HttpRequest, a: int, b: int, action: str, change: Change) -> Case | None:
    user = signed_in(request)
    pair = access.get_pair(user, a, b)
    ActionForm({"action": action, "note": change.note}).apply(user, decisions.seen_pair(*pair, change.version))
    return cases.find(*pair)
