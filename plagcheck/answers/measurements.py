"""Runs of measurements, in a table or a list, that only a few students have."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations
from math import log
from typing import NamedTuple, Self

import numpy as np

from plagcheck.answers.pairs import PACKING
from plagcheck.answers.tables import tables_in
from plagcheck.answers.values import figure
from plagcheck.arrays import Array
from plagcheck.kinds import Words
from plagcheck.sections import Mark

SHORTEST_RUN = 6  # numbers
IN_A_ROW = 4  # numbers that must agree, so that the others around them can be changed
MOST_LETTERS = 12  # between two numbers of a run: a unit and a label, and not a sentence
MOST_NUMBERS = 20_000  # of one text
MOST_HOLDERS = 12
LEAST_SHARE, LONG_MATCH = 0.5, 30  # of a run, or so many numbers, must match: long logs meet here and there by chance
PER_DIGIT = 1.2  # the most evidence that a significant digit gives; the first gives a quarter of it
YEARS = range(1500, 2100)

_NUMBER = re.compile(r"(?<![\w/.:\[])[-−]?(\d{1,12}(?:\.\d{1,12}|(?<!,\d)(?<!,\d\d),\d{1,12}(?![.,]\d))?)(?![\d/:\]])")
_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789"))
# A text's shape is quick to search: its UTF-8 with "a" for a letter, "0" for what may be a digit, and else spaces.
_MAY_BE_DIGITS = {*b"0123456789", *range(0xD9, 0x100)} - {0xE2}  # with the first bytes of other scripts' digits
_SHAPES = bytes(ord("0" if byte in _MAY_BE_DIGITS else "a" if bytes([byte]).isalpha() else " ") for byte in range(256))
_RUN_SHAPE = re.compile(rb"0(?<!00)0*+(?:(?: *+a){0,%d}+ *+0++){%d}" % (MOST_LETTERS, SHORTEST_RUN - 1))


class Number(NamedTuple):
    value: Decimal
    start: int
    end: int


@dataclass(frozen=True)
class Run:
    text: int
    numbers: list[Number]
    orders: list[list[int]]  # in which they can be read: as written, and down each column of a table
    telling: list[bool]  # False for what was set aside, a year, or one of a series in even steps


@dataclass(frozen=True)
class Measurements:
    """For each run that two texts share. In order of `pairs`."""

    pairs: Array
    evidence: Array
    holders: Array
    extents: Array  # columns of start and end in the lower text, the same in the higher, and matching numbers

    @classmethod
    def of(cls, words: Words, aside: Array, marks: Sequence[Sequence[Mark]], class_size: int, most: int) -> Self:
        """`marks` has each text's, with sources and templates last. What over `most` texts have was handed out."""
        runs = [run for text, own in enumerate(marks) for run in _runs(words, aside, text, own)]
        users = Counter(value for value, _ in {(number.value, run.text) for run in runs for number in run.numbers})
        rows, writers = [], int(np.count_nonzero(words.lengths[:class_size]))
        for (one, other), (in_one, in_other, holders) in _matches(runs, class_size, min(most, MOST_HOLDERS)).items():
            a, b = runs[one], runs[other]
            if len(in_one) >= np.clip(LEAST_SHARE * min(len(a.numbers), len(b.numbers)), SHORTEST_RUN, LONG_MATCH):
                values = {a.numbers[at].value for at in in_one if a.telling[at]}
                values &= {b.numbers[at].value for at in in_other if b.telling[at]}
                evidence = sum(_surprise(value, users[value], writers) for value in values)
                if evidence > 0:
                    (*of_a, count), (*of_b, _) = _extent(a, in_one), _extent(b, in_other)
                    rows.append((a.text * PACKING + b.text, evidence, min(holders), *of_a, *of_b, count))
        table = np.array(sorted(rows), float).reshape(-1, 8)
        whole = table.astype(np.int64)
        return cls(whole[:, 0], table[:, 1], whole[:, 2], whole[:, 3:].astype(np.int32))


def _runs(words: Words, aside: Array, text: int, marks: Sequence[Mark]) -> Iterator[Run]:
    written = words.texts[text]
    encoded = written.encode()
    if len(encoded.translate(None, _NOT_DIGITS)) < 2 * SHORTEST_RUN:
        return
    tables = tables_in(marks)
    if not tables and not _RUN_SHAPE.search(encoded.translate(_SHAPES)):
        return
    cells = [(cell.start, (number, at)) for number, t in enumerate(tables) for row in t for at, cell in enumerate(row)]
    places = np.array([start for start, _ in cells])
    for numbers in _close_together(written, [(table[0][0].start, table[-1][-1].end) for table in tables]):
        starts = [number.start for number in numbers]
        columns: dict[tuple[int, int], list[int]] = defaultdict(list)
        for at, cell in enumerate(places.searchsorted(starts, "right").tolist()):
            if cell and starts[at] < tables[cells[cell - 1][1][0]][-1][-1].end:
                columns[cells[cell - 1][1]].append(at)
        orders = [list(range(len(numbers))), *columns.values()]
        word = words.bounds[text] + words.ends[words.of(text)].searchsorted(starts, "right")
        telling = (aside.take(word, mode="clip") == 0).tolist()
        for at in _made_up([number.value for number in numbers], orders):
            telling[at] = False
        yield Run(text, numbers, orders, telling)


def _close_together(text: str, tables: list[tuple[int, int]]) -> Iterator[list[Number]]:
    runs: list[list[Number]] = [[]]
    for _, found in zip(range(MOST_NUMBERS), _NUMBER.finditer(text), strict=False):
        if runs[-1] and found.start() - (last := runs[-1][-1].end) > MOST_LETTERS:
            in_one_table = any(start <= last and found.start() < end for start, end in tables)
            if not in_one_table and sum(map(str.isalpha, text[last : found.start()][:200])) > MOST_LETTERS:
                runs.append([])
        runs[-1].append(Number(figure(found[1]).normalize(), *found.span()))
    return (run for run in runs if len(run) >= SHORTEST_RUN)


def _made_up(values: list[Decimal], orders: list[list[int]]) -> Iterator[int]:
    """Numbers that were chosen and not measured."""
    yield from (at for at, value in enumerate(values) if value == int(value) and int(value) in YEARS)
    for order in orders:
        for three in zip(order, order[1:], order[2:], strict=False):
            if values[three[0]] + values[three[2]] == 2 * values[three[1]]:
                yield from three


def _matches(runs: list[Run], class_size: int, most: int) -> dict[tuple[int, int], tuple[set[int], set[int], set[int]]]:
    """For each two runs, which numbers of each match, and how many texts have those."""
    places: dict[tuple[Decimal, ...], dict[int, tuple[int, list[int]]]] = defaultdict(dict)
    for number, run in enumerate(runs):
        for order in run.orders:
            values = [run.numbers[at].value for at in order]
            for first in range(len(order) - IN_A_ROW + 1):
                part = slice(first, first + IN_A_ROW)
                places[tuple(values[part])].setdefault(run.text, (number, order[part]))
    found: dict[tuple[int, int], tuple[set[int], set[int], set[int]]] = defaultdict(lambda: (set(), set(), set()))
    for holders in places.values():
        if 2 <= len(holders) <= most and max(holders) < class_size:
            for (one, in_one), (other, in_other) in combinations(holders.values(), 2):
                for seen, new in zip(found[one, other], (in_one, in_other, [len(holders)]), strict=True):
                    seen.update(new)
    return found


def _surprise(value: Decimal, users: int, writers: int) -> float:
    """By how few of the class have this number in any run, and never more than its digits can tell."""
    return max(0, min(log((writers + 1) / users), PER_DIGIT * (len(value.as_tuple().digits) - 0.75)))


def _extent(run: Run, matched: set[int]) -> tuple[int, int, int]:
    """From the first measurement that matches to the last, and how many there are."""
    measured = [run.numbers[at] for at in sorted(matched) if run.telling[at]]
    return measured[0].start, measured[-1].end, len(measured)
