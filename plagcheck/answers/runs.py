"""Find the runs of numbers in a text's tables and lists."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from plagcheck.answers.tables import tables_in
from plagcheck.answers.values import figure
from plagcheck.arrays import Array
from plagcheck.kinds import Words
from plagcheck.sections import Mark

SHORTEST_RUN = 6  # numbers
MOST_LETTERS = 12  # between two numbers of a run: a unit and a label, and not a sentence
MOST_NUMBERS = 20_000  # of one text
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


def runs_in(words: Words, aside: Array, text: int, marks: Sequence[Mark]) -> Iterator[Run]:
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
