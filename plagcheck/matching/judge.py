"""Align and score the pairs that the shortlist, the cosine or a group puts forward."""

from dataclasses import dataclass, field
from itertools import combinations, repeat

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.cosine import cosines_of
from plagcheck.matching.groups import FULLY_LISTED, find_groups
from plagcheck.matching.pairing import Pairing, among_best, pack, unpack
from plagcheck.matching.scoring import score_of
from plagcheck.matching.wording import Shared, shared_wording

ALIKE = 0.6  # a cosine from which a pair is aligned even if the shortlist passed it over
PARTNERS = 4  # of each text, from the shortlist


@dataclass
class Judge:
    """The pairs considered so far, as packed indexes, and what is known of each."""

    corpus: Corpus
    pairing: Pairing
    cosines: dict[int, float] = field(default_factory=dict)
    points: dict[int, float] = field(default_factory=dict)
    shared: dict[int, Shared] = field(default_factory=dict)

    def consider(self, pairs: Array, *, closely: bool) -> None:
        """Take pairs into the report. Those that are not looked at `closely` are aligned only if they are alike."""
        pairs = pairs[self.pairing.allows(*unpack(pairs))]
        cosines = cosines_of(self.corpus.vectors, pairs)
        self.cosines.update(zip(pairs.tolist(), cosines.tolist(), strict=True))
        chosen = pairs[closely | (cosines >= min(ALIKE, self.corpus.settings.cosine_threshold))].tolist()
        self.align(chosen)
        self.points.update((pair, self.shared[pair].points) for pair in chosen)

    def align_best(self, pairs: Array, links: Array) -> Array:
        """Align each text with its most promising partners, and return those pairs. Groups are filled in later."""
        a, b = unpack(pairs)
        allowed, source = self.pairing.allows(a, b), b >= self.corpus.class_size
        kinds = allowed & source, allowed & ~source  # classmates who copied one source must not crowd it out
        best = np.concatenate([pairs[kind][among_best(pairs[kind], links[kind], PARTNERS)] for kind in kinds])
        self.align(best.tolist())
        return best

    def fill_groups(self) -> None:
        """Consider every pair within each group that is small enough to list them all."""
        within = [pair for group in self.groups() if len(group) <= FULLY_LISTED for pair in combinations(group, 2)]
        self.consider(pack(*np.array(within, np.int64).reshape(-1, 2).T), closely=True)

    def verdicts(self, pairs: Array) -> tuple[Array, Array, Array]:
        """The score, cosine and flag of each of these pairs, which have been considered."""
        settings, keys = self.corpus.settings, pairs.tolist()
        cosines = np.fromiter(map(self.cosines.__getitem__, keys), float)
        points = np.fromiter(map(self.points.get, keys, repeat(0)), float)
        scores = score_of(points, cosines, self.corpus.kind.calibration)
        return scores, cosines, (scores >= settings.score_threshold) | (cosines >= settings.cosine_threshold)

    def considered(self) -> Array:
        return np.fromiter(self.cosines, np.int64)

    def groups(self) -> list[list[int]]:
        pairs = self.considered()
        _, _, flagged = self.verdicts(pairs)
        return find_groups(map(unpack, pairs[flagged].tolist()))

    def align(self, pairs: list[int]) -> None:
        new = [pair for pair in pairs if pair not in self.shared]
        self.shared.update(zip(new, shared_wording(self.corpus, *unpack(np.array(new, np.int64))), strict=True))
