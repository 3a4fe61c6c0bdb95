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
SMALL_AND_LARGE = 10, 120  # class sizes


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


@dataclass(frozen=True)
class Earned:
    """What each pair's passages earn, before that is weighed."""

    points: Array
    bulk: Array  # its matched words, as far as they are most of one text
    longest: Array  # words in its longest run
    longest_exact: Array  # the same, of the runs that are nearly exact
    by_chance: Array  # how many times more often than usual texts of their length meet by chance
    with_source: Array
    manner: Manner

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        layout: Layout,
        passages: Clusters,
        runs: Clusters,
        prevalence: Prevalence,
        shares: Array,
        with_source: Array,
    ) -> Self:
        """`runs` are those within the passages, and `shares` has each pair's larger share."""
        fit, pairs = layout.calibration, len(shares)
        earned = runs.beyond(fit.chance_weight, layout.sizes)  # by position
        in_a, in_b = earned[passages.i], earned[passages.j]  # by match
        pair = layout.pair_of(passages.firsts)  # by passage, as `points` is until it is summed
        points = passages.total(in_a * prevalence.rarity, in_b * prevalence.rarity)
        # A passage that is partly known elsewhere probably came from elsewhere as a whole.
        points *= (1 - prevalence.known) ** 2
        most = np.where(with_source[pair], fit.most_for_source, fit.most_for_holders)
        points /= np.minimum((prevalence.holders - 1) ** 0.25, most)
        points = np.bincount(pair, (points - fit.points_for_length * layout.log_length[pair]).clip(min=0), pairs)
        unquoted = passages.total(in_a * ~prevalence.quoted, in_b * ~prevalence.quoted)
        bulk = np.bincount(pair, unquoted, pairs) * np.interp(shares, fit.bulk_shares, [0, 1])
        sizes, owners = runs.size(layout.sizes), layout.pair_of(runs.firsts)
        longest, longest_exact = np.zeros((2, pairs))
        np.maximum.at(longest, owners, sizes)
        np.maximum.at(longest_exact, owners, sizes * runs.is_exact(EXACT))
        manner = Manner.of(corpus, layout, passages, pairs)
        return cls(points, bulk, longest, longest_exact, np.exp(layout.log_length), with_source, manner)

    def weighed(self, fit: Calibration, divisor: float | Array) -> Array:
        """A row for each pair, with the `points`, `peculiar` and `plain` of a `Shared`. See `reading_divisor`."""
        manner = self.manner
        points = self.points * manner.weight(fit)
        peculiar = np.maximum(points * manner.peculiar, manner.alone * fit.points_for_alone / self.by_chance)
        plain = np.maximum(points, np.maximum(manner.alone, self.longest * fit.points_for_longest) / self.by_chance)
        # A long run that is nearly exact is a copy however many others have it, and so is most of a text.
        flagging = fit.half_points * max(1, *fit.plain_divisors)  # in a class of any size that lacks no reading
        peculiar = np.where(self.longest_exact >= fit.long_run, np.maximum(points, flagging), peculiar)
        points, peculiar, plain = np.maximum([points, peculiar, plain], self.bulk)
        # A large class adds weight only to what classmates plainly share: sources and stock texts meet by chance more.
        wary = np.maximum(1, divisor)
        return np.stack([points / np.where(self.with_source, wary, divisor), peculiar / wary, plain / wary], axis=1)


def reading_divisor(quoting: float | Array, class_size: int | Array, fit: Calibration) -> Array:
    """What a class's points are divided by, given the share of it that quotes a reading which was not uploaded.

    Students who quote a reading also borrow from it unmarked, and without the reading that looks like copying.
    The larger the class, the more of the reading shows in what others have, and is discounted there.
    """
    plain, reading = (by_class_size(class_size, each) for each in (fit.plain_divisors, fit.reading_divisors))
    return plain + (reading - plain) * np.interp(quoting, fit.quoting_shares, (0, 1))


def by_class_size(class_size: int | Array, values: tuple[float, float]) -> Array:
    """Between the value for a small class and that for a large one."""
    return np.asarray(np.interp(np.log(np.maximum(1, class_size)), np.log(SMALL_AND_LARGE), values))


def score_of(points: Array, cosines: Array, fit: Calibration) -> Array:
    return np.maximum(points / (points + fit.half_points), fit.cosine_part * cosines**2).round(6)
