"""How the API shows a case: its decision, its students' records and its history."""

from collections.abc import Sequence
from datetime import date, datetime

from ninja import Schema
from pydantic import Field

from webapp.accounts.models import User
from webapp.api.shapes import Named
from webapp.review import records
from webapp.review.models import Case, CaseEvent
from webapp.scans.rulings import Decision, Outcome


class Staff(Named):
    @staticmethod
    def resolve_name(user: User) -> str:
        return str(user)


class StudentRecord(Schema):
    student: Named
    submission_id: int | None = Field(description="Null once their work has been split off from the pair.")
    outcome: Outcome | None
    for_the_pair: bool = Field(alias="record.for_the_pair", description="The outcome does not say who did what.")
    sanction: str = Field(alias="record.sanction")
    hearing_on: date | None = Field(alias="record.hearing_on")

    @staticmethod
    def resolve_submission_id(party: records.Party) -> int | None:
        return party.submission.pk if party.submission else None

    @staticmethod
    def resolve_outcome(party: records.Party) -> str | None:
        return party.record.outcome or None


class StudentRecordWithResponse(StudentRecord):
    response: str = Field(alias="record.response")


class Ruling(Schema):
    version: int = Field(description="Counts people's changes. Send it back with your own.")
    decision: Decision
    outcome: Outcome | None = Field(description="The most serious of its students', once each has one.")
    students: Sequence[StudentRecord] = Field(description="Empty unless the pair has been referred.")
    assignee: Staff | None
    grew: bool = Field(description="A later check found much more than there was when it was decided.")

    @staticmethod
    def resolve_outcome(case: Case) -> str | None:
        return case.outcome or None

    @staticmethod
    def resolve_students(case: Case) -> list[records.Party]:
        return records.parties(case)


class Event(Schema):
    at: datetime
    actor: Staff | None
    student_id: int | None = Field(description="Whose record it changed, if anybody's.")
    summary: str
    note: str


class RulingWithHistory(Ruling):
    students: Sequence[StudentRecordWithResponse]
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


class Occasion(Schema):
    case: Queued | None = Field(description="Null once the other side has been deleted. The record stays.")
    assignment: Named = Field(alias="party.record.assignment")
    record: StudentRecordWithResponse = Field(alias="party")
