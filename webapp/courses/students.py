"""What a teacher can correct about who is who."""

from collections import Counter
from collections.abc import Sequence

from django.db import transaction

from webapp.accounts.models import User
from webapp.audit import log as audit
from webapp.courses import signals
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Person, Student, Submission


@transaction.atomic
def link(user: User, students: Sequence[Student]) -> Student:
    """Make one student of several who are the same person."""
    if len(students) < 2:
        raise Refused("Tick at least two students who are the same person.")
    kept, *others = sorted(students, key=lambda student: student.pk)
    audit.record(user, audit.Action.EDIT, kept, *others, changed="linked")
    for other in others:
        kept.submissions.add(*other.submissions.all())
        kept.email, kept.lms_id = kept.email or other.email, kept.lms_id or other.lms_id
        Student.objects.filter(person=other.person_id).update(person=kept.person_id)
        other.delete()
    kept.save()
    _check_where_they_meet(user, list(kept.submissions.all()))
    return kept


@transaction.atomic
def unlink(user: User, student: Student, submission: Submission) -> Student:
    """Say that a submission is by somebody else, who becomes a student of their own."""
    submissions = list(student.submissions.all())
    if submission not in submissions or len(submissions) < 2:
        raise Refused("There is nothing to unlink it from.")
    other = Student.objects.create(course_id=student.course_id, name=submission.name)
    submission.students.remove(student)
    submission.students.add(other)
    audit.record(user, audit.Action.EDIT, student, submission, changed="unlinked")
    _check_where_they_meet(user, submissions)
    return other


def _check_where_they_meet(user: User, submissions: Sequence[Submission]) -> None:
    """Who wrote what changes only those reports that compare two of these submissions."""
    count = Counter(submission.assignment_id for submission in submissions)
    for assignment in Assignment.objects.filter(pk__in=count).prefetch_related("earlier"):
        if count[assignment.pk] + sum(count[earlier.pk] for earlier in assignment.earlier.all()) > 1:
            signals.outdated.send(Assignment, assignment=assignment, user=user)


def prune(course_id: int) -> None:
    """A name is kept only as long as some work of theirs is."""
    Student.objects.filter(course=course_id, submissions=None).delete()
    Person.objects.filter(students=None).delete()
