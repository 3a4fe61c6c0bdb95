"""Cut a text into sentences of a size that the model reads well."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from plagcheck.matching.results import Span

SHORTEST = 20  # characters; less is a greeting, a heading or an abbreviation, and says nothing by itself
LONGEST = 260  # characters; a run-on sentence holds several thoughts, which blur in one vector
DENSER = 3  # a Chinese or Japanese character says about as much as this many letters

_DENSE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
LEADER = 0.25  # with this share of full stops it is a row of dots, which the model finds like any other

# A single line break is only a space: files that were wrapped by hand or read from a PDF have them anywhere.
_PARAGRAPH_END = regex.compile(r"\n[^\S\n]*+\n")
_SENTENCE_END = regex.compile(
    r"""
    (?<!\b(?:\p{Lu}|Dr|Mr|Mrs|Ms|Prof|St|vs|al|pp?|e\.g|i\.e)) \. [\p{Pe}\p{Pf}\p{Cf}"']{0,4}+ (?=\s)
    | [!?\u061f\u0964] [\p{Pe}\p{Pf}\p{Cf}"']{0,4}+ (?=\s)
    | (?<=\p{Ll}{2}) [.!?] (?=\p{Lu})  # the space was forgotten
    | [\u3002\uff01\uff1f]
    """,
    regex.VERBOSE,
)
# Where to cut a run-on sentence, best first.
_PAUSES = [
    regex.compile(pause)
    for pause in (r"[,;:\u060c]\s|[\uff0c\uff1b\u3001]", r"\s(?=(?:and|but|because|so|or|if|when)\s)", r"\s")
]


def split_sentences(text: str) -> list[Span]:
    """In order, without the space around them. Scraps that stand alone, such as a heading, are left out."""
    scale = DENSER if not text.isascii() and len(_DENSE.findall(text)) > len(text) / 3 else 1
    shortest, longest = SHORTEST // scale, LONGEST // scale
    return [
        piece
        for paragraph in _cut(text, (0, len(text)), _PARAGRAPH_END)
        for sentence in _join_scraps(_cut(text, paragraph, _SENTENCE_END), shortest)
        for piece in _shorten(text, sentence, longest)
        if piece[1] - piece[0] >= shortest and text.count(".", *piece) < LEADER * (piece[1] - piece[0])
    ]


def _cut(text: str, span: Span, ends: regex.Pattern[str]) -> list[Span]:
    cuts = [span[0], *(match.end() for match in ends.finditer(text, *span)), span[1]]
    pieces = (_trim(text, start, end) for start, end in pairwise(cuts))
    return [(start, end) for start, end in pieces if start < end]


def _trim(text: str, start: int, end: int) -> Span:
    stripped = text[start:end].lstrip()
    return end - len(stripped), end - len(stripped) + len(stripped.rstrip())


def _join_scraps(sentences: list[Span], shortest: int) -> list[Span]:
    """A scrap joins the sentence after it, or at the end of a paragraph the one before."""
    joined: list[Span] = []
    for number, (start, end) in enumerate(sentences, 1):
        last_scrap = number == len(sentences) and end - start < shortest
        if joined and (last_scrap or joined[-1][1] - joined[-1][0] < shortest):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _shorten(text: str, sentence: Span, longest: int) -> Iterator[Span]:
    start, end = sentence
    while end - start > longest:
        aim = start + min((end - start) // 2, longest * 3 // 4)
        reach = longest // 4
        for pause in _PAUSES:
            if cuts := [match.end() for match in pause.finditer(text, aim - reach, aim + reach)]:
                break
        cut = min((abs(cut - aim), cut) for cut in cuts or [aim])[1]
        yield _trim(text, start, cut)
        start = cut
    yield _trim(text, start, end)
