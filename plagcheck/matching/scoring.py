"""The score: how much a pair's shared wording says, given what the rest of the class wrote.

docs/method.md has the formula in words.
"""

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.aligner import LUCK
from plagcheck.matching.clusters import Clusters
from plagcheck.matching.corpus import PUBLIC, Corpus
from plagcheck.matching.layout import Layout
from plagcheck.matching.phrases import LENGTH

ENOUGH = 23.0  # points that make a score of 0.5; lower finds shorter copies, and flags more honest pairs
WIDER = 1.5  # a phrase is known elsewhere when this many times more texts have it than have the whole passage
MOST_FOR_HOLDERS, MOST_FOR_SOURCE = 3, 2  # the most that points are divided by when many texts have a passage
LUCK_FOR_LENGTH = 3  # points that a passage gives up for each unit of `Layout.largeness`
BULK_FROM, BULK_FULL = 0.5, 0.7  # shares of a text between which its matched words come to count whoever has them
COSINE_PART = 0.4  # what a cosine of 1 scores by itself: it ranks the pairs that share no wording, and flags none


def holders_of(corpus: Corpus, layout: Layout, passages: Clusters) -> Array:
    """How many texts have each passage, the pair included: the count that three quarters of its phrases reach."""
    in_a, in_b = (corpus.spread[layout.words[positions]] for positions in (passages.i, passages.j))
    both = (in_a == in_b) & (in_a >= 2)
    ranked = np.append(np.sort(passages.labels[both] << 32 | in_a[both]) & 0xFFFFFFFF, 0)
    counts = np.bincount(passages.labels[both], minlength=len(passages.starts))
    return np.where(counts > 0, ranked[np.cumsum(counts) - counts + counts // 4], 2)


def pair_points(corpus: Corpus, layout: Layout, passages: Clusters, runs: Clusters, holders: Array, b: Array) -> Array:
    """Each pair's points. `runs` are those within the passages, and `b` is each pair's second text."""
    # For each position: what it adds to its passage once its run has paid for luck.
    earned = np.zeros(len(layout.sizes))
    earned[runs.i] = earned[runs.j] = (1 - LUCK / runs.size(layout.sizes).clip(min=LUCK))[runs.labels]
    earned *= layout.sizes
    # For each text, match and phrase that the matched word is part of: how many other texts have the phrase, against
    # how many have the passage.
    at = layout.words[np.stack([passages.i, passages.j])]
    spread = corpus.spread.take(at[:, :, None] - np.arange(LENGTH), mode="clip")
    public = spread == PUBLIC
    wider = ((spread - np.float32(1)) / (holders[passages.labels, None] - 1).astype(np.float32)).clip(min=1)
    rarity = (~public / wider).mean(axis=(0, 2))
    known = (public | (wider > WIDER)).all(axis=2).any(axis=0)

    pair = layout.pair_of(passages.firsts)
    in_a, in_b = earned[passages.i], earned[passages.j]
    points = passages.total(in_a * rarity, in_b * rarity)
    # A passage that is partly known elsewhere probably came from elsewhere as a whole.
    points *= (1 - np.add.reduceat(known, passages.starts, dtype=int) / np.bincount(passages.labels)) ** 2
    points /= np.minimum(
        (holders - 1) ** 0.25, np.where(b[pair] < corpus.class_size, MOST_FOR_HOLDERS, MOST_FOR_SOURCE)
    )
    points = (points - LUCK_FOR_LENGTH * layout.largeness[pair]).clip(min=0)
    unquoted = ~public.any(axis=(0, 2))
    bulk = np.bincount(pair, passages.total(in_a * unquoted, in_b * unquoted), len(b))
    return np.stack([np.bincount(pair, points, len(b)), bulk])


def with_bulk(points: Array, shares: Array, caution: float) -> Array:
    """When most of a text is matched, it is a copy however many others are too."""
    rare, bulk = points
    total: Array = np.maximum(rare, bulk * np.interp(shares.max(axis=1), [BULK_FROM, BULK_FULL], [0, 1])) / caution
    return total


def wording_score(points: Array) -> Array:
    return points / (points + ENOUGH)


def score_of(points: Array, cosines: Array, reworded: Array) -> Array:
    """The highest of three. Rewording is the weaker evidence, so its score rises half as fast beyond 0.5."""
    parts = wording_score(points), COSINE_PART * cosines**2, np.minimum(reworded, 0.25 + reworded / 2)
    scores: Array = np.maximum.reduce(parts).round(6)
    return scores
