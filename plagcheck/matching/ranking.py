"""Turn a judge's verdicts into pairs that can explain themselves."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from plagcheck.arrays import Array
from plagcheck.matching.groups import FULLY_LISTED
from plagcheck.matching.judge import Judge
from plagcheck.matching.listing import listing_order
from plagcheck.matching.pairing import unpack
from plagcheck.matching.rare_terms import rare_terms
from plagcheck.matching.reasons import wording_reasons
from plagcheck.matching.results import Evidence, Pair, Passage
from plagcheck.matching.scoring import MUCH
from plagcheck.messages import Message

AHEAD = 200  # pairs aligned together when one of them is asked for its evidence


def ranked_pairs(judge: Judge) -> list[Pair]:
    """The flagged pairs and each text's nearest few, best first."""
    pairs = judge.considered()
    return explained_pairs(judge, pairs[listing_order(pairs, *judge.verdicts(pairs))], whole_class=True)


def explained_pairs(judge: Judge, pairs: Array, *, whole_class: bool = False) -> list[Pair]:
    """Only with all the flags of the `whole_class` among the pairs can a group's other members be counted."""
    scores, cosines, flagged = judge.verdicts(pairs)
    flags = defaultdict(list)
    for pair in pairs[flagged & whole_class].tolist():
        for text in unpack(pair):
            flags[text].append(pair)
    explain, names = _Explainer(judge, pairs.tolist(), flags).explain, judge.corpus.names
    columns = (*unpack(pairs), flagged, scores, cosines)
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
        passages = [self._with_partners(pair, passage) if flagged else passage for passage in shared.passages]
        reasons = wording_reasons(corpus, replace(shared, passages=passages), terms, cosine, a, b)
        if flagged and not reasons:
            reasons = [Message("matching.many_same_words", cosine=cosine)]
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
                if other != pair and shared and covered(start, end, shared.passages, side) >= MUCH:
                    others.add(partner)
        return replace(passage, classmates=len(others)) if len(others) > passage.classmates else passage


def covered(start: int, end: int, passages: Iterable[Passage], side: str) -> float:
    """The share of a span that lies within one side of the passages."""
    spans = ((p.a_start, p.a_end) if side == "a" else (p.b_start, p.b_end) for p in passages)
    return sum(max(0, min(end, last) - max(start, first)) for first, last in spans) / max(1, end - start)
