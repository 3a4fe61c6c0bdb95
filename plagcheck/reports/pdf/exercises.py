"""The grid of answers, and the matched tables and pictures, in the shapes that `exercises.typ` draws."""

from base64 import b64decode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from plagcheck.checks.results import Work
from plagcheck.matching.results import Evidence
from plagcheck.messages import Message, local_format
from plagcheck.reports import exercises
from plagcheck.reports.captions import times_of
from plagcheck.reports.pdf import prose
from plagcheck.reports.segments import Segment, Side

SIDES: tuple[Side, Side] = ("a", "b")


def content(
    evidence: Evidence, works: Sequence[Work], segments: Sequence[Sequence[Segment]], withheld: Sequence[bool]
) -> dict[str, Any]:
    """Each list has the first text's and then the second's. Of one that is `withheld`, only what matches is shown."""
    sides = list(zip(SIDES, works, segments, withheld, strict=True))
    return {
        "times": [("", "") if hide else times_of(work) for _, work, _, hide in sides],
        "grid": [
            {
                "question": row.question,
                "key": row.key,
                "weight": local_format("{:.1f}", row.weight),
                "telling": row.is_telling,
                "cells": [_cell(cell, hide and not row.same) for cell, hide in zip(row.cells, withheld, strict=True)],
            }
            for row in exercises.grid(evidence.answers, *segments)
        ],
        "tables": [
            [
                [[_paragraphs(cell, hide) for cell in row] for row in table]
                for table in exercises.matched_tables(evidence, side, work, own)
            ]
            for side, work, own, hide in sides
        ],
        # As lists of bytes, which is how Typst can make a picture from JSON.
        "pictures": [
            [list(b64decode(picture)) for picture in exercises.matched_pictures(evidence, side, work)]
            for side, work, _, _ in sides
        ],
    }


def by_question(work: Work, segments: Sequence[Segment], start: int, end: int) -> Iterator[dict[str, Any]]:
    """A stretch of a text in parts: each answer under its question, and what lies between them under none."""

    def part(question: str, first: int, last: int) -> dict[str, Any]:
        return {"question": question, "paragraphs": prose.blocks(work, exercises.stretch(segments, first, last))}

    for answer in work.sections:
        if answer.question and answer.start < end and answer.end > start:
            yield part("", start, answer.start)
            yield part(answer.name or str(answer.question), max(start, answer.start), min(end, answer.end))
            start = answer.end
    yield part("", start, end)


def _cell(cell: exercises.Cell, hide: bool) -> dict[str, Any]:
    if hide:
        return {"paragraphs": _paragraphs(cell.segments or [Segment(0, "…")], hide), "about": ""}
    mark = [] if cell.right is None else [Message("answers.right" if cell.right else "answers.not_right")]
    about = " · ".join(filter(None, [*mark, cell.about]))
    return {"paragraphs": _paragraphs(cell.segments, hide), "about": "… " * cell.is_cut + about}


def _paragraphs(segments: Sequence[Segment], hide: bool) -> list[dict[str, Any]]:
    def is_own(segment: Segment) -> bool:
        return hide and (segment.differs or not segment.passage or segment.passage.kind == "paraphrase")

    shown: list[Segment] = []
    for own, parts in groupby(segments, is_own):
        run = list(parts)
        shown += [replace(run[0], text="[…]", aside=None)] if own else run
    return prose.paragraphs(replace(segment, opens=()) for segment in shown)
