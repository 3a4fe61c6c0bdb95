"""What a report shows of the work of the apps above it."""

from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet, Value
from django.http import HttpRequest

from plagcheck.reports.records import StudentRecord
from webapp.accounts.models import User
from webapp.courses.models import Assignment, Submission
from webapp.hooks import Hook
from webapp.scans.models import Pair
from webapp.scans.rulings import Decision

if TYPE_CHECKING:
    from webapp.scans.pipeline.inputs import Inputs

ELSEWHERE = "archive.hidden_matches"  # the code of the notice that counts matches in other courses, which are no pairs


@Hook
def with_decision(pairs: QuerySet[Pair]) -> QuerySet[Any]:
    """Give each pair its `decision`."""
    return pairs.annotate(decision=Value(Decision.OPEN.value))  # type: ignore[no-redef]


@Hook
def decisions(assignment_id: int) -> dict[frozenset[int], str]:
    """Those that are not open, by their two submissions. For thousands of pairs it is faster than `with_decision`."""
    return {}


@Hook
def outcomes(assignment_id: int) -> dict[frozenset[int], str]:
    """Of the closed referrals, by their two submissions."""
    return {}


@Hook
def ruling(assignment: Assignment, a: Submission, b: Submission, copy_for: Submission | None) -> tuple[str, str]:
    """The decision on any two submissions, and its outcome: the pair's, or that of the author of `copy_for`."""
    return Decision.OPEN, ""


@Hook
def student_records(
    assignment: Assignment, a: Submission, b: Submission, copy_for: Submission | None, hide_names: bool
) -> list[StudentRecord]:
    """What a referral came to for each of its students, or only for the author of `copy_for`."""
    return []


@Hook
def history(
    assignment: Assignment, a: Submission, b: Submission, copy_for: Submission | None, hide_names: bool
) -> list[tuple[datetime, User | None, str, str]]:
    """When, by whom, what and with which note, for all that was decided about two submissions; oldest first."""
    return []


@Hook
def decision_panel(request: HttpRequest, assignment: Assignment, a: Submission, b: Submission) -> str:
    """Markup for the side of a pair's page."""
    return ""


@Hook
def report_notice(assignment: Assignment) -> str:
    """Markup for the top of a report."""
    return ""


@Hook
def search_archive(given: "Inputs") -> bool:
    """Search the institution's archive for a class. True if that has changed the assignment's sources."""
    return False


@Hook
def archive_notices(assignment: Assignment) -> list[str]:
    """What a report must say of that search."""
    return []


@Hook
def archive_panel(request: HttpRequest, assignment: Assignment, submission: Submission | None) -> str:
    """Markup for the matches of a class, or of one submission, with work that its teachers cannot see."""
    return ""
