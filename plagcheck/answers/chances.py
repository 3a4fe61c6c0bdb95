"""How likely each student was to give each of their answers, working alone."""

import numpy as np
import scipy

from plagcheck.answers.agreement import Agreement
from plagcheck.answers.sheets import BLANK, RIGHT
from plagcheck.arrays import Array

LEAST = 0.01  # no answer is taken to be less likely, so that a single one never makes a flag
PEERS, FEWEST_PEERS = 0.2, 8  # the share of the class that is most like a student; a ring must be smaller to be seen
HABIT, SMALLEST_HABIT = 5, 0.1  # how many must give an answer, and the least share of the class that a habit has
MOST_DISCOUNT = 0.8
ROUNDS = 12  # of fitting the Rasch model, which settles in about half as many


def chances(values: Array, marks: Array, agreement: Agreement) -> Array:
    """For each student and question. What explains an answer best counts: the student's mark, peers or habits."""
    good = _good_answers(values, marks)
    chance = _by_mark(agreement.holders, good[values] & (values != BLANK))
    return (
        np.maximum.reduce([chance, _by_peers(values, agreement), _by_habit(agreement)])
        .clip(LEAST, 1)
        .astype(np.float32)
    )


def _good_answers(values: Array, marks: Array) -> Array:
    """For each distinct answer, whether it is right, or else the commonest to a question with no known right one."""
    good: Array = marks == RIGHT
    for column in values.T:
        given = column[column != BLANK]
        if not good[given].any():
            distinct, counts = np.unique(given, return_counts=True)
            good[distinct[counts.argmax()]] = True
    return good


def _by_mark(counts: Array, good: Array) -> Array:
    """The chance of being right or wrong there, times the share of those likewise right or wrong who gave it."""
    given = counts > 0
    right = _rasch(good, given)
    alike = np.where(good, good.sum(axis=0), (given & ~good).sum(axis=0))
    # Where many answers are given once, the next student probably gives a new one too (Ney's absolute discounting).
    once, twice = (counts == 1).sum(axis=0), (counts == 2).sum(axis=0)
    discount = np.where(good, 0, (once / (once + twice + 2)).clip(max=MOST_DISCOUNT))
    return np.where(good, right, 1 - right) * (counts - 1 - discount) / (alike - 1).clip(min=1)


def _rasch(good: Array, given: Array) -> Array:
    """The chance of a right answer, from the student's mark and the question's difficulty."""
    logits = np.zeros(good.shape, np.float32)
    for axis in (1, 0) * ROUNDS:
        chance = scipy.special.expit(logits) * given
        spread = (chance * (1 - chance)).sum(axis, keepdims=True)
        logits += ((good - chance).sum(axis, keepdims=True) / (spread + 0.1)).clip(-1, 1)
    return scipy.special.expit(logits)


def _by_peers(values: Array, agreement: Agreement) -> Array:
    """The share who gave it among the students who answer most alike, less a standard error.

    This explains what a mark cannot: another version of the test, another teacher's method, full marks with no key.
    """
    given, texts = values != BLANK, len(values)
    peers = min(texts - 1, max(FEWEST_PEERS, int(PEERS * texts)))
    # Somebody who gives the usual answers agrees with everybody, and is no closer for that.
    usual = agreement.holders.sum(axis=1) / texts
    found = np.zeros(values.shape, np.float32)
    for rows in agreement.blocks():
        closeness = agreement.totals(rows, given[rows]) - usual.astype(np.float32)
        closeness[np.arange(len(rows)), rows] = -np.inf
        chosen = closeness >= np.partition(closeness, -peers, axis=1)[:, -peers, None]
        asked = (chosen.astype(np.float32) @ given.astype(np.float32)).clip(min=1)
        share = agreement.backers(rows, chosen) / asked
        found[rows] = share - np.sqrt(share * (1 - share) / asked)
    return found


def _by_habit(agreement: Agreement) -> Array:
    """For a rare answer in a large class, the share who gave it among those who gave any of the student's rare ones.

    Those who round early, or take g to be 10, give one rare number after another, and all the same ones.
    """
    counts = agreement.holders
    circles = agreement.circles().clip(min=SMALLEST_HABIT * len(counts))[:, None]
    return np.where(agreement.is_rare & (counts >= HABIT), (counts - 1) / circles, 0)
