"""Score pairs, and turn them into results with evidence."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, repeat
from typing import TYPE_CHECKING

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.cosine import NEAREST, cosines_of
from plagcheck.matching.groups import FULLY_LISTED, find_groups
from plagcheck.matching.pairing import Pairing, among_best, pack, unpack
from plagcheck.matching.rare_terms import rare_terms
from plagcheck.matching.reasons import wording_reasons
from plagcheck.matching.results import Evidence, Pair, Passage
from plagcheck.matching.scoring import score_of, wording_score
from plagcheck.matching.wording import Shared, shared_wording

if TYPE_CHECKING:
    from plagcheck.matching.paraphrase import Rewording

ALIKE = 0.6  # a cosine from which a pair is aligned even if the shortlist passed it over
PARTNERS = 4
AHEAD = 200  # pairs aligned together when one of them is asked for its evidence


@dataclass
class Judge:
    """The pairs considered so far, as packed indexes, and what is known of each."""

    corpus: Corpus
    pairing: Pairing
    cosines: dict[int, float] = field(default_factory=dict)
    points: dict[int, float] = field(default_factory=dict)
    shared: dict[int, Shared] = field(default_factory=dict)
    rewordings: dict[int, "Rewording"] = field(default_factory=dict)

    @property
    def reworded(self) -> dict[int, float]:
        return {pair: rewording.score for pair, rewording in self.rewordings.items()}

    def consider(self, pairs: Array, *, closely: bool) -> None:
        """Take pairs into the report. Those that are not looked at `closely` are aligned only if they are alike."""
        pairs = pairs[self.pairing.allows(*unpack(pairs))]
        cosines = cosines_of(self.corpus.vectors, pairs)
        self.cosines.update(zip(pairs.tolist(), cosines.tolist(), strict=True))
        chosen = pairs[closely | (cosines >= min(ALIKE, self.corpus.settings.cosine_threshold))].tolist()
        self._align(chosen)
        self.points.update((pair, self.shared[pair].points) for pair in chosen)

    def consider_best(self, pairs: Array, points: Array) -> None:
        """Look closely at each text's most promising partners. Groups are filled in afterwards."""
        a, b = unpack(pairs)
        allowed, source = self.pairing.allows(a, b), b >= self.corpus.class_size
        for kind in (allowed & source, allowed & ~source):  # classmates who copied one source must not crowd it out
            self.consider(pairs[kind][among_best(pairs[kind], points[kind], PARTNERS)], closely=True)

    def fill_groups(self) -> None:
        """Consider every pair within each group that is small enough to list them all."""
        within = [pair for group in self.groups() if len(group) <= FULLY_LISTED for pair in combinations(group, 2)]
        self.consider(pack(*np.array(within, np.int64).reshape(-1, 2).T), closely=True)

    def verdicts(self) -> tuple[Array, Array, Array, Array]:
        """The pairs, and each one's score, cosine and flag."""
        pairs, settings = np.fromiter(self.cosines, np.int64), self.corpus.settings
        cosines = np.fromiter(self.cosines.values(), float)
        points, reworded = (
            np.fromiter(map(d.get, self.cosines, repeat(0)), float) for d in (self.points, self.reworded)
        )
        scores = score_of(points, cosines, reworded)
        flagged = (scores >= settings.score_threshold) | (cosines >= settings.cosine_threshold)
        return pairs, scores, cosines, flagged

    def flagged(self) -> list[tuple[int, int]]:
        pairs, _, _, flagged = self.verdicts()
        return [(pair >> 32, pair & 0xFFFFFFFF) for pair in pairs[flagged].tolist()]

    def groups(self) -> list[list[int]]:
        return find_groups(self.flagged())

    def ranked(self) -> Iterator[Pair]:
        """The flagged pairs and each text's nearest few, best first."""
        pairs, scores, cosines, flagged = self.verdicts()
        order = np.lexsort((pairs, -cosines, -scores, ~flagged))
        order = order[(flagged | among_best(pairs, scores, NEAREST))[order]]
        ranking, names = pairs[order].tolist(), self.corpus.names
        figures = zip(ranking, flagged[order].tolist(), scores[order].tolist(), cosines[order].tolist(), strict=True)
        for rank, (pair, flag, score, cosine) in enumerate(figures):
            explain = partial(self._explain, ranking, rank, flag)
            yield Pair(names[pair >> 32], names[pair & 0xFFFFFFFF], flag, score, cosine, explain)

    def _align(self, pairs: list[int]) -> None:
        new = [pair for pair in pairs if pair not in self.shared]
        self.shared.update(zip(new, shared_wording(self.corpus, *unpack(np.array(new, np.int64))), strict=True))

    def _explain(self, ranking: list[int], rank: int, flagged: bool) -> Evidence:
        pair = ranking[rank]
        if pair not in self.shared:
            self._align(ranking[rank : rank + AHEAD])
        a, b, shared, cosine = pair >> 32, pair & 0xFFFFFFFF, self.shared[pair], self.cosines[pair]
        terms = rare_terms(self.corpus, a, b, shared, at_least_one=flagged and not shared.passages)
        reasons = wording_reasons(self.corpus, shared, terms, cosine, source=b >= self.corpus.class_size)
        passages = shared.passages
        rewording, for_wording = self.rewordings.get(pair), wording_score(np.array(shared.points))
        if rewording and rewording.score >= min(0.5, for_wording):
            reworded = _beyond(rewording.passages, passages)
            passages = sorted(passages + reworded, key=lambda passage: passage.a_start)
            if for_wording < 0.5:
                reasons.insert(0, rewording.reason)
            elif reworded:
                reasons.append(rewording.reason)
        if flagged and not reasons:
            reasons = [f"They use many of the same words (cosine {cosine:.2f})."]
        return Evidence(reasons, shared.share_of_a, shared.share_of_b, terms, passages)


def _beyond(reworded: list[Passage], copied: list[Passage]) -> list[Passage]:
    """The reworded sentences that no passage of shared wording mostly covers already."""
    starts, ends = np.array([(passage.a_start, passage.a_end) for passage in copied]).reshape(-1, 2).T
    covered = [(np.minimum(ends, p.a_end) - np.maximum(starts, p.a_start)).clip(min=0).sum() for p in reworded]
    return [p for p, characters in zip(reworded, covered, strict=True) if characters < (p.a_end - p.a_start) / 2]
