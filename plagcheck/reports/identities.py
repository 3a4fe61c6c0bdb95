"""All that could say who a student is: what the download calls them, and what their own work does."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, permutations
from typing import Self

from plagcheck.checks.results import Work
from plagcheck.intake.names import is_generic, looks_personal
from plagcheck.intake.spellings import fold
from plagcheck.reading.evidence import comparable_name
from plagcheck.reports.student_numbers import NUMBER, is_date, is_decimal, is_labelled

OPENING = 600  # characters at the start of a text, in which its cover lines are looked for

# Scripts with capitals, and the accents and invisible marks within their words. Others may set no space around a name.
CASED = r"A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u052f\u1e00-\u1fff"
WORD = re.compile(f"[{CASED}](?:[\u00ad\u200b-\u200d\u2060]?[{CASED}])*")
EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_UNCASED_WORD = re.compile(rf"[^\W\x00-\x7f{CASED}][^\s\x00-\x7f{CASED}’、，・]+")
_NAME_LINE = re.compile(
    r"^\W*(?:(?:(?:written|submitted) )?by|(?:(?:student|candidate)(?:'s)? |full |first |last |sur)?name|student|author"
    r"|partners?|nom|prénom|élève|nombre|apellidos?|alumn[oa]|nome|naam|vorname|nachname|имя|姓名|氏名|이름)"
    r"(?:[ \t]*[:：]|(?<=by) )[ \t]*(?P<name>[^\d\n@:|(]{2,50}?)\.?[ \t]*(?:$|[|(]|,? \S*[\d@])",
    re.IGNORECASE | re.MULTILINE,
)
_NAME_LABEL_END = re.compile("[:：]|by ")
_FIVE_DIGITS = re.compile(r"[0-9](?:[-./ ]?[0-9]){4}")
_NUMBER_LINE = re.compile(r"^[^\n]{0,80}$", re.MULTILINE)
_AS_TWO_LETTERS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_PARTICLES = {"de", "del", "della", "da", "di", "do", "dos", "du", "la", "le", "van", "von", "der", "den", "al", "el"}


@dataclass(frozen=True)
class Identity:
    known_as: Sequence[str]  # names, email addresses and ids, in any order
    opening: str = ""  # of their text
    file_authors: Sequence[str] = ()

    @classmethod
    def of(cls, work: Work) -> Self:
        named = [work.name] if not work.is_source or looks_personal(work.name) else []
        authors = [name for facts in work.facts for name in (facts.author, facts.last_editor)]
        return cls([*named, *work.people], work.text[:OPENING], authors)


@dataclass
class Spellings:
    """The ways in which some people may be written. All are `folded`, apart from the uncased."""

    parts: set[str] = field(default_factory=set)  # first names and surnames
    pairs: set[str] = field(default_factory=set)  # two parts of one name, end to end
    run_together: set[str] = field(default_factory=set)  # like Canvas's "okaformira", where the join is not known
    uncased: set[str] = field(default_factory=set)
    ids: set[str] = field(default_factory=set)  # numbers, user names and addresses
    _added: dict[str, str] = field(default_factory=dict)  # what `_add` gave, since a name comes with each of its works

    def add(self, identity: Identity) -> None:
        authors = filter(comparable_name, identity.file_authors)
        names = dict.fromkeys([*identity.known_as, *authors, *_on_cover(identity.opening)])
        self._added |= {name: self._add(name) for name in names if name and name not in self._added}
        single = {word for name in names if (word := self._added.get(name))}
        if single:
            words = [word for text in (*names, identity.opening) for word in WORD.findall(text)]
            for one, other in pairwise(map(folded, words)):
                if single & (joined := {one + other, other + one}):
                    single -= joined
                    self._add_name(f"{one} {other}")
        self.run_together |= single

    def _add(self, known_as: str) -> str:
        """Gives the name if it is one word in lower case, and so perhaps two run together."""
        if "@" in known_as:
            self.ids.update(map(folded, (known_as, known_as.partition("@")[0])))
            known_as = known_as.partition("@")[0]
        elif re.fullmatch(r"[a-z]+:\S+", known_as):  # an id, after the name of the platform that gave it
            self.ids.add(folded(known_as.rpartition(":")[2]))
            return ""
        for number in NUMBER.findall(known_as):
            self.ids.update((folded(number), re.sub(r"\D", "", number)))
        if is_generic(known_as):
            return ""
        self._add_name(known_as)
        return folded(known_as) if known_as.islower() and WORD.fullmatch(known_as.replace("-", "")) else ""

    def _add_name(self, name: str) -> None:
        uncased = _UNCASED_WORD.findall(name)
        # A Chinese or Korean given name is the two characters after the surname.
        self.uncased.update(uncased, (word[1:] for word in uncased if len(word) == 3 and word >= "\u3400"))
        name = unicodedata.normalize("NFC", name).lower()
        for spelling in {name, name.translate(_AS_TWO_LETTERS)}:
            words = [folded(word) for word in WORD.findall(spelling) if not is_generic(word)][:8]
            self.parts.update(word for word in words if len(word) > 1 and word not in _PARTICLES)
            self.pairs.update(one + other for one, other in permutations(words, 2) if min(len(one), len(other)) > 1)
            self.pairs.update(one + other for one, other in pairwise(words) if len(one) == 1 < len(other))  # O'Neil


def folded(word: str) -> str:
    """Only its letters and digits, without case or accents, which people drop from their own names."""
    if word.isascii() and word.isalnum():
        return word.lower()
    return "".join(filter(str.isalnum, fold(word)))


def _on_cover(opening: str) -> Iterator[str]:
    """Each pattern runs only where a quick look finds that it may match: most openings have no cover."""
    for found in _NAME_LINE.finditer(opening) if _NAME_LABEL_END.search(opening.lower()) else ():
        words = found["name"].split()
        if len(words) <= 6 and not any(word.islower() and word not in {"and", *_PARTICLES} for word in words):
            yield found["name"]
    yield from EMAIL.findall(opening) if "@" in opening else ()
    for line in _NUMBER_LINE.findall(opening.rpartition("\n")[0]) if _FIVE_DIGITS.search(opening) else ():
        for found in NUMBER.finditer(line):
            if not is_date(found[0]) and (is_labelled(found) or not is_decimal(found)):
                yield f"number:{folded(found[0])}"
