"""The evidence in answers of a sentence or a few. docs/tests.md explains it."""

from dataclasses import dataclass

import numpy as np

from plagcheck.answers.overlaps import Overlaps
from plagcheck.answers.pairs import PACKING, totals, with_others
from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import BLANK, Sheets
from plagcheck.arrays import Array

MOST = 5.5  # that one answer weighs. It is too little for a flag: one shared sentence may be from the textbook
MOST_USUAL = 1.3  # that one answer adds to what a student usually shares
ACQUAINTED = 1.5  # the weight of rare wording in another answer, from which two students are no strangers
SHORT = 40  # characters of an answer that has too few word pairs to tell


@dataclass(frozen=True)
class Fit:
    rare: float  # the weight of wording that few others have
    rare_from: float  # how much of that begins to tell
    whole: float  # the weight of two answers that are the same from end to end
    padding: float  # word pairs by which each answer is taken to be longer, since short ones agree by chance
    strangers: float  # how fast an answer loses weight when others, who share nothing else, have its wording too
    usual: float  # how many times a student's overlap with an average classmate is taken off
    identical: float  # the weight of a short answer that is the same to the letter


FIT = Fit(0.75, 0.38, 5.8, 3.8, 0.25, 10, 0.85)  # from benchmarks/calibrate_quizzes.py


def weights(overlaps: Overlaps, fit: Fit = FIT) -> Array:
    """Of each overlap."""
    likeness = overlaps.matching / (overlaps.longer + fit.padding)
    rare = fit.rare * np.log1p(overlaps.rare / fit.rare_from)
    weight = rare + fit.whole * likeness**2 * overlaps.surprise
    return (weight / (1 + fit.strangers * _with_strangers(overlaps, rare.clip(max=MOST)))).clip(max=MOST)


def evidence(
    overlaps: Overlaps, weight: Array, pairs: Array, same: Array, takers: Array | int, fit: Fit = FIT
) -> Array:
    """Of each pair, given its `identical` answers. What the two share with anybody would add up over a long test."""
    usual = weight.clip(max=MOST_USUAL)
    texts = max(overlaps.texts, int((pairs % PACKING).max(initial=0)) + 1)
    of_each = np.sum([np.bincount(side, usual, texts) for side in np.divmod(overlaps.pairs, PACKING)], axis=0)
    besides = of_each[pairs // PACKING] + of_each[pairs % PACKING] - 2 * totals(overlaps.pairs, usual, pairs)
    mean = besides / 2 / np.maximum(1, takers - 2)
    return (totals(overlaps.pairs, weight, pairs) + fit.identical * same - fit.usual * mean).clip(min=0)


def identical(sheets: Sheets, pairs: Array) -> Array:
    """For each pair, its short answers that are the same to the letter. Each counts up to 2, by how few gave it."""
    (a, b), found = np.divmod(pairs, PACKING), np.zeros(len(pairs))
    for question in np.flatnonzero(sheets.sorts == Sort.WRITTEN):
        values, lengths = sheets.values[:, question], sheets.ends[:, question] - sheets.starts[:, question]
        same = (values[a] == values[b]) & (values[a] != BLANK) & (lengths[a] <= SHORT)
        found += same * (np.log((values != BLANK).sum() / sheets.counts[values[a]]) - 1).clip(0, 2)
    return found


def _with_strangers(overlaps: Overlaps, weight: Array) -> Array:
    """For each overlap, how much its two answers share with third students who have no other telling one with them.

    That is the mark of a textbook. A ring's members share several answers, and so do not excuse each other.
    """
    is_telling = weight >= ACQUAINTED
    is_only = totals(overlaps.pairs, is_telling, overlaps.pairs) == is_telling
    answers = [overlaps.questions * overlaps.texts + text for text in np.divmod(overlaps.pairs, PACKING)]
    return with_others(weight * is_only, *answers)
