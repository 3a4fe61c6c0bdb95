"""The parts of a pair's page that show a test's answers, and a lab report's tables and pictures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from django.utils.safestring import SafeString

from plagcheck.answers.tables import tables_in
from plagcheck.checks.results import Work
from plagcheck.matching.results import Evidence
from plagcheck.reports import exercises
from plagcheck.reports.captions import times_of
from plagcheck.reports.segments import Segment, Side
from plagcheck.sections import Mark
from webapp.scans.highlight import highlighted

SIDES: tuple[Side, Side] = ("a", "b")
Draw = Callable[[Sequence[Segment]], str]


def shown(
    evidence: Evidence, works: Sequence[Work], segments: Sequence[Sequence[Segment]], *, hidden: bool
) -> dict[str, Any]:
    """`works` and `segments` are of the first text and the second. With names `hidden`, so are pictures."""
    sides = list(zip(SIDES, works, segments, strict=True))
    tables = [
        [SafeString(_table(rows, _plain)) for rows in exercises.matched_tables(evidence, side, work, own)]
        for side, work, own in sides
    ]
    pictures = [
        exercises.matched_pictures(evidence, side, replace(work, marks=()) if hidden else work)
        for side, work, _ in sides
    ]
    return {
        "grid": [
            {"row": row, "cells": [(cell, _plain(cell.segments)) for cell in row.cells]}
            for row in exercises.grid(evidence.answers, *segments)
        ],
        "times": [times_of(work) for work in works],
        "tables": tables if any(tables) else [],
        "pictures": list(zip(*pictures, strict=True)),
    }


def with_tables(parts: Sequence[Segment], marks: Sequence[Mark], draw: Draw) -> Iterator[str]:
    """A text, or a stretch of one, with each table that lies wholly within it drawn as a table."""
    done, end = (parts[0].start, parts[-1].start + len(parts[-1].text)) if parts else (0, 0)
    for table in tables_in(marks):
        first, last = table[0][0].start, table[-1][-1].end
        # A table of one row or one column only lays out the page.
        if done <= first and last <= end and len(table) > 1 and max(map(len, table)) > 1:
            yield draw(exercises.stretch(parts, done, first))
            yield _table([[exercises.in_cell(parts, cell) for cell in row] for row in table], draw)
            done = last
    yield draw(exercises.stretch(parts, done, end))


def _plain(parts: Sequence[Segment]) -> SafeString:
    return highlighted(replace(part, question="") for part in parts)


def _table(rows: Sequence[Sequence[Sequence[Segment]]], draw: Draw) -> str:
    body = "".join("<tr>" + "".join(f"<td>{draw(cell)}</td>" for cell in row) + "</tr>" for row in rows)
    return f'<div class="table-wrap" tabindex="0"><table class="written">{body}</table></div>'
