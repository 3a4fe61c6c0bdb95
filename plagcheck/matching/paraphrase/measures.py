"""How alike two parts are, before the rest of the class is taken into account."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from plagcheck.arrays import Array
from plagcheck.matching.paraphrase.parts import Part
from plagcheck.matching.paraphrase.space import Space

PHRASE_WEIGHT, SENTENCE_WEIGHT = 0.3, 0.35  # against cover's 1, which alone would favour short and vague texts
CHANCE = 0.1  # the similarity that unrelated phrases reach
ENOUGH = 0.45  # more counts no extra, so that two or three shared quotations cannot carry a pair
SHARPNESS = 15  # how strongly a sentence prefers its best match to its second best
LENGTH_POWER = 0.375  # 0.5 would give plain shares; less lets many matches count for more than the same share of few


def likeness(space: Space, a: Part, b: Part) -> float:
    """About 0.55 for two essays on one prompt, 0.9 for an essay and a free rewrite, and 1.2 for a close rewording."""
    phrases = np.minimum(space.phrases(a) @ space.phrases(b).T, ENOUGH)
    sentences = space.sentences(a) @ space.sentences(b).T
    return float(_cover(phrases) + PHRASE_WEIGHT * _paired(phrases) + SENTENCE_WEIGHT * _clear(sentences))


def _cover(similarity: Array) -> float:
    """How well each one's phrases find a match anywhere in the other."""
    return float(similarity.max(axis=0).mean() + similarity.max(axis=1).mean())


def _paired(similarity: Array) -> float:
    """How well their phrases pair off one to one, so that a point made five times counts once."""
    gains = np.maximum(similarity - CHANCE, 0)
    return float(gains[linear_sum_assignment(gains, maximize=True)].sum() / gains.size**LENGTH_POWER)


def _clear(similarity: Array) -> float:
    """How many of their sentences have one clear counterpart."""
    both = mutual(similarity)
    return float((both.max(axis=0).sum() + both.max(axis=1).sum()) / 2 / both.size**LENGTH_POWER)


def mutual(similarity: Array) -> Array:
    """Near 1 where two sentences each prefer the other to all else, and near 0 where they have other choices."""
    liking = np.exp(SHARPNESS * np.minimum(similarity, 1))
    both: Array = liking / np.sqrt(liking.sum(axis=0) * liking.sum(axis=1, keepdims=True))
    return both


def shared_wording(a: Array, b: Array) -> float:
    """The cosine of two sets of word pairs."""
    return len(np.intersect1d(a, b, assume_unique=True)) / max(1.0, float(np.sqrt(len(a) * len(b))))
