"""Turn a judge's verdicts into pairs that can explain themselves."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from plagcheck.matching.cosine import NEAREST
from plagcheck.matching.groups import FULLY_LISTED
from plagcheck.matching.judge import Judge
from plagcheck.matching.pairing import among_best, unpack
from plagcheck.matching.rare_terms import rare_terms
from plagcheck.matching.reasons import wording_reasons
from plagcheck.matching.results import Evidence, Pair, Passage
from plagcheck.matching.scoring import MUCH, wording_score

AHEAD = 200  # pairs aligned together when one of them is asked for its evidence


def ranked_pairs(judge: Judge) -> list[Pair]:
    """The flagged pairs and each text's nearest few, best first."""
    pairs, scores, cosines, flagged = judge.verdicts()
    order = np.lexsort((pairs, -cosines, -scores, ~flagged))
    order = order[(flagged | among_best(pairs, scores, NEAREST))[order]]
    flags = defaultdict(list)
    for pair in pairs[order][flagged[order]].tolist():
        for text in unpack(pair):
            flags[text].append(pair)
    explain, names = _Explainer(judge, pairs[order].tolist(), flags).explain, judge.corpus.names
    columns = (*unpack(pairs[order]), flagged[order], scores[order], cosines[order])
    return [
        Pair(names[a], names[b], flag, score, cosine, partial(explain, rank, flag))
        for rank, (a, b, flag, score, cosine) in enumerate(zip(*(column.tolist() for column in columns), strict=True))
    ]


@dataclass(frozen=True)
class _Explainer:
    judge: Judge
    ranking: list[int]
    flags: dict[int, list[int]]  # text -> its flagged pairs

    def explain(self, rank: int, flagged: bool) -> Evidence:
        judge, corpus, pair = self.judge, self.judge.corpus, self.ranking[rank]
        if pair not in judge.shared:
            judge.align(self.ranking[rank : rank + AHEAD])
        (a, b), shared, cosine = unpack(pair), judge.shared[pair], judge.cosines[pair]
        terms = rare_terms(corpus, a, b, shared, at_least_one=flagged and not shared.passages)
        passages = [self._with_partners(pair, passage) for passage in shared.passages]
        reasons = wording_reasons(corpus, replace(shared, passages=passages), terms, cosine, a, b)
        rewording, for_wording = judge.rewordings.get(pair), float(wording_score(np.array(shared.points)))
        if rewording and rewording.score >= min(0.5, for_wording):
            reworded = [p for p in rewording.passages if _covered(p.a_start, p.a_end, passages, "a") < 0.5]
            passages = sorted(passages + reworded, key=lambda passage: passage.a_start)
            if for_wording < 0.5:
                reasons.insert(0, rewording.reason)
            elif reworded:
                reasons.append(rewording.reason)
        if flagged and not reasons:
            reasons = [f"They use many of the same words (cosine {cosine:.2f})."]
        return Evidence(reasons, shared.share_of_a, shared.share_of_b, terms, passages)

    def _with_partners(self, pair: int, passage: Passage) -> Passage:
        """Count the others in the pair's group who have much of the passage: rewording hides them from its phrases."""
        others = set()
        spans = (passage.a_start, passage.a_end), (passage.b_start, passage.b_end)
        for text, (start, end) in zip(unpack(pair), spans, strict=True):
            for other in self.flags.get(text, [])[:FULLY_LISTED]:
                a, b = unpack(other)
                side, partner = ("a", b) if a == text else ("b", a)
                shared = self.judge.shared.get(other)
                if other != pair and shared and _covered(start, end, shared.passages, side) >= MUCH:
                    others.add(partner)
        return replace(passage, classmates=len(others)) if len(others) > passage.classmates else passage


def _covered(start: int, end: int, passages: Iterable[Passage], side: str) -> float:
    """The share of a span that lies within one side of the passages."""
    spans = ((p.a_start, p.a_end) if side == "a" else (p.b_start, p.b_end) for p in passages)
    return sum(max(0, min(end, last) - max(start, first)) for first, last in spans) / max(1, end - start)
