"""The words that differ within two matched answers, or two matched runs of measurements."""

from collections.abc import Iterable
from difflib import SequenceMatcher

import regex

from plagcheck.answers.values import plain
from plagcheck.matching.results import Passage, Span

KINDS = ("answer", "data")
MOST_WORDS = 3000  # of a passage; the rest is taken to differ, since comparing is quadratic at worst

_WORD = regex.compile(r"\p{Han}|[^\W\p{Han}]+(?:[.,'’]\w+)?")


def exercise_differences(a: str, b: str, passages: Iterable[Passage]) -> tuple[list[Span], list[Span]]:
    in_a: list[Span] = []
    in_b: list[Span] = []
    for each in passages:
        if each.kind in KINDS and plain(a[each.a_start : each.a_end]) != plain(b[each.b_start : each.b_end]):
            sides = list(_WORD.finditer(a, each.a_start, each.a_end)), list(_WORD.finditer(b, each.b_start, each.b_end))
            one, other = ([plain(word[0]) for word in words] for words in sides)
            for found, words, same in zip((in_a, in_b), sides, _same(one, other, each.kind), strict=True):
                found += (word.span() for place, word in enumerate(words) if place not in same)
    return in_a, in_b


def _same(one: list[str], other: list[str], kind: str) -> tuple[set[int], set[int]]:
    """The places of the words that match. A table may have been turned on its side, so there any order will do."""
    if kind == "data":
        both = set(one) & set(other)
        return {n for n, word in enumerate(one) if word in both}, {n for n, word in enumerate(other) if word in both}
    blocks = SequenceMatcher(None, one[:MOST_WORDS], other[:MOST_WORDS], autojunk=False).get_matching_blocks()
    steps = [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]
    return {place for place, _ in steps}, {place for _, place in steps}
