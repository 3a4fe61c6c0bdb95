"""The evidence in answers of a sentence or a few. docs/tests.md explains it."""

from dataclasses import dataclass

import numpy as np

from plagcheck.answers.overlaps import Overlaps
from plagcheck.answers.pairs import PACKING, totals
from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import Sheets
from plagcheck.arrays import Array

MOST = 5.5  # that one answer weighs. It is too little for a flag: one shared sentence may be from the textbook
MOST_USUAL = 1.3  # that one answer adds to what a student usually shares
ALONE = 4  # the power of an overlap's share of its pair's rare wording, by which it counts as one between strangers


@dataclass(frozen=True)
class Fit:
    rare: float  # the weight of wording that few others have
    whole: float  # the weight of two answers that are the same from end to end
    padding: float  # word pairs by which each answer is taken to be longer, since short ones agree by chance
    strangers: float  # how fast an answer loses weight when others, who share nothing else, have its wording too
    usual: float  # how many times a student's overlap with an average classmate is taken off
    identical: float  # the weight of a short answer that is the same to the letter


FIT = Fit(rare=1.2, whole=8.1, padding=17, strangers=0.75, usual=16, identical=1.5)  # benchmarks/calibrate_quizzes.py


def weights(overlaps: Overlaps, fit: Fit = FIT) -> Array:
    """Of each overlap, besides what its answers weigh for being identical."""
    likeness = overlaps.matching / (overlaps.longer + fit.padding)
    weight = fit.rare * overlaps.rare + fit.whole * likeness**2 * overlaps.surprise
    weight /= 1 + fit.strangers * _with_strangers(overlaps)
    return weight.clip(max=MOST - fit.identical * overlaps.identical)


def evidence(overlaps: Overlaps, pairs: Array, same: Array, takers: Array, fit: Fit = FIT) -> Array:
    """Of each pair, given its `identical` answers."""
    shared = totals(overlaps.pairs, weights(overlaps, fit), pairs) + fit.identical * same
    return (shared - fit.usual * _with_classmates(overlaps, pairs) / np.maximum(1, takers - 2)).clip(min=0)


def identical(sheets: Sheets, pairs: Array) -> Array:
    """For each pair, the sum over its questions of `Sheets.identical`."""
    a, b = np.divmod(pairs, PACKING)
    questions = np.flatnonzero(sheets.sorts == Sort.WRITTEN).tolist()
    return sum((sheets.identical(a, b, question) for question in questions), np.zeros(len(pairs)))


def _with_strangers(overlaps: Overlaps) -> Array:
    """For each overlap, the rare wording that its two answers share with third students who share little else.

    That is the mark of a textbook. A ring's members share several answers, and so do not excuse each other.
    """
    rare = overlaps.rare.clip(max=MOST)
    alone = rare * (rare / totals(overlaps.pairs, rare, overlaps.pairs).clip(min=1e-6)) ** ALONE
    a, b = np.divmod(overlaps.pairs, PACKING)
    one, other = np.array([a, b]) + overlaps.questions * (b.max(initial=0) + 1)  # a number for each answer
    of_each = np.bincount(np.append(one, other), np.tile(alone, 2))
    return of_each[one] + of_each[other] - 2 * alone


def _with_classmates(overlaps: Overlaps, pairs: Array) -> Array:
    """For each pair, the mean of what its two students share with all others. Over a long test, chance adds up."""
    rare, (a, b) = overlaps.rare.clip(max=MOST_USUAL), np.divmod(pairs, PACKING)
    of_each = np.bincount(np.ravel(np.divmod(overlaps.pairs, PACKING)), np.tile(rare, 2), b.max(initial=0) + 1)
    return (of_each[a] + of_each[b]) / 2 - totals(overlaps.pairs, rare, pairs)
