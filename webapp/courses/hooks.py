"""What the pages of a course need to know about checks and cases."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from webapp.accounts.models import User
from webapp.courses.models import Assignment, Submission
from webapp.hooks import Hook


@Hook
def may_review(user: User, assignment: Assignment, a: Submission, b: Submission) -> bool:
    """Whether somebody who does not teach the course may see these two texts."""
    return False


@Hook
def home_notice(request: HttpRequest) -> str:
    """Markup for the top of the home page."""
    return ""


@Hook
def is_checking(assignment: Assignment) -> bool:
    return False


@Hook
def with_status(assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    """Give each the `state` of its newest check, and its report's counts `compared` and `flagged`."""
    return assignments


@Hook
def in_doubt(assignment: Assignment) -> QuerySet[Submission]:
    """Those that its report takes for possibly one student's with another."""
    return Submission.objects.none()


@Hook
def not_compared() -> Q:
    """Selects the submissions that their assignment's report left out."""
    return Q(pk__in=[])


@Hook
def with_problem(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """Give each its `problem`: why it was read, and yet not compared."""
    return submissions
