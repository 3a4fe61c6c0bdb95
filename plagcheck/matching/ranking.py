"""Turn a judge's verdicts into pairs that can explain themselves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.judge import Judge
from plagcheck.matching.listing import listing_order
from plagcheck.matching.origins import Origins
from plagcheck.matching.pairing import unpack
from plagcheck.matching.partners import count_partners
from plagcheck.matching.rare_terms import rare_terms
from plagcheck.matching.reasons import wording_reasons
from plagcheck.matching.results import Evidence, Pair
from plagcheck.messages import Message

AHEAD = 200  # pairs aligned together when one of them is asked for its evidence


def ranked_pairs(judge: Judge, partners: Array) -> list[Pair]:
    """The flagged pairs and each text's nearest few, best first."""
    pairs = judge.considered()
    scores, cosines, flagged, apart = judge.verdicts(pairs)
    order = listing_order(pairs, scores, cosines, flagged | (apart != ""))
    pairs = pairs[order[np.argsort(~flagged[order], kind="stable")]]
    return explained_pairs(judge, pairs, partners, range(len(judge.corpus.names)))


def explained_pairs(judge: Judge, pairs: Array, partners: Array, numbers: Sequence[int]) -> list[Pair]:
    """`partners` is the class's `partner_table`, and `numbers` has the number in it of each of the judge's texts."""
    scores, cosines, flagged, apart = judge.verdicts(pairs)
    explain, names = _Explainer(judge, pairs.tolist(), partners, numbers).explain, judge.corpus.names
    columns = (*unpack(pairs), flagged, scores, cosines, apart)
    return [
        Pair(names[a], names[b], flag, score, cosine, partial(explain, rank, flag), apart=why, cosine_counts=True)
        for rank, (a, b, flag, score, cosine, why) in enumerate(zip(*(each.tolist() for each in columns), strict=True))
    ]


@dataclass(frozen=True)
class _Explainer:
    judge: Judge
    ranking: list[int]
    partners: Array
    numbers: Sequence[int]

    def explain(self, rank: int, flagged: bool) -> Evidence:
        judge, corpus, pair = self.judge, self.judge.corpus, self.ranking[rank]
        if pair not in judge.shared:
            judge.align(self.ranking[rank : rank + AHEAD])
        (a, b), shared, cosine = unpack(pair), judge.shared[pair], judge.cosines[pair]
        terms = rare_terms(corpus, a, b, shared, at_least_one=flagged and not shared.passages)
        others = partial(count_partners, self.partners, self.numbers[a], self.numbers[b])
        passages = [replace(each, classmates=max(each.classmates, others(each))) for each in shared.passages]
        reasons = wording_reasons(corpus, replace(shared, passages=passages), terms, cosine, a, b)
        if flagged and not reasons:
            reasons = [Message("matching.many_same_words", cosine=cosine)]
        if b < corpus.class_size:
            reasons += _explained(judge.origins, a, b, flagged=flagged)
        return Evidence(reasons, shared.share_of_a, shared.share_of_b, terms, passages)


def _explained(origins: Origins, a: int, b: int, *, flagged: bool) -> Iterator[Message]:
    """What was not held against two classmates."""
    if origins.stock[a] and origins.stock[b]:
        yield Message("matching.alike_and_more" if flagged else "matching.only_alike")
    if a in origins.sourced[:, 0] and b in origins.sourced[:, 0]:
        yield Message("matching.sources_first")
