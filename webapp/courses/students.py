"""What a teacher can correct about who is who."""

from collections import Counter
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from plagcheck.checks.identity import Who
from plagcheck.checks.matching_up import better_name
from webapp.accounts.models import User
from webapp.audit import log as audit
from webapp.courses import access, roster, signals
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Person, Student, Submission


@transaction.atomic
def link(user: User, students: Sequence[Student]) -> Student:
    """Say that these are one person. Returns the first as they now are."""
    if len(students) < 2:
        raise Refused(gettext("Tick at least two students who are the same person."))
    audit.record(user, audit.Action.EDIT, *students, changed="linked")
    kept = unite(students)
    work = _work_of(kept.person_id)
    roster.Apart.objects.filter(from_submission__in=work, to_submission__in=work).delete()
    _check_where_they_meet(user, list(work))
    return kept


def unite(students: Sequence[Student]) -> Student:
    """Within a course they become one student, under a person's name; across courses, one person."""
    kept: dict[int, Student] = {}
    whos = roster.whos_of_students(Student.objects.filter(pk__in=[student.pk for student in students]))
    for student in sorted(set(students), key=lambda student: student.pk):
        first = kept.setdefault(student.course_id, student)
        same_person(min(each.person_id for each in students), student.person_id)
        if first is not student:
            work = list(student.submissions.all())
            first.submissions.add(*work)
            signals.author_replaced.send(Student, old=student, new=first, submissions=work)
            first.name = better_name(*(whos[s.pk] if whos[s.pk].names else Who((s.name,)) for s in (first, student)))
            first.learn(student.as_found.ids)
            first.save(update_fields=["name", *roster.ID_FIELDS])
            Student.objects.filter(pk=student.pk).delete()
    return Student.objects.get(pk=kept[students[0].course_id].pk)


def same_person(kept: int, other: int) -> None:
    if kept != other and Person.objects.filter(pk=kept).exists():
        Student.objects.filter(person=other).update(person=kept)
        Person.objects.filter(pk=other).delete()


@transaction.atomic
def unlink(user: User, student: Student, submission: Submission) -> Student:
    """Say that a submission is by somebody else, who becomes a student of their own."""
    submissions = list(student.submissions.all())
    if submission not in submissions or len(submissions) < 2:
        raise Refused(gettext("There is nothing to unlink it from."))
    other = Student.objects.create(course_id=student.course_id, name=submission.name)
    submission.students.remove(student)
    submission.students.add(other)
    signals.author_replaced.send(Student, old=student, new=other, submissions=[submission])
    rest = list(_work_of(student.person_id))
    submission.not_same_as.add(*rest)
    audit.record(user, audit.Action.EDIT, student, submission, changed="unlinked")
    _check_where_they_meet(user, [submission, *rest])
    return other


@transaction.atomic
def unlink_course(user: User, student: Student, namesake: Student) -> None:
    """Say that a student of another course is somebody else."""
    work = list(_work_of(student.person_id))
    namesake.person = Person.objects.create()
    namesake.save(update_fields=["person"])
    rest = list(_work_of(student.person_id))
    for submission in namesake.submissions.all():
        submission.not_same_as.add(*rest)
    audit.record(user, audit.Action.EDIT, student, namesake, changed="unlinked")
    _check_where_they_meet(user, work)


@transaction.atomic
def rename(user: User, student: Student, name: str) -> None:
    """In every course of the user's, and on the work that was called after them."""
    for each in in_courses_of(user, student):
        each.submissions.filter(name=each.name).update(name=name)
        each.name = name
        each.save(update_fields=["name"])
        audit.record(user, audit.Action.EDIT, each, changed="name")


def in_courses_of(user: User, student: Student) -> QuerySet[Student]:
    """The same person, wherever the user may see them."""
    return Student.objects.filter(person=student.person_id, course__in=access.courses(user)).select_related("course")


def linkable(user: User, student: Student) -> QuerySet[Student]:
    """Classmates, and the students of the user's courses whose work is compared with this one's."""
    own = student.course.assignments.all()
    met = Assignment.objects.filter(Q(later__in=own) | Q(earlier__in=own) | Q(pk__in=own)).values("course")
    return Student.objects.filter(course__in=access.courses(user).filter(pk__in=met)).exclude(person=student.person_id)


def enrol_anew(assignment: Assignment, kind: str, authors: Sequence[roster.Authored]) -> None:
    """Work out again who wrote these, now that they are called otherwise."""
    links = roster.Link.objects.filter(submission__in=[submission for submission, _, _ in authors])
    before = list(links.select_related("student", "submission"))
    links.delete()
    # Those who have no other work must not be recognised by what was wrong.
    assignment.course.students.filter(submissions=None).update(name="", email="", lms_id="", other_ids=[])
    roster.enrol(assignment, kind, authors)
    now = {link.submission_id: link.student for link in links.select_related("student")}
    for link in before:
        if (new := now.get(link.submission_id, link.student)) != link.student:
            signals.author_replaced.send(Student, old=link.student, new=new, submissions=[link.submission])
    prune(assignment.course_id)


def _work_of(person: int) -> QuerySet[Submission]:
    return Submission.objects.filter(students__person=person).distinct()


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
