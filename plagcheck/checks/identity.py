"""Is this the same student? By an LMS id or an email, or else by a name that can be nobody else's."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from plagcheck.intake.names import is_only_a_label, is_same_roll
from plagcheck.intake.results import Person, Submission

LABEL = "label"  # the way of coming that no learning platform or answer table vouches for


class Student(Protocol):
    """A row on the site, and an object in memory on the command line."""

    name: str
    email: str
    lms_id: str


S = TypeVar("S", bound=Student)


class HandIn(NamedTuple):
    """Something that a known student handed in."""

    student: Hashable
    name: str  # the student's
    owner: str  # whose the download said it was
    place: Hashable  # an assignment's class, or its sources


def name_key(name: str) -> str:
    """The same for "Mira Okafor" and "OKAFOR,  Mira"."""
    return " ".join(sorted(_words(name)))


def author_keys(number: int, student: Student) -> set[str]:
    """For `Work.authors`. Emails and LMS ids also recognise a student's work from another roster."""
    return {f"student:{number}", student.email, student.lms_id} - {""}


class Roster(Generic[S]):
    """The students known so far. Those who are `taken` are not found by a name alone."""

    def __init__(self, students: Iterable[S], new: Callable[[str], S], taken: Callable[[S], bool]) -> None:
        self._new, self._taken = new, taken
        self._ids: dict[str, S] = {}
        self._names: dict[str, list[S]] = defaultdict(list)
        self.learned: list[S] = []  # those who gained an email or an LMS id
        for student in students:
            self._index(student)
            self._names[name_key(student.name)].append(student)

    def enrol(self, upload: Sequence[Sequence[Person]]) -> list[list[S]]:
        """The students, known or new, who wrote each submission of one upload."""
        bearers = defaultdict(set)
        for number, people in enumerate(upload):
            for person in people:
                bearers[name_key(person.name)].add(person.user_id or person.email or number)
        return [[self._student(p, is_unique=len(bearers[name_key(p.name)]) == 1) for p in people] for people in upload]

    def _student(self, person: Person, is_unique: bool) -> S:
        student = self._ids.get(person.user_id) or self._ids.get(person.email)
        student = student or (self._by_name(person) if is_unique else None) or self._new(person.name)
        if (person.email and not student.email) or (person.user_id and not student.lms_id):
            student.email, student.lms_id = student.email or person.email, student.lms_id or person.user_id
            self._index(student)
            self.learned.append(student)
        return student

    def _index(self, student: S) -> None:
        self._ids.update({key: student for key in (student.lms_id, student.email) if key})

    def _by_name(self, person: Person) -> S | None:
        match self._names.get(name_key(person.name)):
            case [student] if not self._taken(student) and not _known_to_differ(student, person):
                return student
        return None


def not_by_name(
    known: Iterable[HandIn], place: Hashable, owners: Collection[str], people: Collection[Person]
) -> set[Hashable]:
    """The students whom a name alone must not link to the new `people` of an upload to `place` that holds `owners`.

    Some are in that place already, and came the same way, so a newcomer is a namesake. Others are known only by what
    one file was called, which may be a title: that links to another file's name only if most of the class's do, or if
    one of the two is written family name first.
    """
    ways = set(map(_way, owners))
    newcomers = {name_key(person.name): person.name for person in people}
    beside, real = set(), set()
    places, names = defaultdict(set), {}
    for student, name, owner, where in known:
        places[student].add(where)
        names[student] = key = name_key(name)
        if where == place and (owner in owners or _way(owner) in ways):
            beside.add(student)
        if not is_only_a_label(owner) or _is_inverted(name, newcomers.get(key, name)):
            real.add(student)
    here = {student for student in places if place in places[student]}
    linked = {student for student in places if len(places[student]) > 1}
    elsewhere = places.keys() - here
    recurring = len(here & linked) + len(newcomers.keys() & {names[student] for student in elsewhere})
    if LABEL not in ways or is_same_roll(recurring, len(here) + len(people), len(elsewhere | linked)):
        return beside
    return beside | (places.keys() - real - linked)


@dataclass(eq=False)
class _Unsaved:
    name: str
    email: str = ""
    lms_id: str = ""


def authors_of(work: Sequence[Submission], sources: Sequence[Submission]) -> list[set[str]]:
    """The `Work.authors` of each, where no roster is kept: as if the class and then its sources came to a new one."""
    in_class = Roster([], _Unsaved, lambda _: False).enrol([each.people for each in work])
    in_class = [students or [_Unsaved(each.name)] for each, students in zip(work, in_class, strict=True)]
    known = [HandIn(s, s.name, each.owner, "class") for each, own in zip(work, in_class, strict=True) for s in own]
    people = [person for source in sources for person in source.people]
    taken = not_by_name(known, "sources", {source.owner for source in sources}, people)
    roster = Roster(dict.fromkeys(s for students in in_class for s in students), _Unsaved, taken.__contains__)
    everybody = in_class + roster.enrol([source.people for source in sources])
    return [{key for student in students for key in author_keys(id(student), student)} for students in everybody]


def _words(name: str) -> list[str]:
    return unicodedata.normalize("NFKC", name).casefold().replace(",", " ").split()


def _is_inverted(one: str, other: str) -> bool:
    """As "Okafor, Mira" is of "Mira Okafor". Nobody turns a title round like that."""
    for name, plain in ((one, other), (other, one)):
        family, comma, given = name.partition(",")
        if comma and "," not in plain and _words(f"{given} {family}") == _words(plain) != _words(name):
            return True
    return False


def _way(owner: str) -> str:
    return LABEL if is_only_a_label(owner) else owner.partition(":")[0]


def _known_to_differ(student: Student, person: Person) -> bool:
    """Neither id matched, so having both an email, or both an id from one LMS, makes them namesakes."""
    same_lms = student.lms_id.partition(":")[0] == person.user_id.partition(":")[0]
    return bool(student.email and person.email) or bool(person.user_id and same_lms)
