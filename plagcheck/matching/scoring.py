"""The score: how much a pair's shared wording says, given what the rest of the class wrote.

docs/method.md has the formula in words.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.aligner import LUCK
from plagcheck.matching.clusters import Clusters
from plagcheck.matching.corpus import PUBLIC, Corpus
from plagcheck.matching.layout import Layout
from plagcheck.matching.phrases import LENGTH

ENOUGH = 23.0  # points that make a score of 0.5; lower finds shorter copies, and flags more honest pairs
WIDER = 1.5  # a phrase is known elsewhere when this many times more texts have it than have the whole passage
MUCH = 0.25  # of a passage; with this share known elsewhere, it is never called the pair's alone
MOST_FOR_HOLDERS, MOST_FOR_SOURCE = 3, 2  # the most that points are divided by when many texts have a passage
LUCK_FOR_LENGTH = 3  # points that a passage gives up for each unit of `Layout.largeness`
BULK_FROM, BULK_FULL = 0.5, 0.7  # shares of a text between which its matched words come to count whoever has them
COSINE_PART = 0.4  # what a cosine of 1 scores by itself: it ranks the pairs that share no wording, and flags none


@dataclass(frozen=True)
class Standing:
    """What the rest of the class says about some passages."""

    # For each passage:
    holders: Array  # how many texts have it, the pair included: the count that three quarters of its phrases reach
    known: Array  # the share of its words that lie deep in wording which somebody quotes or which yet more texts have
    # For each match:
    rarity: Array  # 1 if only the holders have the phrases around it, and less the more texts do
    quoted: Array

    @classmethod
    def of(cls, corpus: Corpus, layout: Layout, passages: Clusters) -> Self:
        at, labels = layout.words[np.stack([passages.i, passages.j])], passages.labels
        # For each phrase that a matched word is part of, each text and each match: how many texts have the phrase.
        spread = corpus.spread.take(at - np.arange(LENGTH)[:, None, None], mode="clip")
        both = (spread[0, 0] == spread[0, 1]) & (spread[0, 0] >= 2)
        ranked = np.append(np.sort(labels[both] << 32 | spread[0, 0, both]) & 0xFFFFFFFF, 0)
        counts = np.bincount(labels[both], minlength=len(passages.starts))
        holders = np.where(counts > 0, ranked[np.cumsum(counts) - counts + counts // 4], 2)
        public = spread == PUBLIC
        wider = ((spread - np.float32(1)) / (holders[labels] - 1).astype(np.float32)).clip(min=1)
        known = np.bincount(labels, (public | (wider > WIDER)).all(axis=0).any(axis=0)) / np.bincount(labels)
        return cls(holders, known, (~public / wider).mean(axis=(0, 1)), public.any(axis=(0, 1)))

    @property
    def classmates(self) -> Array:
        """How many other texts have all or much of each passage."""
        return np.maximum(self.holders - 2, self.known >= MUCH)


def pair_points(
    layout: Layout, passages: Clusters, runs: Clusters, standing: Standing, shares: Array, with_source: Array
) -> Array:
    """Each pair's points. `runs` are those within the passages, and `shares` has each pair's larger share."""
    earned = runs.beyond(LUCK, layout.sizes)
    in_a, in_b, pair = earned[passages.i], earned[passages.j], layout.pair_of(passages.firsts)
    points = passages.total(in_a * standing.rarity, in_b * standing.rarity)
    # A passage that is partly known elsewhere probably came from elsewhere as a whole.
    points *= (1 - standing.known) ** 2
    points /= np.minimum((standing.holders - 1) ** 0.25, np.where(with_source[pair], MOST_FOR_SOURCE, MOST_FOR_HOLDERS))
    points = np.bincount(pair, (points - LUCK_FOR_LENGTH * layout.largeness[pair]).clip(min=0), len(shares))
    # When most of a text is matched, it is a copy however many others are too.
    bulk = np.bincount(pair, passages.total(in_a * ~standing.quoted, in_b * ~standing.quoted), len(shares))
    return np.maximum(points, bulk * np.interp(shares, [BULK_FROM, BULK_FULL], [0, 1]))


def wording_score(points: Array) -> Array:
    return points / (points + ENOUGH)


def score_of(points: Array, cosines: Array, reworded: Array) -> Array:
    """The highest of three. Rewording is the weaker evidence, so its score rises half as fast beyond 0.5."""
    parts = wording_score(points), COSINE_PART * cosines**2, np.minimum(reworded, 0.25 + reworded / 2)
    scores: Array = np.maximum.reduce(parts).round(6)
    return scores
