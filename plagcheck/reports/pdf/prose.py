"""Texts and passages as paragraphs of runs, in the shape that `prose` in `parts.typ` draws."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from plagcheck.checks.results import Finding, Work
from plagcheck.matching.results import SetAside, Span
from plagcheck.reports.listings import Listing, with_listings
from plagcheck.reports.pdf.code import listing
from plagcheck.reports.segments import COPIED, Segment, Side, aside_label, highlights, segments, term_spans

_LINE_END = re.compile(r"\s*\n\s*")


def blocks(work: Work, pieces: Sequence[Segment], withheld: bool = False) -> list[dict[str, Any]]:
    """Paragraphs of prose, and listings of code. If `withheld`, a listing has only what matches."""
    parts = with_listings(work.text, work.sections, pieces)
    return [block for p in parts for block in ([listing(p, withheld)] if isinstance(p, Listing) else paragraphs(p))]


def paragraphs(pieces: Iterable[Segment]) -> list[dict[str, Any]]:
    """Each paragraph is a list of runs, and has its own direction."""
    lines: list[list[dict[str, Any]]] = [[]]
    aside = None
    for piece in pieces:
        look = {"kind": piece.passage and piece.passage.kind, "term": piece.term, "differs": piece.differs}
        labels = {
            "opens": [{"number": highlight.number, "kind": highlight.kind} for highlight in piece.opens],
            "label": aside_label(piece.aside) if piece.aside and piece.aside != aside else None,
        }
        aside = piece.aside
        for number, text in enumerate(_LINE_END.split(piece.text)):
            if number:
                lines.append([])
            if text:
                run = {"text": text, "aside": bool(aside), **look, **labels}
                lines[-1].append({key: value for key, value in run.items() if value})
                labels = {}
    return [{"rtl": _is_right_to_left(runs), "runs": runs} for runs in lines if runs]


def excerpts(
    finding: Finding, side: Side, work: Work, differs: Sequence[Span], withheld: bool
) -> Iterable[list[dict[str, Any]]]:
    """One side of each passage. If `withheld`, the words that differ are left out."""
    terms = term_spans(finding.pair, side)
    for highlight in highlights(finding.pair.passages, side):
        start, end = highlight.start, highlight.end
        changed = _within(differs, start, end) if highlight.kind in COPIED else []
        asides = [SetAside(*span, a.kind) for a in work.set_aside for span in _within([(a.start, a.end)], start, end)]
        pieces = segments(work.text[start:end], (), _within(terms, start, end), changed, asides)
        if highlight.kind == "code":
            yield blocks(work, [replace(piece, start=piece.start + start) for piece in pieces], withheld)
        else:
            yield paragraphs(_without_gaps(pieces, changed) if withheld else pieces)


def _without_gaps(pieces: list[Segment], differs: list[Span]) -> Iterable[Segment]:
    """However few the words that differ, they are the other student's own, and may say who that is."""
    gaps = dict(differs)
    hidden_to = 0
    for piece in pieces:
        if piece.start in gaps:
            hidden_to = gaps[piece.start]
            yield replace(piece, text="[…]")
        elif piece.start >= hidden_to:
            yield piece


def _within(spans: Iterable[Span], start: int, end: int) -> list[Span]:
    return [(max(s, start) - start, min(e, end) - start) for s, e in spans if s < end and e > start]


def _is_right_to_left(runs: list[dict[str, Any]]) -> bool:
    directions = (unicodedata.bidirectional(letter) for run in runs for letter in run["text"])
    return next((direction != "L" for direction in directions if direction in ("L", "R", "AL")), False)
