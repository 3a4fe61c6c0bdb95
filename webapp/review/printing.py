"""What a case file says of a case. With `copy_for` it is for the author of that side, and has nobody else's record."""

from datetime import datetime

from plagcheck.reports.records import StudentRecord
from webapp.accounts.models import User
from webapp.courses.models import Assignment, Submission
from webapp.review import cases, records
from webapp.review.models import Case
from webapp.review.names import party_alias


def ruling(assignment: Assignment, a: Submission, b: Submission, copy_for: Submission | None) -> tuple[str, str]:
    case = cases.find_or_blank(assignment, a, b)
    if copy_for is None or all(party.record.for_the_pair for party in records.parties(case)):
        return case.decision, case.outcome
    return case.decision, records.outcome_of_pair(_shown(case, copy_for))


def student_records(
    assignment: Assignment, a: Submission, b: Submission, copy_for: Submission | None, hide_names: bool
) -> list[StudentRecord]:
    return [
        StudentRecord(
            party_alias(party) if hide_names else party.student.name,
            party.record.get_outcome_display() if copy_for else party.record.outcome_label,
            party.record.hearing_on,
            *(() if hide_names else (party.record.sanction, party.record.response)),
        )
        for party in _shown(cases.find_or_blank(assignment, a, b), copy_for)
        if party.record.pk
    ]


def history(
    assignment: Assignment, a: Submission, b: Submission, copy_for: Submission | None, hide_names: bool
) -> list[tuple[datetime, User | None, str, str]]:
    if not (case := cases.find(assignment, a, b)):
        return []
    names = {p.student.pk: party_alias(p) if hide_names else p.student.name for p in _shown(case, copy_for)}
    told = []
    for event in case.history.select_related("actor"):
        if event.student_id is None or event.student_id in names:
            whose = f" ({names[event.student_id]})" if event.student_id else ""
            told.append((event.at, event.actor, event.summary + whose, "" if hide_names else event.note))
    return told


def _shown(case: Case, copy_for: Submission | None) -> list[records.Party]:
    """One copy serves all the members of a group, so it has the record of none of them."""
    parties = records.parties(case)
    return [party for party in parties if party.submission == copy_for and not party.in_group] if copy_for else parties
