"""Find text that was translated from a source or a classmate.

This is bitext mining: each sentence's match is set against its next nearest in that language (the margin of Artetxe and
Schwenk), and the matches are chained in order by local alignment. docs/languages.md has it in words.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import exp, log
from typing import NamedTuple

import numpy as np

from plagcheck.arrays import Array, batches
from plagcheck.matching.paraphrase.chains import LEAST_COSINE, Chain, best_chain, sentence_vectors
from plagcheck.matching.paraphrase.finder import NEAR_MISS, Rewording
from plagcheck.matching.paraphrase.measures import paired_off
from plagcheck.matching.paraphrase.parts import Part
from plagcheck.matching.paraphrase.shortlist import CELLS, Allowed
from plagcheck.matching.paraphrase.vectors import centred, unit
from plagcheck.matching.results import Passage
from plagcheck.messages import Message

NEAREST = 3  # parts kept for each sentence: its best match, and the rivals whose average is its usual cosine
MOST_USUAL = 0.72  # more would let a source off because several classmates copied it
MARGIN = 0.03  # by which a match must beat the usual cosine to earn anything
FEWEST_POINTS = 0.25  # that two parts must have, whatever the order of their sentences, to be aligned
FEWEST_PHRASES = 5  # about 30 words; less may be the task, retyped
# The log-odds of a translation. The intercept leaves a margin over the honest pairs that it was fitted on.
POINTS_WEIGHT, DETAIL_WEIGHT, SHARE_WEIGHT, INTERCEPT = 9.0, 21.0, 7.0, -19.2


class _Match(NamedTuple):
    a: Part
    b: Part
    score: float
    chain: Chain


def find_translations(
    parts: Sequence[Part], languages: Sequence[str], class_size: int, allowed: Allowed
) -> list[Rewording]:
    """Flagged pairs and near misses. `languages` has each text's, and the sources follow the class."""
    by_language = defaultdict(list)
    for part in parts:
        by_language[languages[part.owner]].append(part)
    matches: dict[tuple[Part, Part], _Match] = {}
    for language, others in by_language.items():
        own = [part for part in parts if part.owner < class_size and languages[part.owner] != language]
        matches |= {(match.a, match.b): match for match in _matches(own, others, allowed)}
    by_pair = defaultdict(list)
    for (a, b), match in matches.items():
        # Two classmates are judged from both sides, each against its own rivals, and the lower score counts.
        if a.owner < b.owner and (back := match if b.owner >= class_size else matches.get((b, a))):
            by_pair[a.owner, b.owner].append(match._replace(score=min(match.score, back.score)))
    return [_explain(found, languages) for found in by_pair.values()]


def _matches(own: list[Part], others: list[Part], allowed: Allowed) -> Iterator[_Match]:
    for part, cosines, nearest in _nearest(own, others, allowed) if own else ():
        gains = (cosines - _usual(np.sort(cosines)[:, :-1])[:, None]).clip(min=0) * part.sizes[:, None]
        for other in np.flatnonzero(np.bincount(nearest.ravel(), gains.ravel()) >= FEWEST_POINTS).tolist():
            rivals = np.sort(np.where(nearest == other, -1, cosines))[:, 1 - NEAREST :]
            chain = best_chain(part, others[other], _usual(rivals))
            if chain and (score := _score(part, others[other], chain)) >= NEAR_MISS:
                yield _Match(part, others[other], score, chain)


def _usual(rivals: Array) -> Array:
    return rivals.mean(axis=1).clip(LEAST_COSINE, MOST_USUAL) + MARGIN


def _nearest(own: list[Part], others: list[Part], allowed: Allowed) -> Iterator[tuple[Part, Array, Array]]:
    """For each sentence of each own part, its highest cosines with different other parts, and which parts those are."""
    vectors, lengths = np.vstack(list(map(sentence_vectors, own))), [len(part.rows) for part in own]
    whose = np.repeat(np.arange(len(own)), lengths)
    best, nearest = np.full((len(vectors), NEAREST), -1, np.float32), np.zeros((len(vectors), NEAREST), int)
    sizes = np.array([len(part.rows) for part in others])
    for block in batches(sizes * len(vectors), 8 * CELLS):
        theirs = np.vstack(list(map(sentence_vectors, others[block])))
        cosines = np.maximum.reduceat(theirs @ vectors.T, sizes[block].cumsum() - sizes[block]).T  # sentence by part
        cosines[~_pairable(own, others[block], allowed)[whose]] = -1
        numbers = np.broadcast_to(np.arange(block.start, block.stop), cosines.shape)
        best, nearest = np.hstack([best, cosines]), np.hstack([nearest, numbers])
        top = np.argpartition(-best, NEAREST)[:, :NEAREST]
        best, nearest = np.take_along_axis(best, top, 1), np.take_along_axis(nearest, top, 1)
    cuts = np.cumsum(lengths)[:-1]
    return zip(own, np.split(best, cuts), np.split(nearest, cuts), strict=True)


def _pairable(own: list[Part], others: list[Part], allowed: Allowed) -> Array:
    (a, asked), (b, answered) = (np.array([(p.owner, p.question) for p in side]).T for side in (own, others))
    same_question = (asked[:, None] == answered) | (asked[:, None] * answered == 0)
    return allowed(np.repeat(a, len(b)), np.tile(b, len(a))).reshape(len(a), len(b)) & same_question


def _score(a: Part, b: Part, chain: Chain) -> float:
    first, last = chain.links[0], chain.links[-1]
    in_a, in_b = (
        replace(a, rows=a.rows[first.a.start : last.a.stop]),
        replace(b, rows=b.rows[first.b.start : last.b.stop]),
    )
    shares = in_a.size / a.size + in_b.size / b.size
    # With each side's topic taken out, what is left to agree is the detail, phrase by phrase.
    detail = unit(centred(unit(in_a.phrases))) @ unit(centred(unit(in_b.phrases))).T
    if (phrases := min(detail.shape)) < FEWEST_PHRASES or (len(chain.links) == 1 and shares < 2):
        return 0
    odds = POINTS_WEIGHT * log((chain.points + 0.1) / phrases**0.5) + SHARE_WEIGHT * shares + INTERCEPT
    odds += DETAIL_WEIGHT * float(paired_off(detail).mean())
    return 1 / (1 + exp(-odds))


def _explain(matches: list[_Match], languages: Sequence[str]) -> Rewording:
    """One finding for two texts: the score of their best match, and the sentences of all."""
    a, b = matches[0].a.owner, matches[0].b.owner
    links = {}
    for match in sorted(matches, key=lambda match: match.score):
        for link in match.chain.links:
            a_start, *_, a_end = match.a.spans[link.a].ravel().tolist()
            b_start, *_, b_end = match.b.spans[link.b].ravel().tolist()
            links[a_start] = link, Passage(a_start, a_end, b_start, b_end, kind="paraphrase", translated=True)
    named = {"one": Message(f"languages.{languages[a]}"), "other": Message(f"languages.{languages[b]}")}
    reason = Message(
        "matching.translated", count=sum(link.a.stop - link.a.start for link, _ in links.values()), **named
    )
    if anchors := sum(link.anchors for link, _ in links.values()):
        reason = Message("matching.two_sentences", first=reason, second=Message("matching.anchors", count=anchors))
    passages = [links[start][1] for start in sorted(links)]
    found = Rewording(a, b, max(match.score for match in matches), passages, reason, True, lambda _: None)
    return replace(found, beyond=partial(_whole, found))


def _whole(found: Rewording, _wording: Sequence[Passage]) -> Rewording:
    """The wording that two languages share is names and figures, which explains no translation away."""
    return found
