"""How alike two parts are, before the rest of the class is taken into account."""

from collections.abc import Iterable
from functools import partial
from itertools import chain

import numpy as np
from scipy.optimize import linear_sum_assignment

from plagcheck.arrays import Array, in_threads
from plagcheck.matching.paraphrase.parts import Part
from plagcheck.matching.paraphrase.space import Space

PAIRED_WEIGHT, CLEAR_WEIGHT, RUN_WEIGHT = 0.3, 0.35, 0.05  # against cover, which alone favours short and vague texts
SHORTER_SIDE = 0.65  # of cover; more finds more condensed copies and fewer free rewrites
CHANCE = 0.1  # the similarity that unrelated phrases reach
MOST_SIMILARITY = 0.45  # more counts no extra, so that two or three shared quotations cannot carry a pair
SHARPNESS = 15  # how strongly a sentence prefers its best match to its second best
RUN_FROM, RUN_TO, SKIP = 0.12, 0.4, 0.03  # a phrase adds its similarity within these to a run; skipping one costs
LENGTH_POWER = 0.375  # 0.5 would give plain shares; less lets many matches count for more than the same share of few
BATCH = 128  # pairs whose runs are looked for together


def likeness(space: Space, a: Part, b: Part) -> float:
    """About 0.6 for two essays on one prompt, 0.9 for an essay and a free rewrite, and 1.4 for a close rewording."""
    return likenesses(space, [(a, b)])[a, b]


def likenesses(space: Space, pairs: Iterable[tuple[Part, Part]]) -> dict[tuple[Part, Part], float]:
    """As `likeness`, and faster for many. Pairs of about one size share a batch."""
    ordered = sorted(pairs, key=lambda pair: sorted((part.rank for part in pair), reverse=True))
    batches = (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH))
    return dict(zip(ordered, chain(*in_threads(partial(_batch, space), batches)), strict=True))


def _batch(space: Space, pairs: list[tuple[Part, Part]]) -> list[float]:
    ranked = [sorted(pair, key=lambda part: part.rank) for pair in pairs]
    phrases = [np.minimum(space.phrases(a) @ space.phrases(b).T, MOST_SIMILARITY) for a, b in ranked]
    sentences = [space.sentences(a) @ space.sentences(b).T for a, b in ranked]
    return [
        _cover(each) + PAIRED_WEIGHT * _paired(each) + CLEAR_WEIGHT * clear + RUN_WEIGHT * run
        for each, clear, run in zip(phrases, map(_clear, sentences), _runs(phrases), strict=True)
    ]


def pairing(space: Space, a: Part, b: Part) -> float:
    """The part of a likeness that tells a free rewrite from another essay best."""
    a, b = sorted((a, b), key=lambda part: part.rank)
    phrases = np.minimum(space.phrases(a) @ space.phrases(b).T, MOST_SIMILARITY)
    return _cover(phrases) + 2.5 * _paired(phrases)


def _cover(similarity: Array) -> float:
    """How well each one's phrases find a match anywhere in the other. The shorter one's are the rows."""
    shorter, longer = similarity.max(axis=1).sum() / len(similarity), similarity.max(axis=0).sum() / len(similarity.T)
    return 2 * float(SHORTER_SIDE * shorter + (1 - SHORTER_SIDE) * longer)


def _paired(similarity: Array) -> float:
    """How well their phrases pair off one to one, so that a point made five times counts once."""
    gains = np.maximum(similarity - CHANCE, 0)
    return float(gains[linear_sum_assignment(gains, maximize=True)].sum() / gains.size**LENGTH_POWER)


def _clear(similarity: Array) -> float:
    """How many of their sentences have one clear counterpart."""
    both = mutual(similarity)
    return float((both.max(axis=0).sum() + both.max(axis=1).sum()) / 2 / both.size**LENGTH_POWER)


def _runs(similarities: list[Array]) -> list[float]:
    """The best unbroken run of matching phrases, which shows a reworded paragraph in an essay of one's own."""
    # best[i, j, pair] is the best run that ends there. Two rows and columns of zeros come first.
    best = np.zeros((*np.max([each.shape for each in similarities], axis=0) + 2, len(similarities)), np.float32)
    for pair, each in enumerate(similarities):
        best[2 : 2 + len(each), 2 : 2 + each.shape[1], pair] = each
    best[2:, 2:] = np.minimum(best[2:, 2:], RUN_TO) - RUN_FROM  # so the padding only shortens a run
    for row, above, skipped in zip(best[2:, 2:], best[1:], best[:, 1:-1], strict=False):
        row += np.maximum(above[1:-1], np.maximum(above[:-2], skipped) - SKIP)
        np.maximum(row, 0, out=row)
    runs: list[float] = best.max(axis=(0, 1)).tolist()
    return runs


def mutual(similarity: Array) -> Array:
    """Near 1 where two sentences each prefer the other to all else, and near 0 where they have other choices."""
    liking = np.exp(SHARPNESS * np.minimum(similarity, 1))
    both: Array = liking / np.sqrt(liking.sum(axis=0) * liking.sum(axis=1, keepdims=True))
    return both


def shared_wording(a: Array, b: Array) -> float:
    """The cosine of two sets of word pairs."""
    return len(np.intersect1d(a, b, assume_unique=True)) / max(1.0, float(np.sqrt(len(a) * len(b))))
