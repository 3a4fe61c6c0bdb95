"""Is this the same student? By any id, or else by a name that can be nobody else's.

`recognise` is the one rule. `link` applies it between assignments, `matching_up` within one, and `doubts` takes what
neither could decide.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from plagcheck.intake.names import is_only_a_label, is_same_roll
from plagcheck.intake.results import Person, Submission
from plagcheck.intake.spellings import Spelling, fold, spelling

New = TypeVar("New", bound=Hashable)
Key = TypeVar("Key", bound=Hashable)

MOST_NAMESAKES = 6  # a name that more bear is a title, or a word such as "Anonymous"
_SYSTEMS = {"gradescope": "number", "blackboard": "user"}  # these use the institution's own ids
# Two classes may both have a student number 7, so such an id counts only where the names have something in common.
_LOCAL = ("number:", "user:", "table:")


@dataclass(frozen=True)
class Who:
    """What is known of whose something is."""

    names: tuple[str, ...]  # what it is called, and then its people
    ids: frozenset[str] = frozenset()  # each as "system:value"
    vouched: bool = False  # whether an LMS or a table gave the name; a file's name may be a title
    is_group: bool = False
    is_blind: bool = False
    arrival: tuple[int, str] = (0, "")  # the last upload that held it and, among copies of one file, its number
    not_with: frozenset[str] = frozenset()  # the keys of works that a teacher has said are somebody else's

    @cached_property
    def spellings(self) -> list[Spelling]:
        return [spelling(name) for name in self.names]

    @cached_property
    def whole(self) -> frozenset[str]:
        """A file may also be called by its student's number, user name or address."""
        known_as = (key.partition(":")[2] for key in self.ids if key.startswith(("email:", "number:", "user:")))
        logins = {form for key in known_as for form in (key, key.partition("@")[0])}
        return frozenset().union(*(each.whole for each in (*self.spellings, *map(spelling, logins))))

    @cached_property
    def parts(self) -> frozenset[str]:
        return self.whole.union(*(each.parts for each in self.spellings))

    @property
    def is_named(self) -> bool:
        return any(each.is_personal or (self.vouched and each.words) for each in self.spellings)

    @property
    def turn(self) -> tuple[int, bool, str]:
        """A file that comes beside a download was added to it."""
        return self.arrival[0], not self.vouched, self.arrival[1]

    def fits(self, other: "Who") -> bool:
        """Whether the whole of one's name is in the other's. Two that only share a part, like a title, do not fit."""
        return not (self.whole.isdisjoint(other.parts) and self.parts.isdisjoint(other.whole))

    def resembles(self, other: "Who") -> bool:
        """Whether a word of one's name is in the other's."""
        words = [{word for each in who.spellings for word in each.words if len(word) > 2} for who in (self, other)]
        return any(a in b or b in a for a in words[0] for b in words[1])

    def has_id_of(self, other: "Who") -> bool:
        shared = self.ids & other.ids
        agree = bool(shared) and (self.fits(other) or self.resembles(other) or not (self.is_named and other.is_named))
        return agree or any(not key.startswith(_LOCAL) for key in shared)

    def differs(self, other: "Who") -> bool:
        """Whether one system has given them two ids."""
        systems = [{key.partition(":")[0] for key in who.ids} for who in (self, other)]
        return bool(systems[0] & systems[1]) and not self.has_id_of(other)


def who_is(name: str, people: Sequence[Person], owners: Collection[str], place: Hashable = None) -> Who:
    """`owners` are whose the downloads said it was. They are ids only within their `place`, as Moodle's numbers are."""
    ids = {_id(key) for person in people for key in person.ids}
    given = [owner.partition(":") for owner in owners if not is_only_a_label(owner)]
    if place is not None:
        ids |= {f"{system} in {place}:{value}" for system, _, value in given if system != "row"}
    return Who(
        tuple(dict.fromkeys([name, *(person.name for person in people)])),
        frozenset(ids),
        vouched=bool(given),
        is_group=len(people) > 1,
        is_blind=any(_is_blind(name, system, value) for system, _, value in given),
    )


def who_handed_in(submission: Submission, place: Hashable = None) -> Who:
    return who_is(submission.name, submission.people, [submission.owner], place)


def who_goes_by(name: str, known_as: Sequence[str]) -> Who:
    """For a work of which only `Work.people` is kept, as in an archive: names, emails and LMS ids in one list."""
    ids = ids_among(known_as)
    return Who(tuple(dict.fromkeys([name, *(key for key in known_as if key not in ids)])), frozenset(map(_id, ids)))


def ids_among(known_as: Iterable[str]) -> list[str]:
    """The emails and LMS ids in a `Work.people`."""
    return [key for key in known_as if "@" in key or ":" in key]


class Index(Generic[Key]):
    """Finds those whom somebody may be without trying everybody."""

    def __init__(self, known: Mapping[Key, Who]) -> None:
        self._known = known
        self._ids: dict[str, list[Key]] = defaultdict(list)
        self._whole: dict[str, list[Key]] = defaultdict(list)
        self._parts: dict[str, list[Key]] = defaultdict(list)
        for key, who in known.items():
            for table, entries in ((self._ids, who.ids), (self._whole, who.whole), (self._parts, who.parts)):
                for entry in entries:
                    table[entry].append(key)

    def by_id(self, who: Who) -> list[Key]:
        found = dict.fromkeys(key for each in sorted(who.ids) for key in self._ids.get(each, ()))
        return [key for key in found if who.has_id_of(self._known[key])]

    def by_name(self, who: Who) -> set[Key]:
        bearers = [self._whole.get(part, ()) for part in who.parts] + [self._parts.get(each, ()) for each in who.whole]
        found = {key for keys in bearers if len(keys) <= MOST_NAMESAKES for key in keys}
        return {key for key in found if not who.differs(self._known[key])}


def recognise(new: Mapping[New, Who], known: Mapping[Key, Who]) -> dict[New, Key]:
    """Who the newcomers are: by an id, or by a name that fits one of the known, who fits no other newcomer."""
    if not (new and known):
        return {}
    index, newcomers = Index(known), Index(new)
    found = {}
    for key, who in new.items():
        if same := index.by_id(who):
            found[key] = same[0]
        elif len(fitting := index.by_name(who)) == 1:
            other = fitting.pop()
            if {*newcomers.by_id(known[other]), *newcomers.by_name(known[other])} == {key}:
                found[key] = other
    return found


def link(new: Mapping[New, Who], known: Mapping[Key, Who], linked_before: int = 0) -> dict[New, Key]:
    """As `recognise`, for work from two places. `linked_before` counts classmates who are known already.

    Two files with one name may share a title, as `Climate Change.docx` does. They are one student's only if most of
    the class's names recur, or if one is written the other way round, as no title is.
    """
    found = recognise(new, known)
    if is_same_roll(len(found) + linked_before, len(new) + linked_before, len(known)):
        return found
    return {key: other for key, other in found.items() if _is_a_persons_name(new[key], known[other])}


def name_key(name: str) -> str:
    """The same for "Mira Okafor" and "OKAFOR,  Míra"."""
    return " ".join(sorted(re.findall(r"[^\W_]+", fold(name))))


def author_keys(person: Hashable, ids: Iterable[str]) -> set[str]:
    """For `Work.authors`. Emails and LMS ids also recognise work that was linked to nobody."""
    return {f"student:{person}", *(key for key in ids if key and not key.startswith(_LOCAL))}


def authors_of(work: Sequence[Submission], sources: Sequence[Submission]) -> list[set[str]]:
    """The `Work.authors` of each, where no roster is kept: as if the class and then its sources came to a new one."""
    everything = [*work, *sources]
    people = {(n, person): each.owner for n, each in enumerate(everything) for person in each.people}
    whos = {key: who_is(key[1].name, [key[1]], [owner]) for key, owner in people.items()} if sources else {}
    in_class = {key: who for key, who in whos.items() if key[0] < len(work)}
    same = link({key: who for key, who in whos.items() if key not in in_class}, in_class)
    authors: list[set[str]] = [set() for _ in everything]
    numbers = {key: number for number, key in enumerate(people)}
    for key in people:
        authors[key[0]] |= author_keys(numbers[same.get(key, key)], key[1].ids)
    return authors


def _id(key: str) -> str:
    system, _, value = key.partition(":")
    return f"{_SYSTEMS.get(system, system)}:{value.lower()}" if value else f"email:{key}"


def _is_blind(name: str, system: str, value: str) -> bool:
    """As `Participant 70412` and `anon_k3Zp9` are, until a teacher renames them."""
    return system in ("moodle", "canvas") and (value.isdecimal() or value.startswith("anon_")) and name.endswith(value)


def _is_a_persons_name(one: Who, other: Who) -> bool:
    a, b = one.spellings[0].words, other.spellings[0].words
    return one.vouched or other.vouched or (a != b and sorted(a) == sorted(b))
