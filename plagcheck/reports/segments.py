"""Cuts a text wherever a highlight starts or ends, so that a page or a PDF can draw it without overlapping markup."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from plagcheck.matching.results import AsideKind, Pair, Passage, SetAside, Span
from plagcheck.messages import gettext, gettext_noop
from plagcheck.sections import Section

Side = Literal["a", "b"]
COPIED = ("wording", "code", "answer", "data")  # the kinds of passage that are matched word for word

# Characters. Fewer that differ are a changed word or two. More are the writer's own, and are not marked at all.
OWN_STRETCH = 40
_LONE_WORD = re.compile(r"\W+\w+\W+")
_BODY = re.compile(r"\w(?:.*\w)?", re.DOTALL)

_ASIDE_LABELS: dict[AsideKind, str] = {
    "template": gettext_noop("Handed out"),
    "quotation": gettext_noop("Quotation"),
    "references": gettext_noop("Reference list"),
    "common": gettext_noop("Common to the class"),
    "apparatus": gettext_noop("Citation, formula or contents"),
    "boilerplate": gettext_noop("Import, licence or generated code"),
}


def aside_label(kind: AsideKind) -> str:
    return gettext(_ASIDE_LABELS[kind])


@dataclass(frozen=True)
class Highlight:
    """One side of a numbered passage."""

    start: int
    end: int
    number: int
    kind: str = "wording"
    resumed: bool = False  # it goes on after a stretch that is not marked


@dataclass(frozen=True)
class Segment:
    """A run of text that looks the same throughout."""

    start: int
    text: str
    passage: Highlight | None = None  # where several overlap, the one to draw
    opens: tuple[Highlight, ...] = ()  # passages that start here, drawn or not: each needs its number shown
    term: bool = False  # it is one of the pair's rare terms
    differs: bool = False  # it is within a passage, but the other text has other words there
    aside: AsideKind | None = None
    question: str = ""  # the wording of the question whose answer starts here


def highlights(passages: Iterable[Passage], side: Side) -> list[Highlight]:
    """Numbered from 1 in the order given, so that a passage has the same number on both sides."""
    return [
        Highlight(p.a_start, p.a_end, number, p.kind) if side == "a" else Highlight(p.b_start, p.b_end, number, p.kind)
        for number, p in enumerate(passages, 1)
    ]


def term_spans(pair: Pair, side: Side) -> list[Span]:
    """Where the pair's rare terms are in one of its texts."""
    return [span for term in pair.rare_terms for span in (term.a_spans if side == "a" else term.b_spans)]


def segments(
    text: str,
    passages: Iterable[Highlight] = (),
    terms: Iterable[Span] = (),
    differing: Iterable[Span] = (),
    set_aside: Iterable[SetAside] = (),
    sections: Sequence[Section] = (),
) -> list[Segment]:
    """The segments join up to exactly `text`. Spans may overlap, come in any order and run past the end."""
    starting: defaultdict[int, list[Highlight]] = defaultdict(list)
    questions = {each.start: each.name or str(each.question) for each in sections if each.question}
    edges = {0, len(text), *questions}
    for highlight in passages:
        if highlight.start < highlight.end:
            starting[highlight.start].append(highlight)
            edges.update((highlight.start, highlight.end))
    term_steps, differ_steps = _steps(terms), _steps(differing)
    aside_from = {span.start: span for span in set_aside if span.start < span.end}
    edges.update(term_steps, differ_steps, aside_from, (span.end for span in aside_from.values()))

    result = []
    covering: list[Highlight] = []
    aside = None
    term_depth = differ_depth = 0
    for start, end in pairwise(sorted(edge for edge in edges if edge <= len(text))):
        opens = tuple(starting.get(start, ()))
        covering = [highlight for highlight in covering if highlight.end > start] + list(opens)
        aside = aside_from.get(start, aside)
        term_depth += term_steps[start]
        differ_depth += differ_steps[start]
        passage = max(covering, key=_prominence, default=None)
        kind = aside.kind if aside and start < aside.end else None
        looks = term_depth > 0, differ_depth > 0, kind
        result.append(Segment(start, text[start:end], passage, opens, *looks, question=questions.get(start, "")))
    return result


def pair_segments(
    pair: Pair,
    side: Side,
    text: str,
    differing: Iterable[Span] = (),
    set_aside: Iterable[SetAside] = (),
    sections: Sequence[Section] = (),
) -> list[Segment]:
    passages, changed = matching_parts(text, highlights(pair.passages, side), differing)
    return segments(text, passages, term_spans(pair, side), changed, set_aside, sections)


def matching_parts(
    text: str, passages: Iterable[Highlight], differing: Iterable[Span]
) -> tuple[list[Highlight], list[Span]]:
    """The passages without the writer's own sentences that they run across, and the words that differ in the rest."""
    stretches = _without_strays(text, joined(text, differing))
    own = [(start, end) for start, end in stretches if end - start >= OWN_STRETCH]
    parts = []
    for highlight in passages:
        cuts = [
            span for span in own if highlight.kind in COPIED and span[0] < highlight.end and span[1] > highlight.start
        ]
        edges = [highlight.start, *(edge for cut in cuts for edge in cut), highlight.end]
        bodies = filter(None, (_BODY.search(text, *span) for span in zip(edges[::2], edges[1::2], strict=True)))
        left = [replace(highlight, start=body.start(), end=body.end(), resumed=n > 0) for n, body in enumerate(bodies)]
        parts += left if cuts else [highlight]
    return parts, [(start, end) for start, end in stretches if end - start < OWN_STRETCH]


def _without_strays(text: str, stretches: list[Span]) -> list[Span]:
    """A lone word that matches, between some that differ and a stretch of the writer's own, does so by chance."""
    spans: list[Span] = []
    for start, end in stretches:
        while (
            spans
            and max(end - start, spans[-1][1] - spans[-1][0]) >= OWN_STRETCH
            and _LONE_WORD.fullmatch(text, spans[-1][1], start)
        ):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def between(parts: Sequence[Segment], start: int, end: int) -> list[Segment]:
    """What segments have of one stretch of their text."""
    return [
        replace(part, start=max(part.start, start), text=part.text[max(0, start - part.start) : end - part.start])
        for part in parts[max(0, bisect_right(parts, start, key=_start) - 1) : bisect_left(parts, end, key=_start)]
    ]


def _start(segment: Segment) -> int:
    return segment.start


def joined(text: str, words: Iterable[Span]) -> list[Span]:
    """Words that stand next to each other, as one span: a sliver of highlight between them would only distract."""
    spans: list[Span] = []
    for start, end in sorted(words):
        if spans and not any(map(str.isalnum, text[spans[-1][1] : start])):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _steps(spans: Iterable[Span]) -> Counter[int]:
    """By how much the number of covering spans changes at each offset."""
    steps: Counter[int] = Counter()
    for start, end in spans:
        steps[start] += 1
        steps[end] -= 1
    return steps


def _prominence(highlight: Highlight) -> tuple[bool, int, int, int]:
    """Shared wording is the stronger evidence. After that the inner passage wins, or it would never be seen."""
    return highlight.kind in COPIED, highlight.start, -highlight.end, -highlight.number
