"""The score: how much a pair's shared wording says, given what the rest of the class wrote.

docs/method.md has the formula in words.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from plagcheck.arrays import Array
from plagcheck.kinds import Calibration
from plagcheck.matching.aligner import EXACT
from plagcheck.matching.clusters import Clusters
from plagcheck.matching.corpus import PUBLIC, Corpus
from plagcheck.matching.layout import Layout
from plagcheck.matching.manner import Manner
from plagcheck.matching.phrases import LENGTH

MUCH = 0.25  # of a passage; with this share known elsewhere, it is never called the pair's alone


@dataclass(frozen=True)
class Prevalence:
    """How widely the rest of the class has some passages."""

    # For each passage:
    holders: Array  # how many texts have it, the pair included: the count that three quarters of its phrases reach
    known: Array  # the share of its words that lie deep in wording which somebody quotes or which yet more texts have
    # For each match:
    rarity: Array  # 1 if only the holders have the phrases around it, and less the more texts do
    quoted: Array

    @classmethod
    def of(cls, corpus: Corpus, layout: Layout, passages: Clusters) -> Self:
        at, labels = layout.words[np.stack([passages.i, passages.j])], passages.labels
        # The next three are indexed by how many words before the match the phrase starts, by text, and by match.
        spread = corpus.spread.take(at - np.arange(LENGTH)[:, None, None], mode="clip")
        holders = _holders(spread[0, 0], spread[0, 1], labels, len(passages.starts))
        public = spread == PUBLIC
        ratio = ((spread - np.float32(1)) / (holders[labels] - 1).astype(np.float32)).clip(min=1)
        elsewhere = (public | (ratio > layout.calibration.known_ratio)).all(axis=0).any(axis=0)
        known = np.bincount(labels, elsewhere) / np.bincount(labels)
        return cls(holders, known, (~public / ratio).mean(axis=(0, 1)), public.any(axis=(0, 1)))

    @property
    def classmates(self) -> Array:
        """How many other texts have all or much of each passage."""
        return np.maximum(self.holders - 2, self.known >= MUCH)


def _holders(in_a: Array, in_b: Array, labels: Array, passages: int) -> Array:
    """For each passage, the lower quartile of the spreads of the phrases that both texts have there, or else 2."""
    both = (in_a == in_b) & (in_a >= 2)
    ranked = np.append(np.sort(labels[both] << 32 | in_a[both]) & 0xFFFFFFFF, 0)  # by passage, and then by spread
    counts = np.bincount(labels[both], minlength=passages)
    return np.where(counts > 0, ranked[np.cumsum(counts) - counts + counts // 4], 2)


def pair_points(
    corpus: Corpus,
    layout: Layout,
    passages: Clusters,
    runs: Clusters,
    prevalence: Prevalence,
    shares: Array,
    with_source: Array,
) -> Array:
    """A row for each pair, with the `points`, `peculiar` and `plain` of a `Shared`.

    `runs` are those within the passages, and `shares` has each pair's larger share.
    """
    fit = layout.calibration
    earned = runs.beyond(fit.chance_weight, layout.sizes)  # by position
    in_a, in_b = earned[passages.i], earned[passages.j]  # by match
    pair = layout.pair_of(passages.firsts)  # by passage, as `points` is until it is summed
    points = passages.total(in_a * prevalence.rarity, in_b * prevalence.rarity)
    # A passage that is partly known elsewhere probably came from elsewhere as a whole.
    points *= (1 - prevalence.known) ** 2
    most = np.where(with_source[pair], fit.most_for_source, fit.most_for_holders)
    points /= np.minimum((prevalence.holders - 1) ** 0.25, most)
    points = (points - fit.points_for_length * layout.log_length[pair]).clip(min=0)
    manner = Manner.of(corpus, layout, passages, len(shares))
    points = np.bincount(pair, points, len(shares)) * manner.weight(fit)
    # When most of a text is matched, it is a copy however many others are too.
    unquoted = passages.total(in_a * ~prevalence.quoted, in_b * ~prevalence.quoted)
    bulk = np.bincount(pair, unquoted, len(shares)) * np.interp(shares, fit.bulk_shares, [0, 1])
    # So is a long run that is nearly exact.
    sizes, owners = runs.size(layout.sizes), layout.pair_of(runs.firsts)
    long = np.isin(np.arange(len(shares)), owners[runs.is_exact(EXACT) & (sizes >= fit.long_run)])
    by_chance = np.exp(layout.log_length)
    alone = manner.alone * fit.points_for_alone / by_chance
    peculiar = np.where(long, np.maximum(points, fit.half_points), np.maximum(points * manner.peculiar, alone))
    longest = np.zeros(len(shares))
    np.maximum.at(longest, owners, sizes)
    plain = np.maximum(points, np.maximum(manner.alone, longest * fit.points_for_longest) / by_chance)
    return np.maximum(np.stack([points, peculiar, plain], axis=1), bulk[:, None])


def score_of(points: Array, cosines: Array, fit: Calibration) -> Array:
    return np.maximum(points / (points + fit.half_points), fit.cosine_part * cosines**2).round(6)
