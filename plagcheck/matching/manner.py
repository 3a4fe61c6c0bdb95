"""How a pair's matched words match: what tells copying from restating one task, or from using stock phrases."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from plagcheck.arrays import Array, tally
from plagcheck.kinds import Calibration
from plagcheck.matching.clusters import Clusters
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.layout import Layout


@dataclass(frozen=True)
class Manner:
    # For each pair:
    opening: Array  # the share of its matches that are in both texts' openings
    variety: Array  # different content words, as a share of those matched
    exact: Array  # the share of its matches that begin a phrase which both have
    alone: Array  # how many of those phrases nobody else has
    peculiar: Array  # the same, as a share of them

    @classmethod
    def of(cls, corpus: Corpus, layout: Layout, passages: Clusters, pairs: int) -> Self:
        pair, at = layout.pair_of(passages.i), layout.words[np.stack([passages.i, passages.j])]

        def count(matches: Array) -> Array:
            return np.bincount(pair[matches], minlength=pairs)

        matched = np.bincount(pair, minlength=pairs).clip(min=1)
        early = (at - corpus.words.bounds[corpus.words.owners[at]] < layout.calibration.opening).all(axis=0)
        early &= corpus.settings.set_aside_common  # or else the teacher has said that nothing was handed out
        content = ~layout.stop[passages.i]
        terms = tally(pair[content].astype(np.int64) << 32 | _whole_words(layout, passages.i[content]))[0]
        variety = np.bincount(terms >> 32, minlength=pairs) / count(content).clip(min=1)
        in_a, in_b = corpus.spread[at]
        exact, alone = count((in_a == in_b) & (in_a != 1)), count((in_a == 2) & (in_b == 2))
        return cls(count(early) / matched, variety, exact / matched, alone, alone / exact.clip(min=1))

    def weight(self, fit: Calibration) -> Array:
        """From 1 down. A task is restated early, loosely and more than once."""
        weight: Array = (
            np.interp(self.opening, (0, 1), (1, fit.opening_weight))
            * (self.variety / fit.usual_variety).clip(fit.repeated_weight, 1)
            * np.interp(self.exact, (0, fit.usual_exactness), (fit.loose_weight, 1))
        )
        return weight


def _whole_words(layout: Layout, at: Array) -> Array:
    """A number for each word. Han characters and Thai syllables recur far more than words do, so two count as one."""
    terms, following = layout.terms[at].astype(np.int64), layout.terms.take(at + 1, mode="clip")
    return np.where(layout.sizes[at] < 1, (terms * 1_000_003 + following) & 0xFFFFFFFF, terms)
