"""A class's answers as arrays, with a row for each text and a column for each question."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np

from plagcheck.answers.questions import Sort, sort_of
from plagcheck.answers.values import fits_key, plain
from plagcheck.arrays import Array
from plagcheck.sections import ANSWER, Section

BLANK = -1
UNKNOWN, WRONG, RIGHT = -1, 0, 1
IS_RIGHT = {RIGHT: True, WRONG: False, UNKNOWN: None}
SHORT = 40  # characters of a written answer that has too few word pairs to tell

Given = tuple[int, str, Section]  # a text's number, its answer, and where that is


@dataclass(frozen=True)
class Sheets:
    # For each text and question:
    values: Array  # which of the distinct answers it is, or BLANK
    starts: Array
    ends: Array
    # For each question:
    sorts: Array
    # For each distinct answer:
    marks: Array  # RIGHT, WRONG or UNKNOWN
    counts: Array  # how many gave it

    @cached_property
    def taken(self) -> Array:
        """For each text, whether it has any answer."""
        return (self.values != BLANK).any(axis=1)

    @cached_property
    def commonest(self) -> Array:
        """For each distinct answer, whether no other to its question was given more often."""
        counts = np.where(self.values == BLANK, 0, self.counts[self.values])
        return np.isin(np.arange(len(self.counts)), self.values[counts == counts.max(axis=0)])

    @cached_property
    def rarity(self) -> Array:
        """For each text and question: up to 2 for a short written answer, by how few gave it to the letter."""
        given = self.values != BLANK
        is_short = given & (self.ends - self.starts <= SHORT) & (self.sorts == Sort.WRITTEN)
        return is_short * (np.log(given.sum(axis=0) / self.counts[self.values]) - 1).clip(0, 2).astype(np.float32)

    def identical(self, a: Array | int, b: Array | int, questions: Array | int | slice = slice(None)) -> Array:
        """The `rarity` of two texts' answers where they are the same, or else 0."""
        return self.rarity[a, questions] * (self.values[a, questions] == self.values[b, questions])

    @classmethod
    def of(cls, texts: int, questions: Sequence[Sequence[Given]]) -> Self:
        values, starts, ends = np.full((3, texts, len(questions)), BLANK, np.int32)
        sorts: list[Sort] = []
        marks: list[int] = []
        plain_once = cache(plain)
        for column, given in enumerate(questions):
            rows, answers, sections = map(list, zip(*given, strict=True))
            typed = Counter(answers)
            closed = 2 * sum(section.kind == ANSWER for section in sections) > len(sections)
            sorts.append(Sort.CLOSED if closed else sort_of(typed))
            forms = {answer: plain_once(answer) if sorts[-1] == Sort.CLOSED else answer for answer in typed}
            numbers = {form: number for number, form in enumerate(dict.fromkeys(forms.values()), len(marks))}
            values[rows, column] = [numbers[forms[answer]] for answer in answers]
            starts[rows, column] = [section.start for section in sections]
            ends[rows, column] = [section.end for section in sections]
            awarded = {forms[answer]: s.right for _, answer, s in given if s.right is not None}
            keys = {plain_once(section.key) for section in sections if section.key and sorts[-1] == Sort.CLOSED}
            marks += (_mark(form, awarded.get(form), keys) for form in numbers)
        counts = np.bincount(values[values != BLANK], minlength=len(marks))
        return cls(values, starts, ends, np.array(sorts, np.int8), np.array(marks, np.int8), counts)


def by_question(texts: Sequence[str], answers: Sequence[Sequence[Section]]) -> list[list[Given]]:
    """The answers to each question that two or more answered. Its wording tells which it is, wherever it stood."""
    found: dict[tuple[str, int], list[Given]] = defaultdict(list)
    wording = cache(lambda name: " ".join(name.casefold().split()))
    for row, (text, sections) in enumerate(zip(texts, answers, strict=True)):
        names = [wording(section.name) for section in sections]
        repeats = {name for name, count in Counter(names).items() if count > 1}
        for name, section in zip(names, sections, strict=True):
            place = section.question if not name or name in repeats else 0
            found[name, place].append((row, text[section.start : section.end], section))
    # Where some have one wording twice, as with "Explain your answer", the place decides for everybody.
    for name in {name for name, place in found if place}:
        for given in found.pop((name, 0), ()):
            found[name, given[2].question].append(given)
    return sorted((given for given in found.values() if len(given) > 1), key=lambda given: given[0][2].question)


def _mark(answer: str, awarded: bool | None, keys: set[str]) -> int:
    """The points that were given outrank the key, which names only one of the answers that are accepted."""
    if awarded is not None:
        return RIGHT if awarded else WRONG
    if not keys:
        return UNKNOWN
    return RIGHT if any(fits_key(answer, key) for key in keys) else WRONG
