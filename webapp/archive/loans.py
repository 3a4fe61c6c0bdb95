"""When work from the archive may be shown in another assignment's report, and when that ends."""

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from webapp.accounts.models import User
from webapp.archive import signals
from webapp.archive.models import Release
from webapp.courses.models import Assignment, Course, Loan, Membership
from webapp.review.models import Case


def open_to(assignment: Assignment) -> Q:
    """Selects the submissions that every teacher of the assignment may see."""
    teachers = list(Membership.objects.filter(course=assignment.course_id).values_list("user", flat=True))
    taught = Membership.objects.filter(user__in=teachers).values("course").annotate(count=Count("pk"))
    courses = Course.objects.filter(pk__in=taught.filter(count=len(teachers)).values("course"), archive_absence=None)
    return (
        Q(assignment__course=assignment.course_id)
        | Q(assignment__course__in=courses)
        | Q(assignment__in=assignment.earlier.all())
        | Q(pk__in=assignment.releases.filter(state=Release.State.RELEASED).values("work"))
    )


def end_unwarranted(loans: QuerySet[Loan]) -> list[int]:
    """End the loans of work that the borrowing teachers may no longer see, and give the assignments that lost any.

    Work in a pair that somebody has decided on stays, as its evidence.
    """
    losers = []
    for assignment in Assignment.objects.filter(pk__in=loans.values("assignment")):
        decided = Case.objects.filter(assignment=assignment, version__gt=0)
        warranted = open_to(assignment) | Q(pk__in=decided.values("a")) | Q(pk__in=decided.values("b"))
        if assignment.loans.exclude(submission__in=assignment.borrowed.filter(warranted)).delete()[0]:
            losers.append(assignment.pk)
    return losers


@transaction.atomic
def review(user: User | None, loans: QuerySet[Loan]) -> None:
    """After a change in who may see what: end the loans that are no longer allowed, and withdraw their reports."""
    if losers := end_unwarranted(loans):
        signals.loans_ended.send(Loan, user=user, assignments=losers)
