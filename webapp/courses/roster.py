"""Which of a course's students the people in a download are."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from django.db.models import Q, QuerySet

from plagcheck.checks import identity
from plagcheck.checks.identity import Who
from plagcheck.intake import results as found
from plagcheck.intake.names import is_only_a_label
from webapp.courses.models import Assignment, Document, Kind, Person, Student, Submission
from webapp.courses.names import short

Link = Submission.students.through
Apart = Submission.not_same_as.through

ID_FIELDS = ["email", "lms_id", "other_ids"]
BY_TEACHER = "teacher:"  # stands for the owner where a teacher has typed the name

Authored = tuple[Submission, str, Sequence[found.Person]]  # with whose the download said it was


def enrol(assignment: Assignment, kind: str, authors: Sequence[Authored]) -> None:
    """Link each submission to its people.

    A name alone never links two submissions of one assignment: `settling` looks at their texts first. Work without
    people gets a student of its own, since "Participant 7" or "essay" is not the same person from week to week.
    """
    students = Student.objects.filter(course=assignment.course_id).in_bulk()
    known = whos_of_students(Student.objects.filter(course=assignment.course_id))
    links = Link.objects.filter(student__course=assignment.course_id)
    is_here = Q(submission__assignment=assignment, submission__kind=kind)
    here, elsewhere = (set(links.filter(where).values_list("student", flat=True)) for where in (is_here, ~is_here))

    people: dict[str, found.Person] = {}  # somebody who is in two of these is one student, if an id says so
    new: dict[str, Who] = {}
    wanted = []
    for submission, owner, own in authors:
        for number, person in enumerate(own or [found.Person(submission.name)] * (kind == Kind.WORK)):
            key = next(iter(person.ids), f"{submission.pk} {number}")
            people[key] = person
            wanted.append((submission, key))
            if own:
                new[key] = identity.who_is(person.name, [person], [owner])
    same = identity.link(new, known, linked_before=len(here & elsewhere))
    chosen = {key: students[pk] for key, pk in same.items() if pk not in here or new[key].has_id_of(known[pk])}
    learned = [student for key, student in chosen.items() if student.learn(people[key].ids)]
    Student.objects.bulk_update(learned, ID_FIELDS, batch_size=200)
    strangers = {key: person for key, person in people.items() if key not in chosen}
    chosen |= zip(strangers, _create(assignment.course_id, strangers.values()), strict=True)
    Link.objects.bulk_create([Link(submission=s, student=chosen[key]) for s, key in wanted], ignore_conflicts=True)


def _create(course_id: int, people: Collection[found.Person]) -> list[Student]:
    """Make their students. One whose email or LMS id is known in another course gets that student's `person`."""
    keys = [key for person in people for key in person.ids]
    elsewhere = Student.objects.filter(Q(email__in=keys) | Q(lms_id__in=keys)).in_bulk()
    index = identity.Index({pk: _who(student, [BY_TEACHER]) for pk, student in elsewhere.items()})
    same = [index.by_id(identity.who_is(person.name, [person], [BY_TEACHER])) for person in people]
    fresh = iter(Person.objects.bulk_create(Person() for pks in same if not pks))
    students = []
    for person, pks in zip(people, same, strict=True):
        person_id = elsewhere[pks[0]].person_id if pks else next(fresh).pk
        students.append(Student(course_id=course_id, name=short(person.name), person_id=person_id))
        students[-1].learn(person.ids)
    return Student.objects.bulk_create(students)


def whos_of_students(students: QuerySet[Student]) -> dict[int, Who]:
    owners = defaultdict(list)
    rows = Document.objects.filter(submission__students__in=students).order_by()
    for pk, owner in rows.values_list("submission__students", "owner_key").distinct():
        owners[pk].append(owner)
    return {student.pk: _who(student, owners[student.pk]) for student in students}


def _who(student: Student, owners: Iterable[str]) -> Who:
    who = identity.who_is(student.name, [student.as_found], list(owners))
    return Who(()) if who.is_blind else who


def whos_of(submissions: QuerySet[Submission]) -> dict[int, Who]:
    """What is known of each submission's authors, by its id, in a fixed number of queries."""
    owners, people, others = defaultdict(set), defaultdict(list), defaultdict(set)
    arrivals: dict[int, tuple[int, str]] = {}
    rows = Document.objects.filter(submission__in=submissions).order_by("arrival", "attempt")
    for pk, owner, arrival, attempt in rows.values_list("submission", "owner_key", "arrival", "attempt"):
        owners[pk].add(owner)
        arrivals[pk] = arrival, attempt if is_only_a_label(owner) else ""
    for link in Link.objects.filter(submission__in=submissions).select_related("student").order_by("student"):
        people[link.submission_id].append(link.student.as_found)
    for pk, other in Apart.objects.filter(from_submission__in=submissions).values_list(
        "from_submission", "to_submission"
    ):
        others[pk].add(str(other))
    return {
        pk: replace(
            identity.who_is(name, people[pk], owners[pk], f"{kind} {assignment}"),
            arrival=arrivals.get(pk, (0, "")),
            not_with=frozenset(others[pk]),
        )
        for pk, name, kind, assignment in submissions.values_list("pk", "name", "kind", "assignment")
    }
