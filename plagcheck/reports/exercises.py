"""What the pair page and the case file both show of a test or a lab report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from plagcheck.answers.figures import pictures_in
from plagcheck.answers.tables import tables_in
from plagcheck.checks.results import Work
from plagcheck.matching.exercises.rows import TELLING, AnswerRow
from plagcheck.matching.results import Evidence
from plagcheck.messages import Message
from plagcheck.reading.previews import preview
from plagcheck.reports.segments import Segment, Side, between, highlights
from plagcheck.sections import Mark

LONGEST_ANSWER = 700  # characters in the grid; the whole of an essay is in the texts
LONGEST_PHRASE = 30  # characters
MOST_CELLS = 1000  # of a table that is shown beside another


@dataclass(frozen=True)
class Cell:
    segments: list[Segment]  # none for a blank
    is_cut: bool
    right: bool | None
    about: str  # how many others gave it


@dataclass(frozen=True)
class GridRow:
    question: str
    key: str
    weight: float
    same: bool
    cells: tuple[Cell, Cell]

    @property
    def is_telling(self) -> bool:
        return self.weight >= TELLING


def grid(rows: Sequence[AnswerRow], of_a: Sequence[Segment], of_b: Sequence[Segment]) -> list[GridRow]:
    """Each question with the two answers to it, cut from the two texts' segments."""

    def grid_row(row: AnswerRow) -> GridRow:
        a = _cell(row, of_a, row.a_start, row.a_end, row.a_right, row.a_others)
        b = _cell(row, of_b, row.b_start, row.b_end, row.b_right, row.b_others)
        return GridRow(row.question, row.key, row.weight, row.same, (a, b))

    return list(map(grid_row, rows))


def _cell(row: AnswerRow, segments: Sequence[Segment], start: int, end: int, right: bool | None, others: int) -> Cell:
    if start < 0:
        return Cell([], False, None, Message("answers.blank"))
    about = ""  # that nobody else wrote the very same sentence goes without saying
    if others or row.same or end - start <= LONGEST_PHRASE:
        about = Message("answers.others", count=others) if others else Message("answers.nobody_else")
    return Cell(between(segments, start, min(end, start + LONGEST_ANSWER)), end - start > LONGEST_ANSWER, right, about)


def matched_tables(
    evidence: Evidence, side: Side, work: Work, segments: Sequence[Segment]
) -> Iterator[list[list[list[Segment]]]]:
    """Each table that has measurements which the other text has too, as rows of cells."""
    runs = [run for run in highlights(evidence.passages, side) if run.kind == "data"]
    for table in tables_in(work.marks) if runs else ():
        if any(run.start < table[-1][-1].end and run.end > table[0][0].start for run in runs):
            rows = table[: max(1, MOST_CELLS // max(map(len, table)))]
            yield [[in_cell(segments, cell) for cell in row] for row in rows]


def in_cell(segments: Sequence[Segment], cell: Mark) -> list[Segment]:
    """A cell has no room to say why its text was set aside."""
    return [replace(part, aside=None) for part in stretch(segments, cell.start, cell.end)]


def stretch(segments: Sequence[Segment], start: int, end: int) -> list[Segment]:
    """As `between`, but a passage's number stays with the piece in which it starts."""
    parts = between(segments, start, end) if start < end else []
    return [replace(part, opens=tuple(each for each in part.opens if each.start >= start)) for part in parts]


def matched_pictures(evidence: Evidence, side: Side, work: Work) -> list[str]:
    """Each as a JPEG file in base 64, or empty where the work's pictures are withheld."""
    pictures = pictures_in(work.marks)
    places = (shared.in_a if side == "a" else shared.in_b for shared in evidence.pictures)
    return [preview(pictures[place].label) if place < len(pictures) else "" for place in places]
