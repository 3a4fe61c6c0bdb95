"""How alike two parts are, before the rest of the class is taken into account."""

from collections.abc import Collection
from functools import partial
from itertools import chain

import numpy as np
import scipy

from plagcheck.arrays import Array, in_threads
from plagcheck.matching.paraphrase.parts import Part, Parts
from plagcheck.matching.paraphrase.space import Space

PAIRED_WEIGHT, CLEAR_WEIGHT, RUN_WEIGHT = 0.3, 0.35, 0.05  # against cover, which alone favours short and vague texts
SHORTER_SIDE = 0.65  # of cover; more finds more condensed copies and fewer free rewrites
CHANCE = 0.1  # the similarity that unrelated phrases reach
MOST_SIMILARITY = 0.45  # more counts no extra, so that two or three shared quotations cannot carry a pair
SHARPNESS = 15  # how strongly a sentence prefers its best match to its second best
RUN_FROM, RUN_TO, SKIP = 0.12, 0.4, 0.03  # a phrase adds its similarity within these to a run; skipping one costs
LENGTH_POWER = 0.375  # 0.5 would give plain shares; less lets many matches count for more than the same share of few
BATCH = 48  # pairs that are measured together


def likeness(space: Space, a: Part, b: Part) -> float:
    """About 0.6 for two essays on one prompt, 0.9 for an essay and a free rewrite, and 1.4 for a close rewording."""
    return likenesses(space, [(a, b)])[a, b]


def likenesses(space: Space, pairs: Collection[Parts]) -> dict[Parts, float]:
    """As `likeness`, and faster for many. Pairs of about one shape share a batch."""
    space.place(chain(*pairs))
    ranked = {pair: _shorter_first(*pair) for pair in pairs}
    ordered = sorted(pairs, key=lambda pair: (ranked[pair][1].size // 8, ranked[pair][0].rank, ranked[pair][1].rank))
    batches = ([ranked[pair] for pair in ordered[start : start + BATCH]] for start in range(0, len(ordered), BATCH))
    return dict(zip(ordered, chain(*in_threads(partial(_likenesses, space), batches)), strict=True))


def pairing(space: Space, a: Part, b: Part) -> float:
    """The part of a likeness that tells a free rewrite from another essay best."""
    space.place([a, b])
    phrases = _phrase_similarities(space, [_shorter_first(a, b)])
    return float((_cover(*phrases) + 2.5 * _paired(*phrases))[0])


def _shorter_first(a: Part, b: Part) -> Parts:
    return (a, b) if a.rank <= b.rank else (b, a)


def _likenesses(space: Space, pairs: list[Parts]) -> list[float]:
    """Each measure takes a padded matrix of similarities for each pair, and its numbers of rows and columns."""
    phrases, rows, columns = _phrase_similarities(space, pairs)
    clear = _clear(space.sentences.similarities(pairs), *np.array([(len(a.rows), len(b.rows)) for a, b in pairs]).T)
    matched = _cover(phrases, rows, columns) + PAIRED_WEIGHT * _paired(phrases, rows, columns)
    return (matched + CLEAR_WEIGHT * clear + RUN_WEIGHT * _run(phrases)).tolist()


def _phrase_similarities(space: Space, pairs: list[Parts]) -> tuple[Array, Array, Array]:
    rows, columns = np.array([(a.size, b.size) for a, b in pairs]).T
    return np.minimum(space.phrases.similarities(pairs), MOST_SIMILARITY), rows, columns


def _cover(similarity: Array, rows: Array, columns: Array) -> Array:
    """How well each one's phrases find a match anywhere in the other. The shorter one's are the rows."""
    return 2 * (SHORTER_SIDE * _best(similarity, 2) / rows + (1 - SHORTER_SIDE) * _best(similarity, 1) / columns)


def _paired(similarity: Array, rows: Array, columns: Array) -> Array:
    """How well their phrases pair off one to one, so that a point made five times counts once."""
    gains = np.maximum(similarity - CHANCE, 0)
    matrices = (each[:height, :width] for each, height, width in zip(gains, rows, columns, strict=True))
    return np.array([paired_off(each).sum() for each in matrices]) / (rows * columns) ** LENGTH_POWER


def _clear(similarity: Array, rows: Array, columns: Array) -> Array:
    """How many of their sentences have one clear counterpart."""
    _, height, width = similarity.shape
    real = (np.arange(height) < rows[:, None])[:, :, None] & (np.arange(width) < columns[:, None])[:, None]
    both = mutual(similarity, real)
    return (_best(both, 1) + _best(both, 2)) / 2 / (rows * columns) ** LENGTH_POWER


def _best(matrices: Array, axis: int) -> Array:
    """For each matrix, the sum of its highest values along an axis."""
    return matrices.max(axis=axis, initial=0).sum(axis=1, dtype=float)


def _run(similarity: Array) -> Array:
    """The best unbroken run of matching phrases, which shows a reworded paragraph in an essay of one's own."""
    # best[i, j, pair] is the best run that ends there. Two rows and columns of zeros come first.
    pairs, height, width = similarity.shape
    best = np.zeros((height + 2, width + 2, pairs), np.float32)
    best[2:, 2:] = (np.minimum(similarity, RUN_TO) - RUN_FROM).transpose(1, 2, 0)  # so the padding only shortens a run
    for row, above, skipped in zip(best[2:, 2:], best[1:], best[:, 1:-1], strict=False):
        row += np.maximum(above[1:-1], np.maximum(above[:-2], skipped) - SKIP)
        np.maximum(row, 0, out=row)
    return best.max(axis=0).max(axis=0)


def mutual(similarity: Array, real: Array | bool = True) -> Array:
    """Near 1 where two sentences each prefer the other to all else, and near 0 where they have other choices."""
    liking = np.exp(SHARPNESS * np.minimum(similarity, 1)) * real
    return liking / np.sqrt(liking.sum(axis=-2, keepdims=True) * liking.sum(axis=-1, keepdims=True) + 1e-20)


def shared_wording(a: Array, b: Array) -> float:
    """The cosine of two sets of word pairs."""
    return len(np.intersect1d(a, b, assume_unique=True)) / max(1.0, float(np.sqrt(len(a) * len(b))))


def paired_off(gains: Array) -> Array:
    """The cells with the highest sum, of which no two share a row or a column."""
    return gains[scipy.optimize.linear_sum_assignment(gains, maximize=True)]
