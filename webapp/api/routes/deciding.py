"""Deciding on pairs, and the reviewers' queue, outcomes and records."""

from datetime import date
from typing import Annotated, Any, Literal

from django.db import transaction
from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import Field, StringConstraints

from webapp.accounts.roles import reviewer_required, signed_in
from webapp.api.errors import REFUSED
from webapp.api.rulings import Occasion, Queued, RulingWithHistory, Staff
from webapp.api.shapes import LARGEST_ID, Id, Input, Page, Paging, PathId, Text
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.errors import Refused
from webapp.review import cases, decisions, history, queue, recording, records
from webapp.review.forms import LONGEST_NOTE, ActionForm
from webapp.review.models import FIRST_HEARING, LAST_HEARING, LONGEST_RESPONSE, LONGEST_SANCTION, Case
from webapp.scans.rulings import Decision, Outcome

router = Router(tags=["Decisions"])

MOST_TOGETHER = 10_000
Note = Annotated[Text, StringConstraints(max_length=LONGEST_NOTE)]
SeenVersion = Annotated[int, Field(ge=0, le=LARGEST_ID, description="The pair's `review.version` as you last saw it.")]


class Change(Input):
    version: SeenVersion
    note: Note = ""


class NewDecision(Change):
    decision: Decision


class NewOutcome(Change):
    outcome: Outcome | None = Field(description="Null reopens the referral.")


class NewRecord(Input):
    """A field that is left out keeps its value."""

    student: Id
    outcome: Outcome | None = None
    sanction: Annotated[Text, StringConstraints(strip_whitespace=True, max_length=LONGEST_SANCTION)] = ""
    hearing_on: Annotated[date, Field(ge=FIRST_HEARING, le=LAST_HEARING)] | None = None
    response: Annotated[Text, StringConstraints(strip_whitespace=True, max_length=LONGEST_RESPONSE)] = ""

    def changes(self) -> dict[str, Any]:
        given = self.model_dump(exclude_unset=True, exclude={"student"})
        return given | ({"outcome": self.outcome.value if self.outcome else ""} if "outcome" in given else {})


class NewRecords(Change):
    students: list[NewRecord] = Field(min_length=1, max_length=MOST_TOGETHER)


class NewAssignee(Change):
    reviewer: Id | None = Field(description="Null for nobody.")


class SeenPair(Input):
    a: Id
    b: Id
    version: SeenVersion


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
    return filters.page(
        found.select_related("a", "b", "assignment__course", "assignee").prefetch_related(*records.RELATED)
    )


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
    """For reviewers: give every student of a referral the same outcome, for the pair as a whole."""
    return _act(request, a, b, f"outcome:{body.outcome or ''}", body)


@router.post("/pairs/{a}/{b}/records", response={200: RulingWithHistory, **REFUSED})
@reviewer_required
def record_students(request: HttpRequest, a: PathId, b: PathId, body: NewRecords) -> Any:
    """For reviewers: each student's own outcome, sanction, hearing date and response."""
    user = signed_in(request)
    pair = access.get_pair(user, a, b)
    changes = {each.student: each.changes() for each in body.students}
    if len(changes) < len(body.students):
        raise Refused("A student is given twice. Nothing was saved.")
    with transaction.atomic():
        recording.record(user, decisions.seen_pair(*pair, body.version), changes, body.note)
    return cases.find(*pair)


@router.get("/students/{id}/history", response={200: Page[Occasion], **REFUSED})
@reviewer_required
def list_history(request: HttpRequest, id: PathId, paging: Query[Paging]) -> Any:
    """For reviewers: the cases of this student in all courses, newest first."""
    student = history.get_student(id)
    audit.record_visit(signed_in(request), student, "history")
    return paging.page(history.of(student.person_id))


@transaction.atomic
def _act(request: HttpRequest, a: int, b: int, action: str, change: Change) -> Case | None:
    user = signed_in(request)
    pair = access.get_pair(user, a, b)
    ActionForm({"action": action, "note": change.note}).apply(user, decisions.seen_pair(*pair, change.version))
    return cases.find(*pair)
