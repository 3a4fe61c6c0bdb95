"""Runs of measurements, in a table or a list, that only a few students have."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations
from math import log
from typing import Self

import numpy as np

from plagcheck.answers.pairs import PACKING
from plagcheck.answers.runs import SHORTEST_RUN, Run, runs_in
from plagcheck.arrays import Array
from plagcheck.kinds import Words
from plagcheck.sections import Mark

IN_A_ROW = 4  # numbers that must agree, so that the others around them can be changed
MOST_HOLDERS = 12
LEAST_SHARE, LONG_MATCH = 0.5, 30  # of a run, or so many numbers, must match: long logs meet here and there by chance
PER_DIGIT = 1.2  # the most evidence that a significant digit gives; the first gives a quarter of it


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
        runs = [run for text, own in enumerate(marks) for run in runs_in(words, aside, text, own)]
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
