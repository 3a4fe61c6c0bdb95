"""A table's row as answers, each with its question, its key and its mark."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from plagcheck.answers.questions import Sort, sort_of
from plagcheck.intake import names
from plagcheck.intake.class_sections import LONGEST_SECTION
from plagcheck.intake.tables import headers as known
from plagcheck.intake.tables.headers import Question
from plagcheck.intake.tables.sheets import Rows
from plagcheck.intake.tables.times import LONGEST_TIME
from plagcheck.sections import ANSWER, PROSE, Answer, Mark, Role

UNANSWERED = {"<Unanswered>", "(no answer)"}

# Moodle lists a question's options after it, in the order that this student saw them.
_OPTIONS = re.compile(r"\n: .*|\s\{[^{}]*; [^{}]*\}(?: -> \{[^{}]*\})?", re.DOTALL)
_POINTS = re.compile(r"(-?\d+(?:[.,]\d+)?)(?: ?/ ?(\d+(?:[.,]\d+)?))?")


def read_answers(
    headers: Sequence[str], rows: Rows, columns: Sequence[int], asked_in: int | None
) -> list[list[Answer]]:
    """Of each row. A question has one number and one kind, in whichever column a student met it.

    `asked_in` is the column of questions, in a table that has a row for each.
    """
    exported = known.exported_questions(headers)
    questions = [
        exported.get(column, Question(headers[column], asked_in if len(columns) == 1 else None)) for column in columns
    ]
    perfect = _full_marks(headers, rows)
    cells = [["" if row[column] in UNANSWERED else row[column] for row in rows] for column in columns]
    asked = _numbered([_wordings(question, rows) for question in questions])
    given: dict[int, Counter[str]] = defaultdict(Counter)
    for places, answers in zip(asked, cells, strict=True):
        for ((_, number), answer), count in Counter(zip(places, answers, strict=True)).items():
            given[number][answer] += count * bool(answer)
    kinds = {number: ANSWER if sort_of(+answers) == Sort.CLOSED else PROSE for number, answers in given.items()}
    for question, places, answers in zip(questions, asked, cells, strict=True):
        if question.key is not None:  # however few took the test, a sentence that equals the key was picked
            keyed = zip(places, answers, rows, strict=True)
            kinds |= {number: ANSWER for (_, number), answer, row in keyed if answer and answer == row[question.key]}
    by_column = [
        [
            Answer(name, answer, number, kinds[number], "" if question.key is None else row[question.key], right)
            for (name, number), answer, row, right in zip(
                places, answers, rows, _marks(question, rows, perfect), strict=True
            )
        ]
        for question, places, answers in zip(questions, asked, cells, strict=True)
    ]
    return list(map(list, zip(*by_column, strict=True)))


def times_of(headers: Sequence[str], rows: Rows) -> list[tuple[Mark, ...]]:
    """When each row was started and finished, as the export writes it."""
    columns = {Role.STARTED: _column(headers, known.STARTED), Role.FINISHED: _column(headers, known.FINISHED)}
    return [
        tuple(
            Mark(role, 0, 0, names.tidy(row[at][:LONGEST_TIME]))
            for role, at in columns.items()
            if at is not None and row[at]
        )
        for row in rows
    ]


def sections_of(headers: Sequence[str], rows: Rows) -> list[str]:
    column = _column(headers, known.SECTION)
    return ["" if column is None else names.tidy(row[column][:LONGEST_SECTION]) for row in rows]


def _column(headers: Sequence[str], pattern: re.Pattern[str]) -> int | None:
    return next((column for column, header in enumerate(headers) if pattern.fullmatch(known.label(header))), None)


def _wordings(question: Question, rows: Rows) -> list[str]:
    if question.asked is None:
        return [question.wording] * len(rows)
    cells = [row[question.asked] for row in rows]
    tidied = {cell: names.tidy(_OPTIONS.sub("", cell)) or question.wording for cell in set(cells)}
    return [tidied[cell] for cell in cells]


def _numbered(wordings: list[list[str]]) -> list[list[tuple[str, int]]]:
    """By column and row. A wording that a student meets twice, such as "Explain why", is another question each time."""
    numbers: dict[tuple[str, int], tuple[str, int]] = {}

    def of_row(row: Sequence[str]) -> Iterator[tuple[str, int]]:
        seen: Counter[str] = Counter()
        for wording in row:
            seen[wording] += 1
            yield numbers.setdefault((wording, seen[wording]), (wording, len(numbers) + 1))

    papers = list(zip(*wordings, strict=True))
    distinct = {paper: list(of_row(paper)) for paper in dict.fromkeys(papers)}
    return list(map(list, zip(*map(distinct.__getitem__, papers), strict=True)))


def _marks(question: Question, rows: Rows, perfect: list[bool]) -> list[bool | None]:
    """Right for full points, and wrong for none where anybody got some: an essay may not have been marked yet."""
    if not question.points:
        return [is_perfect or None for is_perfect in perfect]
    cells = [next((row[column] for column in question.points if row[column]), "") for row in rows]
    points = list(map({cell: _points(cell) for cell in set(cells)}.__getitem__, cells))
    most = max((got for got, _ in points if got is not None), default=0)
    marks: list[bool | None] = []
    for row, (got, out_of) in zip(rows, points, strict=True):
        out_of = out_of or _points(question.out_of if question.possible is None else row[question.possible])[0] or most
        marks.append(None if got is None or most <= 0 or 0 < got < out_of else got > 0)
    return marks


def _full_marks(headers: Sequence[str], rows: Rows) -> list[bool]:
    """Where an export has only the total, the answers of those with full marks are the key."""
    column = _column(headers, known.TOTAL)
    if column is None:
        return [False] * len(rows)
    possible = _points(headers[column].partition("/")[2])[0]
    return [bool(got) and got == (out_of or possible) for got, out_of in (_points(row[column]) for row in rows)]


def _points(cell: str) -> tuple[float | None, float | None]:
    """From "1", or "1.00 / 2"."""
    if not (found := _POINTS.fullmatch(cell)):
        return None, None
    return float(found[1].replace(",", ".")), float(found[2].replace(",", ".")) if found[2] else None
