"""The sentences that a person can read side by side, and what they add up to."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from plagcheck.matching.paraphrase.measures import CHANCE, mutual, shared_wording
from plagcheck.matching.paraphrase.parts import Part, word_pairs
from plagcheck.matching.paraphrase.space import Space
from plagcheck.matching.results import Passage
from plagcheck.messages import Message

CONTEXT = 0.25  # how much the match before and the match after each add; a sentence with "it" or "they" needs them
ALIKE = 0.25  # the similarity from which two sentences are shown, with that help
SAME_WORDING = 0.7  # from this share of word pairs, a sentence is copied and not reworded
IN_ORDER = 0.85  # the share of matches that must not cross, for the order to be called the same


def matched_sentences(space: Space, a: Part, b: Part) -> list[Passage]:
    """The sentences that are each other's best match, in the order of `a`."""
    space.place([a, b])
    similarity = space.sentences.similarity([a], b)
    around = np.pad(np.maximum(similarity, 0), 1)
    helped = similarity + CONTEXT * (around[:-2, :-2] + around[2:, 2:])
    both = mutual(helped)
    i, j = np.arange(len(both)), both.argmax(axis=1)
    kept = (both.argmax(axis=0)[j] == i) & (helped[i, j] > ALIKE) & (similarity[i, j] > CHANCE)
    i, j = i[kept], j[kept]
    return [
        Passage(a_start, a_end, b_start, b_end, kind="paraphrase")
        for a_start, a_end, b_start, b_end in np.hstack([a.spans[i], b.spans[j]]).tolist()
        if shared_wording(word_pairs(a.text[a_start:a_end]), word_pairs(b.text[b_start:b_end])) < SAME_WORDING
    ]


def reason(passages: Sequence[Passage], shorter: Part, next_closest: int | None, *, whole: bool) -> str:
    """`next_closest` counts the matches of `shorter` with its closest rival. `whole` is false for stretches."""
    code = "matching.reworded" + ("_answer" if shorter.question else "" if whole else "_stretch")
    if _longest_rise([passage.b_start for passage in passages]) < IN_ORDER * len(passages):
        code += "_reordered"
    found = Message(code, matched=len(passages), sentences=len(shorter.rows), question=shorter.question)
    if next_closest:
        others = Message("matching.next_closest", matched=next_closest)
    else:
        others = Message("matching.no_next_closest" if next_closest is None else "matching.next_closest_none")
    return Message("matching.two_sentences", first=found, second=others)


def _longest_rise(values: list[int]) -> int:
    lowest_ends: list[int] = []
    for value in values:
        at = bisect_left(lowest_ends, value)
        lowest_ends[at : at + 1] = [value]
    return len(lowest_ends)
