"""What the pages of a course show of its checks."""

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from plagcheck.checks.doubts import POSSIBLY_ONE
from webapp.courses.models import Assignment, Submission
from webapp.scans.hooks import ELSEWHERE
from webapp.scans.models import Pair, Result, Scan

NOT_COMPARED = Result.objects.filter(submission=OuterRef("pk"), scan__assignment=OuterRef("assignment")).exclude(
    status=Result.Status.COMPARED
)


def with_status(assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    scans = Scan.objects.filter(assignment=OuterRef("pk"))
    return assignments.annotate(
        state=Subquery(scans.order_by("-pk").values("state")[:1]),
        compared=Subquery(scans.current().values("compared_count")),
        flagged=Subquery(scans.current().values("flagged_count")),
        elsewhere=Exists(scans.current().filter(notices__icontains=ELSEWHERE)),
    )


def is_checking(assignment: Assignment) -> bool:
    return assignment.scans.filter(state=Scan.State.RUNNING).exists()


def not_compared() -> Q:
    return Q(Exists(NOT_COMPARED))


def with_problem(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    problem = Subquery(NOT_COMPARED.exclude(status=Result.Status.UNREAD).values("reason")[:1])
    return submissions.annotate(problem=problem)


def in_doubt(assignment: Assignment) -> QuerySet[Submission]:
    pairs = Pair.objects.filter(scan__assignment=assignment, apart=POSSIBLY_ONE)
    return assignment.submissions.filter(Q(pk__in=pairs.values("a")) | Q(pk__in=pairs.values("b")))
