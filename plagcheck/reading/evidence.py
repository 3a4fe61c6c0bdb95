"""What two submissions' files have in common besides their words. It supports a flag and never raises one."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Generic, Literal, Self, TypeVar

from plagcheck.messages import Message
from plagcheck.reading.document import FileFacts

Key = TypeVar("Key", bound=Hashable)
Kind = Literal["identical file", "same person", "editing sessions", "images"]

# A trait is "much of the class's" past this share of it. Higher shows larger rings, and more lab computers' names.
COMMON_SHARE = 0.15
# In a small class the share would hide even a pair, so this many may always have a trait.
ALWAYS_RARE = 3

_GENERIC_WORDS = """
    user users usuario usuário utilisateur benutzer utente gebruiker użytkownik användare bruger bruker kullanıcı
    пользователь 用户 使用者 ユーザー 사용자 admin administrator administrador administrateur owner author autor auteur
    autore автор student students pupil estudiante alumno aluno étudiant eleve élève schüler studente teacher guest
    invitado gast anonymous unknown default none null untitled name your my new test temp local home personal family
    school library lab computer pc laptop desktop notebook account customer valued authorized licensed registered
    preferred microsoft ms office word powerpoint windows win mac macbook apple ipad iphone pro air google docs wps
    libreoffice openoffice writer canva hp dell lenovo acer asus toshiba samsung sony huawei msi python docx pptx
    apache poi openxml aspose un named de di do van von
"""
_GENERIC = frozenset(_GENERIC_WORDS.split())

# The keys are stored with each pair, and never shown.
_COUNT_CODES = {
    "identical file": "reading.identical_files",
    "editing sessions": "reading.editing_sessions",
    "images": "reading.identical_images",
}
_CROSSED_ROLES = "the author of one and the last editor of the other"
_ROLE_CODES = {
    "author": "reading.same_author",
    "last editor": "reading.same_editor",
    "author and last editor": "reading.same_author_and_editor",
    _CROSSED_ROLES: "reading.author_is_editor",
}


@dataclass(frozen=True)
class FileEvidence:
    kind: Kind
    count: int = 1
    person: str = ""  # the only field that can identify anybody
    roles: str = ""  # what that person is to the two files: a key of `_ROLE_CODES`

    def describe(self, *, show_names: bool = True) -> Message:
        if self.kind != "same person":
            return Message(_COUNT_CODES[self.kind], count=self.count)
        code = _ROLE_CODES[self.roles]
        return Message(f"{code}_named", person=self.person) if show_names and self.person else Message(code)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return cls(**data)


class EvidenceIndex(Generic[Key]):
    """Counts each trait over the class once, so that asking about a pair costs only that pair's files."""

    def __init__(self, submissions: Mapping[Key, Iterable[FileFacts]], templates: Iterable[FileFacts] = ()) -> None:
        self._files = {key: tuple(files) for key, files in submissions.items()}
        self._traits = {key: _traits(files) for key, files in self._files.items()}
        self._handed_out = _traits(templates)
        self._holders = Counter(trait for traits in self._traits.values() for trait in traits)
        self._most_holders = max(ALWAYS_RARE, COMMON_SHARE * len(self._files))
        if len(self._files) == ALWAYS_RARE:
            self._most_holders -= 1  # what all three of a class have is the class's

    def between(self, a: Key, b: Key) -> list[FileEvidence]:
        shared = (self._traits.get(a, set()) & self._traits.get(b, set())) - self._handed_out
        rare = sorted(trait for trait in shared if self._holders[trait] <= self._most_holders)
        counts = Counter(kind for kind, _ in rare)
        evidence = [FileEvidence("identical file", counts["identical file"])] if counts["identical file"] else []
        evidence += [self._same_person(a, b, value) for kind, value in rare if kind == "same person"]
        countable: tuple[Kind, ...] = ("editing sessions", "images")
        return evidence + [FileEvidence(kind, counts[kind]) for kind in countable if counts[kind]]

    def _same_person(self, a: Key, b: Key, person: str) -> FileEvidence:
        of_a, of_b = (_roles(self._files[key], person) for key in (a, b))
        both = [role for role in of_a if role in of_b]
        roles = " and ".join(both) or _CROSSED_ROLES
        return FileEvidence("same person", person=next(iter(of_a.values())), roles=roles)


def _traits(files: Iterable[FileFacts]) -> set[tuple[Kind, str]]:
    traits: set[tuple[Kind, str]] = set()
    for facts in files:
        if facts.sha256:
            traits.add(("identical file", facts.sha256))
        people = filter(None, map(comparable_name, (facts.author, facts.last_editor)))
        traits.update(("same person", person) for person in people)
        traits.update(("editing sessions", session) for session in facts.editing_sessions)
        traits.update(("images", image) for image in facts.images)
    return traits


def _roles(files: Iterable[FileFacts], person: str) -> dict[str, str]:
    """The roles that a person has in these files, each with the name as it is written there."""
    named = [role for facts in files for role in (("author", facts.author), ("last editor", facts.last_editor))]
    return {role: name for role, name in sorted(named) if comparable_name(name) == person}


def comparable_name(name: str) -> str:
    """A name in comparable form, or "" for one that a program or a computer's maker filled in."""
    name = " ".join(name.casefold().split())
    return "" if all(word in _GENERIC or (len(word) < 2 and word.isascii()) for word in _words(name)) else name


def _words(name: str) -> list[str]:
    # A long number is a student's id; a short one, as in "User 2", is not.
    return re.findall(r"[^\W\d_]+|\d{5,}", name)
