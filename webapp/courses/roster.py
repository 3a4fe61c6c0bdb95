"""Which of a course's students the people in a download are."""

from collections.abc import Collection, Hashable, Sequence

from django.db.models import Q

from plagcheck.checks import identity
from plagcheck.intake.results import Person
from webapp.courses import models
from webapp.courses.models import Assignment, Document, Kind, Student, Submission
from webapp.courses.names import short

Link = Submission.students.through


def enrol(
    course_id: int, authors: Sequence[tuple[Submission, Sequence[Person]]], taken: Collection[Hashable] = ()
) -> None:
    """Link each submission to its people.

    `taken` are students whom a name alone must not match. Work without people gets a student of its own, since
    "Participant 7" or "essay" is not the same person from week to week.
    """
    roster = identity.Roster(
        Student.objects.filter(course=course_id),
        new=lambda name: Student(course_id=course_id, name=name),
        taken=lambda student: student.pk in taken,
    )
    anonymous = [submission for submission, people in authors if not people and submission.kind == Kind.WORK]
    links = [(submission, Student(course_id=course_id, name=submission.name)) for submission in anonymous]
    found = roster.enrol([list(map(_cleaned, people)) for _, people in authors])
    links += [(submission, student) for (submission, _), own in zip(authors, found, strict=True) for student in own]

    Student.objects.bulk_update([each for each in roster.learned if each.pk], ["email", "lms_id"], batch_size=200)
    _create(list({id(student): student for _, student in links if student.pk is None}.values()))
    Link.objects.bulk_create([Link(submission_id=s.pk, student_id=t.pk) for s, t in links], ignore_conflicts=True)


def _create(students: list[Student]) -> None:
    """One whose email or LMS id another course knows is that person."""
    keys = [key for student in students for key in (student.email, student.lms_id) if key]
    known = Student.objects.filter(Q(email__in=keys) | Q(lms_id__in=keys)).values_list("person", "email", "lms_id")
    persons = {key: person for person, *own in known for key in own if key}
    strangers = [student for student in students if not {student.email, student.lms_id} & persons.keys()]
    fresh = iter(models.Person.objects.bulk_create(models.Person() for _ in strangers))
    for student in students:
        student.person_id = persons.get(student.email) or persons.get(student.lms_id) or next(fresh).pk
    Student.objects.bulk_create(students)


def not_by_name(
    assignment: Assignment, kind: str, owners: Collection[str], people: Collection[Person]
) -> set[Hashable]:
    """The ids of the students whom a name alone must not link to the new `people` of an upload that holds `owners`."""
    rows = Document.objects.filter(submission__students__course=assignment.course_id).values_list(
        "submission__students", "submission__students__name", "owner_key", "submission__assignment", "submission__kind"
    )
    known = (identity.HandIn(student, name, owner, tuple(place)) for student, name, owner, *place in rows)
    return identity.not_by_name(known, (assignment.pk, kind), owners, people)


def _cleaned(person: Person) -> Person:
    return Person(short(person.name), short(person.email), short(person.user_id))
