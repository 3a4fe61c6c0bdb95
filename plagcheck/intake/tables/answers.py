"""A submission for each row of an answer table."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from io import BytesIO

from plagcheck.intake import names
from plagcheck.intake.claims import Claim
from plagcheck.intake.layouts.folders import distinct
from plagcheck.intake.results import Choices, Columns, File, IntakeError, Submission, Table
from plagcheck.intake.tables.columns import guess_columns, header_row, is_a_students_row, names_a_person
from plagcheck.intake.tables.exports import read_answers, sections_of, times_of
from plagcheck.intake.tables.people import own_ids_only, owners_of, people_of
from plagcheck.intake.tables.sheets import MOST_CELLS, MOST_COLUMNS, Rows, Sheet, read_sheets
from plagcheck.intake.tables.times import oldest_first
from plagcheck.intake.typed import typed_text
from plagcheck.intake.unpacking import Item
from plagcheck.messages import Message
from plagcheck.reading import Limits, ReadError, refusals
from plagcheck.sections import Answer, Content, Mark

EXTENSIONS = {"csv", "tsv", "tab", "xlsx", "xlsm", "xls", "ods"}
MOST_TABLES = 12  # more spreadsheets than this in one upload are the students' own work
LARGEST_MISNAMED_TABLE = 20_000_000  # bytes; a larger text file is not tried as a table
LONGEST_EXAMPLE = 80
QUESTION_HEADERS = {"question", "prompt"}
# Between the answers in a row's file, and in no text. A row that is uploaded again is known by that file's hash.
_RECORD_SEPARATOR = "\n\x1e\n"


@dataclass(frozen=True)
class _Answers:
    item: Item
    table: Table
    rows: Rows


def answer_tables(
    items: Sequence[Item], alone: bool, limits: Limits, choices: Choices
) -> tuple[list[Table], list[Claim]]:
    """`items` belong to no student so far; `alone` says that the upload is one file."""
    may_be_misnamed = alone and all(item.file.size <= LARGEST_MISNAMED_TABLE for item in items)
    extensions = EXTENSIONS | {"", "txt"} if may_be_misnamed else EXTENSIONS
    candidates = [item for item in items if not item.file.refusal and names.extension(item.parts[-1]) in extensions]
    if len(candidates) > 2 and all(names.looks_personal(names.stem(item.parts[-1])) for item in candidates):
        candidates = []  # each student's own data, like `Mira Okafor.csv`
    found: list[_Answers] = []
    claims: list[Claim] = []
    for item in candidates if len(candidates) <= MOST_TABLES else ():
        try:
            sheets = _sheets_of_answers(item, alone, limits, choices.columns.get(item.file.origin))
        except ReadError as error:
            if names.extension(item.parts[-1]) in EXTENSIONS:
                claims.append(Claim(item, left_out=error.message))
            continue
        if sheets:
            alike = [sheet for sheet in sheets if sheet.table.headers == sheets[0].table.headers]
            found.append(replace(sheets[0], rows=[row for sheet in alike for row in sheet.rows]))
            if not sheets[0].table.columns.answers:
                claims.append(Claim(item, left_out=Message("intake.no_answers")))
            elif len(alike) < len(sheets):
                claims.append(Claim(item, left_out=Message("intake.other_sheets")))
    claims += _claims([each for each in found if each.table.columns.answers])
    return [each.table for each in found], claims


def _sheets_of_answers(item: Item, alone: bool, limits: Limits, chosen: Columns | None) -> list[_Answers]:
    """Empty when the file is no table of students, and so is somebody's own work."""
    assert item.file.path
    named_as_table = names.extension(item.parts[-1]) in EXTENSIONS
    found = []
    for sheet in read_sheets(item.file.path, limits):
        headers, rows = _grid(sheet, limits)
        columns = guess_columns(headers, rows)
        has_people = any(map(names_a_person, headers)) or columns.email is not None
        if (named_as_table and (has_people or alone or chosen)) or (has_people and columns.answers):
            example = [next((row[column] for row in rows if row[column]), "") for column in range(len(headers))]
            shortened = tuple(names.tidy(cell[:LONGEST_EXAMPLE]) for cell in example)
            found.append(_Answers(item, Table(item.file.origin, item.file, headers, shortened, columns), rows))
    found = [each for each in found if each.table.columns.answers] or found[:1]
    if chosen and found:
        found[0] = replace(found[0], table=replace(found[0].table, columns=_checked(chosen, found[0].table.headers)))
    return found


def _grid(sheet: Sheet, limits: Limits) -> tuple[tuple[str, ...], Rows]:
    """The headers, and the rows under them, all of one width."""
    if sheet.fault:
        raise sheet.fault
    start = header_row(sheet.rows)
    header, body = sheet.rows[start], sheet.rows[start + 1 :]
    if len(body) > limits.files or len(header) > MOST_COLUMNS or len(body) * len(header) > MOST_CELLS:
        raise refusals.past_limit("intake.too_many_rows", rows=limits.files, columns=MOST_COLUMNS)
    rows, typed = [], cache(lambda cell: "" if cell.strip() == "-" else typed_text(cell))  # most answers recur
    for number, row in enumerate(body, 1):
        if any(map(str.strip, row[len(header) :])):
            raise refusals.damaged("intake.long_row", row=number)
        if row != header:  # a header comes again where two exports were joined
            cells = list(map(typed, row[: len(header)]))
            rows.append(cells + [""] * (len(header) - len(cells)))
    if is_a_students_row(header, rows):
        return tuple(f"Column {n + 1}" for n in range(len(header))), [list(map(typed_text, header)), *rows]
    return tuple(names.tidy(cell) for cell in header), rows


def _checked(columns: Columns, headers: Sequence[str]) -> Columns:
    chosen = (*columns.names, *columns.answers, *([] if columns.email is None else [columns.email]))
    if not all(0 <= column < len(headers) for column in chosen):
        raise IntakeError(Message("intake.no_such_column", columns=len(headers)))
    return columns


def _claims(found: list[_Answers]) -> Iterator[Claim]:
    taken: Counter[str] = Counter()
    attempts: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)  # a person's answers, in the order given
    assignments: dict[tuple[str, ...], str] = {}  # tables with the same questions are one assignment
    for each in found:
        table, columns = each.table, each.table.columns
        assignment = assignments.setdefault(tuple(table.headers[c].casefold() for c in columns.answers), table.name)
        yield Claim(each.item)
        people = people_of(table.headers, each.rows, columns)
        ids = [key for person in people for key in person.ids]
        order = oldest_first(table.headers, each.rows) if len(set(ids)) < len(ids) else range(len(people))
        people = own_ids_only([people[place] for place in order])
        question = next((n for n, header in enumerate(table.headers) if header.casefold() in QUESTION_HEADERS), None)
        owners = owners_of(people)
        asked = read_answers(table.headers, each.rows, columns.answers, question)
        times, sections = times_of(table.headers, each.rows), sections_of(table.headers, each.rows)
        is_lone = len(columns.answers) == 1 and (question is None or len(set(owners)) == len(owners) or not all(owners))
        for place, person, owner in zip(order, people, owners, strict=True):
            number, row = place + 1, each.rows[place]
            answers = [answer.text for answer in asked[place]]
            is_summary = not owner and (columns.email is not None or not person.name)
            if is_summary and not any(answers):  # such as Moodle's "Overall average"
                continue
            name = "Answers.txt" if question is None else f"Answer to {names.tidy(row[question][:LONGEST_EXAMPLE])}.txt"
            origin = f"{table.name}, row {number}"
            files = (_row_file(name, origin, asked[place], times[place], lone=is_lone),) if any(answers) else ()
            named = (person,) if person.name else ()
            work = Submission("", person.name or f"Row {number}", files, named, section=sections[place])
            if owner:
                given = attempts[assignment, owner]
                # Where each question has a row of its own, a later row is no later attempt.
                attempt = given.setdefault(files[0].sha256 if question is None else "", len(given) + 1) if files else 0
                work = replace(work, owner=owner, attempt=f"{attempt:06}")
            else:  # a name alone cannot tell a second attempt from a namesake
                owner = names.owner_key("row", person.name, names.digest(max(answers, key=len)))
                work = replace(work, owner=distinct(owner, taken))
            yield Claim(each.item, work, assignment)


def _row_file(name: str, origin: str, answers: Sequence[Answer], times: tuple[Mark, ...], *, lone: bool) -> File:
    """An answer that is all that each student handed in is `lone`, and plain prose."""
    text = _RECORD_SEPARATOR.join([answer.text for answer in answers])
    encoded = text.encode()
    file = File(name, origin, None, len(encoded), hashlib.sha256(encoded).hexdigest(), text, held=BytesIO(encoded))
    if lone:
        return file
    content = Content.of_answers(answers)
    return replace(file, text=content.text, sections=content.sections, marks=times)
