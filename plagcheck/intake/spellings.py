"""One name in its many spellings: `Mira Okafor`, `OKAFOR, Míra`, `okaformira` and `Okafor_Mira_4_2 final`."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from plagcheck.intake.names import is_generic, looks_personal

MOST_WORDS = 8  # of a name

_ACCENTS = re.compile("[\u0300-\u036f'’ʼ]")
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_GERMAN = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_SEPARATORS = re.compile(r"[\s!-/:-@\[-`{-~\u2010-\u2027\u3000-\u3003\u30fb]+")
_STUDENT_NUMBER = re.compile(r"(?!20[1-3]\d(?:0\d|1[0-2])(?:[0-2]\d|3[01]))[a-z]{0,3}\d{5,}")  # and no date
_EAST_ASIAN = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]{2,5}")
_COUNTED = re.compile("student|pupil|candidate|participant|group|team|person|writer|author")


@dataclass(frozen=True)
class Spelling:
    words: tuple[str, ...]  # without what only says which work or version it is
    whole: frozenset[str]  # those words run together, in every order that a name comes in
    parts: frozenset[str]  # the same, and also for what may be the name within a longer label
    is_personal: bool  # whether it is written as a person's name or number; some titles are too


@lru_cache(maxsize=2**14)
def spelling(label: str) -> Spelling:
    written = _words(label)
    own = [word for word in written if _STUDENT_NUMBER.fullmatch(word.lower()) or not is_generic(word)]
    named = [word for word in own if not _STUDENT_NUMBER.fullmatch(word.lower())]
    numbers = [[word] for word in own if word not in named]
    if not numbers and all(_COUNTED.fullmatch(word.lower()) for word in named):
        return Spelling((), frozenset(), frozenset(), is_personal=False)
    capitalised = [word for word in named if word[0].isupper()]
    stretches = [named, capitalised, *map(_words, re.split(" [-–] ", label))]
    parts = [*numbers, *(words for words in stretches if len(words) > 1 or _EAST_ASIAN.fullmatch("".join(words)))]
    # One word alone may be a title, so "Row 3" is not "Row 4". It may also be a whole name, as `okaformira` is.
    whole = _orders(own if len(own) > 1 or numbers else written)
    is_personal = bool(numbers or _EAST_ASIAN.fullmatch("".join(named))) or _is_written_as_a_name(named)
    return Spelling(tuple(map(fold, own)), whole, whole.union(_orders(own), *map(_orders, parts)), is_personal)


def fold(text: str) -> str:
    """Without case, accents or apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "")
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_STROKED)


def holds(text: str, query: str) -> bool:
    """Whether every word of the query is in the text, however either is spelt."""
    letters = "".join(_words(fold(text)))
    return all(word in letters for word in _words(fold(query)) or [query])


def is_nameless(label: str) -> bool:
    """Such as "Essay final (2)". "Student 7" and "12" do tell students apart."""
    words = [word.lower() for word in _words(label) if not word.isdecimal()]
    return not spelling(label).words and bool(set(words) - {"copy"}) and not _COUNTED.search("".join(words))


def _words(label: str) -> list[str]:
    return [word for word in _SEPARATORS.split(re.sub("['’ʼ]", "", label)) if word]


def _orders(words: list[str]) -> frozenset[str]:
    """The family name may come first or last, and be several words long."""
    if not 0 < len(words) <= MOST_WORDS:
        return frozenset(["".join(map(fold, words))] if words else [])
    spelt = {tuple(fold(word.translate(table)) for word in words) for table in ({}, _GERMAN)}
    turned = ("".join(each[start:] + each[:start]) for each in spelt for start in range(len(each)))
    return frozenset([*turned, *("".join(sorted(each)) for each in spelt)])


def _is_written_as_a_name(words: list[str]) -> bool:
    """Capitalised throughout, or else without capitals at all, as `ann_lee` and scripts that have none are."""
    if sum(len(word) > 1 for word in words) < 2 or any(re.search(r"\d", word) for word in words):
        return False
    name = " ".join(words)
    return looks_personal(name) or (len(words) <= 3 and name == name.lower())
