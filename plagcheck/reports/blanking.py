"""The one blanker, through which students' words pass on their way to a page or file that must not name somebody."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast

from plagcheck.matching.results import Span
from plagcheck.messages import Message
from plagcheck.reports.everyday import EVERYDAY, FIRST_NAMES, STOP_WORDS
from plagcheck.reports.identities import EMAIL, WORD, Identity, Spellings, folded
from plagcheck.reports.student_numbers import HYPHENATED, NUMBER, is_decimal, is_hyphenated_id, is_labelled

Value = TypeVar("Value")

BLANK = "•"
SHORTEST_ID = 5
TOPIC_USERS, TOPIC_SAMPLE = 5, 40  # a word that so many of so many texts have in lower case is the topic's
_TOKEN = re.compile(r"(?<![A-Za-z0-9])[A-Za-z0-9]+(?:[._-][A-Za-z0-9]+)*")
_NOT = re.compile(r"(?<=n)['’]t\b", re.IGNORECASE)  # ends "don't" and "won't", in which there is no Don or Won
_LIKE_AN_ID = re.compile(r"[A-Za-z]\S*\d{5}|\d{5}[A-Za-z]|\d{6}(?<!000)$")
_CODES = {"kind", "role", "language", "status", "state", "sha256"}  # fields that never hold anybody's words


class Blanker:
    """Blanks the names, addresses and numbers of the `hidden`, apart from those that they share with the `spared`.

    With `strangers`, it also blanks any other email address, and whatever looks like a student's number.
    When it must be `sure`, no stop word, and no word without a capital, is taken for a part of a run-together name.
    The text keeps its length, so that offsets into it still hold.
    """

    def __init__(
        self,
        hidden: Iterable[Identity] = (),
        spared: Iterable[Identity] = (),
        *,
        strangers: bool = False,
        sure: bool = False,
    ) -> None:
        hidden = list(hidden)
        self._hidden, self._spared, self._strangers = Spellings(), Spellings(), strangers
        self._sure = sure
        self._never_guessed = STOP_WORDS if sure else STOP_WORDS - FIRST_NAMES
        self._idle = not hidden and not strangers
        for spellings, identities in ((self._hidden, hidden), (self._spared, spared)):
            for identity in identities:
                spellings.add(identity)
        for name in self._spared.run_together & self._hidden.pairs:
            halves = ({name[:join], name[join:]} for join in range(1, len(name)))
            self._spared.parts.update(*(both for both in halves if both <= self._hidden.parts))
        self._parts = self._hidden.parts - self._spared.parts
        self._ids = {each for each in self._hidden.ids - self._spared.ids if len(each) >= SHORTEST_ID}
        self._ids -= self._hidden.parts
        self._stems = {part[:-1] for part in self._parts if len(part) > 4 and not part.isascii()}
        self._run_together = f" {' '.join(self._hidden.run_together - self._spared.run_together)} "
        self._spared_together = f" {' '.join(self._spared.run_together)} "
        uncased = sorted(self._hidden.uncased - self._spared.uncased, key=len, reverse=True)
        self._uncased = re.compile("|".join(map(re.escape, uncased))) if uncased else None
        used = Counter(word for each in hidden[:TOPIC_SAMPLE] for word in set(WORD.findall(each.opening)))
        self._everyday = EVERYDAY | {folded(word) for word, n in used.items() if n >= TOPIC_USERS and word.islower()}
        self._look_up = cache(lambda word: (folded(word), self._is_name(folded(word), word[0].isupper())))

    def __call__(self, text: str) -> str:
        if self._idle or not text:
            return text
        if isinstance(text, Message):  # its own words stay, and so does its code
            return Message(text.code, **self.within(text.args))
        letters = list(text)
        for start, end in (*self._names_in(text), *self._ids_in(text)):
            letters[start:end] = BLANK * (end - start)
        return "".join(letters)

    def term(self, term: str) -> str:
        """A term has lost its capitals, and the words around it that would say what it is."""
        blanked = self(term.title())
        return term if blanked == term.title() else blanked

    def within(self, value: Value) -> Value:
        """The same data with all of its text blanked, however deep in lists, dicts and dataclasses that lies."""
        return value if self._idle else cast(Value, self._within(value))

    def _within(self, value: Any, name: object = "") -> Any:
        if isinstance(value, str):
            return value if name in _CODES else self.term(value) if name == "term" else self(value)
        if isinstance(value, dict):
            return {key: self._within(item, key) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return getattr(value, "_make", type(value))(map(self._within, value))
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **self._within({f.name: getattr(value, f.name) for f in fields(value) if f.init}))
        return value

    def _names_in(self, text: str) -> Iterator[Span]:
        before, before_is_name, start, end = "", False, 0, 0
        for found in WORD.finditer(text):
            word, is_name = self._look_up(found[0])
            is_name = is_name and not _NOT.match(text, found.end())
            if is_name:
                yield found.span()
            # Two words that are somebody's whole name, though one alone is an everyday word or a classmate's too.
            whole = len(before) > 1 and found.start() - end <= 2 and self._is_whole(before, word)
            if whole and not (is_name and before_is_name) and not text[end : found.start()].startswith(". "):
                yield start, found.end()
            before, before_is_name, (start, end) = word, is_name, found.span()
        if self._uncased:
            yield from (found.span() for found in self._uncased.finditer(text))

    def _is_whole(self, one: str, other: str) -> bool:
        joined = {one + other, other + one} if len(one + other) > 5 else set()
        is_hidden = one + other in self._hidden.pairs or bool(joined & self._hidden.run_together)
        return is_hidden and one + other not in self._spared.pairs and not joined & self._spared.run_together

    def _is_name(self, word: str, capital: bool) -> bool:
        if word in self._spared.parts or (word in self._everyday and not capital):
            return False
        if word in self._parts or (word in self._hidden.pairs and (capital or len(word) > 5)):
            return True
        if word in self._never_guessed or (self._sure and not capital and word in self._run_together):
            return False
        # With an initial or an ending, as in "mokafor", "Miras" and "Ивановой".
        cores = [word[1:], word[:-1], *([word[:-2]] if capital else [])]
        if any(len(core) > 5 - capital and core in self._parts and core not in self._everyday for core in cores):
            return True
        if capital and ((word[-1] == "s" and len(word) > 3 and word[:-1] in self._parts) or self._stems & {*cores[1:]}):
            return True
        return _is_piece(word, capital, self._run_together) and not _is_piece(word, capital, self._spared_together)

    def _ids_in(self, text: str) -> Iterator[Span]:
        for found in EMAIL.finditer(text) if "@" in text else ():
            known = {folded(found[0]), folded(found[0].partition("@")[0])}
            if known & self._ids or (self._strangers and not known & self._spared.ids):
                yield found.span()
        for found in NUMBER.finditer(text):
            known = {folded(found[0]), re.sub(r"\D", "", found[0])}
            likely = not is_decimal(found) and (_LIKE_AN_ID.search(found[0]) or is_labelled(found))
            if known & self._ids or (self._strangers and likely and not known & self._spared.ids):
                yield found.span()
        for found in HYPHENATED.finditer(text) if self._strangers else ():
            if is_hyphenated_id(found) and folded(found[0]) not in self._spared.ids:
                yield found.span()
        for found in _TOKEN.finditer(text) if self._ids else ():
            if len(token := found[0]) >= SHORTEST_ID and folded(token) in self._ids:
                yield found.span()


def _is_piece(word: str, capital: bool, names: str) -> bool:
    """Whether it may be a part of one of " okaformiraadaeze leeann ". The shorter a word, the more often by chance."""
    at_an_end = f" {word}" in names or f"{word} " in names
    if capital:
        return (at_an_end and len(word) > 1) or (len(word) > 3 and word in names)
    return at_an_end and len(word) > 3
