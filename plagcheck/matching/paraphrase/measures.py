"""How alike two parts are, before the rest of the class is taken into account."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from plagcheck.arrays import Array

CHANCE = 0.1  # the similarity that unrelated phrases reach
ENOUGH = 0.5  # more counts no extra, so that two or three shared quotations cannot carry a pair
SHARPNESS = 15  # how strongly a sentence prefers its best match to its second best
LENGTH_POWER = 0.375  # 0.5 would give plain shares; less lets many matches count for more than the same share of few


class Measures(NamedTuple):
    phrases: float  # how well their phrases pair off, one to one
    sentences: float  # how many sentences are clearly each other's best match
    order: float  # how well their sentences pair off without crossing
    wording: float  # how much they share word for word


def measure(sentences: Array, phrases: Array, wording: float) -> Measures:
    """`sentences` and `phrases` hold the similarity of each one in a part to each one in the other."""
    gains = _gains(phrases)
    return Measures(
        phrases=gains[linear_sum_assignment(gains, maximize=True)].sum() / phrases.size**LENGTH_POWER,
        sentences=mutual(sentences).sum() / sentences.size**LENGTH_POWER,
        order=_in_order(_gains(sentences)) / sentences.size**LENGTH_POWER,
        wording=np.sqrt(wording),
    )


def mutual(similarity: Array) -> Array:
    """Near 1 where two sentences each prefer the other to all else, and near 0 where either has other choices."""
    liking = np.exp(SHARPNESS * similarity)
    both: Array = liking / liking.sum(axis=0) * liking / liking.sum(axis=1, keepdims=True)
    return both


def shared(a: Array, b: Array) -> float:
    """The cosine of two sets."""
    return len(np.intersect1d(a, b, assume_unique=True)) / max(1.0, float(np.sqrt(len(a) * len(b))))


def _gains(similarity: Array) -> Array:
    return similarity.clip(CHANCE, ENOUGH) - CHANCE


def _in_order(gains: Array) -> float:
    """The most that can be gained by pairing rows with columns, both in rising order."""
    gains = gains if len(gains) <= gains.shape[1] else gains.T
    best = np.zeros(gains.shape[1] + 1, np.float32)
    for row in gains:
        np.maximum.accumulate(np.maximum(best[1:], best[:-1] + row), out=best[1:])
    return float(best[-1])
