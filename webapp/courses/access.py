"""Who may see what. Every page, download and API call fetches through here; what is not yours is not found."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from webapp.accounts.models import User
from webapp.courses import hooks
from webapp.courses.models import Assignment, Course, Document, Student, Submission, Table, Upload

Visitor = User | AnonymousUser


def courses(user: Visitor) -> QuerySet[Course]:
    if not isinstance(user, User) or not user.is_active:
        return Course.objects.none()
    if user.role == "admin":
        return Course.objects.all()
    return Course.objects.filter(memberships__user=user)


def assignments(user: Visitor) -> QuerySet[Assignment]:
    return Assignment.objects.filter(course__in=courses(user)).select_related("course")


def submissions(user: Visitor) -> QuerySet[Submission]:
    return Submission.objects.filter(assignment__course__in=courses(user)).select_related("assignment__course")


def emails(user: Visitor) -> Q:
    """Selects the emails about the person's assignments."""
    return Q(assignment__course__in=courses(user))


def get_course(user: Visitor, pk: int) -> Course:
    return get_object_or_404(courses(user), pk=pk)


def get_assignment(user: Visitor, pk: int) -> Assignment:
    return get_object_or_404(assignments(user), pk=pk)


def get_submission(user: Visitor, pk: int) -> Submission:
    return get_object_or_404(submissions(user), pk=pk)


def get_student(user: Visitor, pk: int) -> Student:
    return get_object_or_404(Student.objects.select_related("course"), course__in=courses(user), pk=pk)


def get_document(user: Visitor, pk: int) -> Document:
    documents = Document.objects.select_related("submission__assignment__course")
    return get_object_or_404(documents, submission__assignment__course__in=courses(user), pk=pk)


def get_upload(user: Visitor, pk: int) -> Upload:
    return get_object_or_404(Upload.objects.select_related("assignment"), assignment__course__in=courses(user), pk=pk)


def get_table(user: Visitor, pk: int) -> Table:
    return get_object_or_404(Table.objects.select_related("assignment"), assignment__course__in=courses(user), pk=pk)


def teaches(user: Visitor, assignment: Assignment) -> bool:
    """Whether the user has the whole assignment, and not only a pair of it from the review queue."""
    return courses(user).filter(pk=assignment.course_id).exists()


def get_pair(user: Visitor, a: int, b: int) -> tuple[Assignment, Submission, Submission]:
    """Two texts that a check sets side by side, and that check's assignment: for its teachers, or from the queue."""
    found = Submission.objects.select_related("assignment__course").filter(Q(pk=a) | Q(pk=b)).in_bulk()
    if len(found) == 2 and isinstance(user, User):
        first, second = found[a], found[b]
        for own, other in ((first.assignment, second), (second.assignment, first)):
            checked_together = (
                own == other.assignment
                or own.earlier.filter(pk=other.assignment_id).exists()
                or own.loans.filter(submission=other).exists()
            )
            if (checked_together and teaches(user, own)) or hooks.may_review(user, own, first, second):
                return own, first, second
    raise Http404


def get_taught_pair(user: Visitor, a: int, b: int) -> tuple[Assignment, Submission, Submission]:
    """As `get_pair`, for what changes the assignment: a reviewer who does not teach it is refused."""
    assignment, first, second = get_pair(user, a, b)
    if not teaches(user, assignment):
        raise Http404
    return assignment, first, second
