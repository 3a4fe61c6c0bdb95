"""Which of a course's students the people in a download are."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from plagcheck.intake.names import is_only_a_label, is_same_roll
from plagcheck.intake.results import Person
from webapp.courses.models import Assignment, Document, Kind, Student, Submission
from webapp.courses.names import name_key, short

Link = Submission.students.through
LABEL = "label"  # the way of coming that no learning platform or answer table vouches for


def enrol(course_id: int, authors: Sequence[tuple[Submission, Sequence[Person]]], taken: Collection[int] = ()) -> None:
    """Link each submission to its people, by LMS id or email, or else by a name that is unique on both sides.

    `taken` are students whom a name alone must not match. Work without people gets a student of its own, since
    "Participant 7" or "essay" is not the same person from week to week.
    """
    roster = _Roster(list(Student.objects.filter(course=course_id)))
    pairs = [(submission, _cleaned(person)) for submission, people in authors for person in people]
    bearers = defaultdict(set)
    for submission, person in pairs:
        bearers[name_key(person.name)].add(person.user_id or person.email or submission.pk)

    anonymous = [submission for submission, people in authors if not people and submission.kind == Kind.WORK]
    links = [(submission, Student(course_id=course_id, name=submission.name)) for submission in anonymous]
    learned = []
    for submission, person in pairs:
        student = roster.by_id(person)
        if student is None and len(bearers[name_key(person.name)]) == 1:
            student = roster.by_name(person, taken)
        if student is None:
            student = Student(course_id=course_id, name=person.name)
        if (person.email and not student.email) or (person.user_id and not student.lms_id):
            student.email, student.lms_id = student.email or person.email, student.lms_id or person.user_id
            roster.index(student)
            if student.pk:
                learned.append(student)
        links.append((submission, student))

    Student.objects.bulk_update(learned, ["email", "lms_id"], batch_size=200)
    Student.objects.bulk_create({id(student): student for _, student in links if student.pk is None}.values())
    Link.objects.bulk_create([Link(submission_id=s.pk, student_id=t.pk) for s, t in links], ignore_conflicts=True)


def not_by_name(assignment: Assignment, kind: str, owners: Collection[str], people: Collection[Person]) -> set[int]:
    """The students whom a name alone must not link to the new `people` of an upload that holds `owners`.

    Some are in this assignment already, and came the same way, so a newcomer is a namesake. Others are known only by
    what one file was called, which may be a title: that links to another file's name only if most of the class's do.
    """
    documents = Document.objects.filter(submission__students__course=assignment.course_id)
    fields = ("submission__students", "submission__students__name", "submission__assignment", "submission__kind")
    ways = set(map(_way, owners))
    beside, real = set(), set()
    places, names = defaultdict(set), {}
    for owner, student, name, *place in documents.values_list("owner_key", *fields):
        places[student].add(tuple(place))
        names[student] = name_key(name)
        if place == [assignment.pk, kind] and (owner in owners or _way(owner) in ways):
            beside.add(student)
        if not is_only_a_label(owner):
            real.add(student)
    here = {student for student in places if (assignment.pk, kind) in places[student]}
    linked = {student for student in places if len(places[student]) > 1}
    elsewhere = places.keys() - here
    recurring = len(here & linked) + len({name_key(p.name) for p in people} & {names[s] for s in elsewhere})
    if LABEL not in ways or is_same_roll(recurring, len(here) + len(people), len(elsewhere | linked)):
        return beside
    return beside | (places.keys() - real - linked)


def _way(owner: str) -> str:
    return LABEL if is_only_a_label(owner) else owner.partition(":")[0]


def _cleaned(person: Person) -> Person:
    return Person(short(person.name), short(person.email), short(person.user_id))


class _Roster:
    def __init__(self, students: list[Student]) -> None:
        self.ids: dict[str, Student] = {}
        self.names: dict[str, list[Student]] = defaultdict(list)
        for student in students:
            self.index(student)
            self.names[name_key(student.name)].append(student)

    def index(self, student: Student) -> None:
        self.ids.update({key: student for key in (student.lms_id, student.email) if key})

    def by_id(self, person: Person) -> Student | None:
        return self.ids.get(person.user_id) or self.ids.get(person.email)

    def by_name(self, person: Person, taken: Collection[int]) -> Student | None:
        match self.names.get(name_key(person.name)):
            case [student] if student.pk not in taken and not _known_to_differ(student, person):
                return student
        return None


def _known_to_differ(student: Student, person: Person) -> bool:
    """Neither id matched, so having both an email, or both an id from one LMS, makes them namesakes."""
    same_lms = student.lms_id.partition(":")[0] == person.user_id.partition(":")[0]
    return bool(student.email and person.email) or bool(person.user_id and same_lms)
