"""What a person can see of why two programs are alike."""

from collections import Counter

import numpy as np

from plagcheck.arrays import Array
from plagcheck.code.tokens import NAME
from plagcheck.matching.clusters import Clusters
from plagcheck.matching.programs.sides import Side
from plagcheck.matching.programs.tiling import blocks
from plagcheck.matching.rare_terms import MOST_SPANS, MOST_TERMS, RARE_SHARE
from plagcheck.matching.reasons import CLASS_FROM, NOTABLE_TERMS
from plagcheck.matching.results import Evidence, Passage, RareTerm, Renaming
from plagcheck.messages import Message, percent

MOST_RENAMINGS = 40
TERM_LENGTHS = 3, 60  # characters: a shorter name is anybody's, and a longer string is better seen in place


def evidence_of(a: Side, b: Side, documents: int) -> Evidence:
    if not len(a.code) or not len(b.code):
        return Evidence([], 0, 0, [], [])
    found = blocks(a.runs, b.runs, a.files[a.code], b.files[b.code])
    if not len(found.i):
        return Evidence([], 0, 0, _rare_terms(a, b, 2), [])
    passages = _passages(a, b, found)
    shares = [round(float(side.own[at].sum() / side.own.sum()), 4) for side, at in ((a, found.i), (b, found.j))]
    others = max(passages, key=lambda passage: passage.words).classmates
    # A small ring's terms are as rare as its code.
    terms = _rare_terms(a, b, max(2 + others, RARE_SHARE * documents) if others < documents / 4 else 2)
    renamings = _renamings(a, b, a.code[found.i], b.code[found.j])

    share = shares[0] if b.is_source else max(shares)
    reasons: list[str] = [
        Message(
            "code.sourced" if b.is_source else "code.shared",
            share=percent(share),
            tokens=len(found.i),
            count=len(passages),
        )
    ]
    if documents > 2:
        reasons.append(Message("code.others_have_longest", count=others) if others else Message("code.nobody_else"))
    if renamings:
        reasons.append(Message("code.renamed", count=len(renamings)))
    if (alone := sum(term.used_by == 2 for term in terms)) >= NOTABLE_TERMS and documents >= CLASS_FROM:
        reasons.append(Message("code.rare_terms", count=alone))
    return Evidence(reasons, shares[0], shares[1], terms, passages, renamings=renamings[:MOST_RENAMINGS])


def _passages(a: Side, b: Side, found: Clusters) -> list[Passage]:
    # A block's holders are those who have half of its long runs.
    longs = a.program.longs[a.code[found.i]]
    holders = np.where(longs == b.program.longs[b.code[found.j]], a.census.look_up(longs)[1], 1)
    short_holders = a.census.look_up(a.program.shorts[a.code[found.i]])[1]
    columns = [
        edge[side.code[at]].tolist()
        for side, extent in zip((a, b), found.extents, strict=True)
        for edge, at in zip((side.program.starts, side.program.ends), extent, strict=True)
    ]
    passages = []
    for a_start, a_end, b_start, b_end, long, short in zip(
        *columns, np.split(holders, found.starts[1:]), np.split(short_holders, found.starts[1:]), strict=True
    ):
        shared = np.sort(long[long > 1] if long.max() > 1 else short[short > 1])
        others = int(shared[len(shared) // 2]) - 2 if len(shared) else 0
        passages.append(Passage(a_start, a_end, b_start, b_end, len(long), others, "code"))
    return sorted(passages, key=lambda passage: passage.a_start)


def _renamings(a: Side, b: Side, i: Array, j: Array) -> list[Renaming]:
    """The names that mostly stand for each other, in tokens i of one program and j of the other."""
    named = (a.program.roles[i] == NAME) & (b.program.roles[j] == NAME)
    i, j = i[named], j[named]
    in_a, in_b = a.program.hashes[i].tolist(), b.program.hashes[j].tolist()
    pairs = list(zip(in_a, in_b, strict=True))
    uses_a, uses_b, place = Counter(in_a), Counter(in_b), {pair: at for at, pair in enumerate(pairs)}
    return [
        Renaming(a.written(i[place[one, other]]), b.written(j[place[one, other]]), times)
        for (one, other), times in Counter(pairs).most_common()
        if one != other and times > max(1, uses_a[one] / 2, uses_b[other] / 2)
    ]


def _rare_terms(a: Side, b: Side, most_holders: float) -> list[RareTerm]:
    """Rarest first, and among equals the longer."""
    terms_a, terms_b = a.terms, b.terms
    in_a, in_b = a.program.hashes[terms_a], b.program.hashes[terms_b]
    shared, first, _ = np.intersect1d(in_a, in_b, return_indices=True)
    _, holders, aside = a.census.look_up(shared)
    lengths = (a.program.ends - a.program.starts)[terms_a[first]]
    at = np.flatnonzero((holders <= most_holders) & (aside == 0) & (lengths == lengths.clip(*TERM_LENGTHS)))
    return [
        RareTerm(
            a.written(terms_a[first[term]]),
            int(holders[term]),
            a.spans(terms_a[in_a == shared[term]][:MOST_SPANS]),
            b.spans(terms_b[in_b == shared[term]][:MOST_SPANS]),
        )
        for term in at[np.lexsort((-lengths[at], holders[at]))][:MOST_TERMS]
    ]
