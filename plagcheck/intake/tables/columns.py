"""Which row of a table is its header, and which columns hold names, emails and answers."""

import re
from collections.abc import Sequence

from plagcheck.answers.questions import LONGEST_OPTION, length_of
from plagcheck.intake.names import looks_personal, tidy
from plagcheck.intake.results import Columns
from plagcheck.intake.tables.headers import FINISHED, exported_questions, is_about_the_attempt
from plagcheck.intake.tables.sheets import Rows

_WHOSE = r"(?:(?:what is |what's |enter |please enter )?your |students? |student's )?"
_FIRST = re.compile(_WHOSE + r"(?:first ?name|given name|forename|vorname|prénom|nombre|nome|voornaam)")
_LAST = re.compile(
    _WHOSE
    + r"(?:last ?name|surname|family name|nachname|nom de famille|apellidos?(?: s)?|sobrenome|cognome|achternaam)"
)
_FULL = re.compile(
    _WHOSE + r"(?:(?:full|first and last|first last) ?name|name(?: first(?: and)? last| last first)?|name ?\d)"
    r"|student|pupil|author|respondent|nom|nom complet|nombre completo|nome completo|naam|姓名|氏名|名前|이름"
)
_ID = re.compile(_WHOSE + r"(?:user ?name|user id|id number|candidate(?: number)?)|student ?(?:id|number|no)")
_EMAIL_HEADER = re.compile(_WHOSE + r"(?:school )?e ?mail(?: ?ad+ress?e?)?")
_EMAIL = re.compile(r"[^@\s]{1,64}@[^@\s]{1,200}\.\w+")
_ASKS = re.compile(r"(?:q(?:uestion)?|item|frage|aufgabe|pregunta|vraag)? ?#?\d{1,3}\b.*|.*[?？].*", re.IGNORECASE)
_FIGURES = re.compile(r"(?<!\S)(?:[!-~]|[!-.:-?A-~]*+[\d/@][!-~]*+)(?!\S)")  # and single letters, links and addresses
_TIME = re.compile(r".*\d{4}.*\d:\d\d.*")

HEADER_WITHIN = 30  # rows
FEWEST_QUESTIONS = 3  # with fewer, a short answer beside an essay is about the student
FEWEST_WORDS_OF_AN_ANSWER = 5


def header_row(rows: Rows) -> int:
    """Skips titles and notes above the table."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows[:HEADER_WITHIN]]
    full = [number for number, count in enumerate(filled) if count == max(filled)]
    labelled = (
        number
        for number, count in enumerate(filled)
        if count > max(1, max(filled) / 2) and any(names_a_person(cell) for cell in rows[number])
    )
    return next(labelled, full[0])


def is_a_students_row(first: Sequence[str], rows: Rows) -> bool:
    """Whether a table begins with no header: its first row has an address or a name where the others do, and prose."""
    if any(map(names_a_person, first)):
        return False
    prose = max(first, key=len)
    has_name = any(looks_personal(cell) and _holds_names([row[n] for row in rows]) for n, cell in enumerate(first))
    return any(map(is_email, first)) or (has_name and len(prose.split()) > 10 and "?" not in prose)


def names_a_person(header: str) -> bool:
    return any(pattern.fullmatch(_label(header)) for pattern in (_FIRST, _LAST, _FULL, _ID, _EMAIL_HEADER))


def is_email(cell: str) -> bool:
    return bool(_EMAIL.fullmatch(cell))


def guess_columns(headers: Sequence[str], rows: Rows) -> Columns:
    labels = [_label(header) for header in headers]
    cells = [[row[column] for row in rows if row[column]] for column in range(len(headers))]

    def titled(pattern: re.Pattern[str]) -> list[int]:
        return [column for column, label in enumerate(labels) if cells[column] and pattern.fullmatch(label)]

    emails = [column for column, values in enumerate(cells) if _holds_own_emails(values, labels[column])]
    email = next((column for column in emails if column in titled(_EMAIL_HEADER)), emails[0] if emails else None)
    first, last, full = titled(_FIRST)[:1], titled(_LAST)[:1], titled(_FULL)[:1]
    if first and full and not last and cells[full[0]][0].startswith(cells[first[0]][0]):
        first = []  # the other column has the whole name, and is not a surname as in German or French
    names = (first + (last or full) if first else full or last) or (titled(_ID)[:1] if email is None else [])
    if not names:  # the header may be in another language, or missing
        names = [column for column, values in enumerate(cells) if _holds_names(values)][:1]

    others = [column for column in range(len(headers)) if cells[column] and column not in (*names, *emails)]
    return Columns(tuple(names), email, tuple(_answer_columns(headers, cells, others)))


def _answer_columns(headers: Sequence[str], cells: list[list[str]], others: list[int]) -> list[int]:
    """Choices and numbers count only in what is plainly a test: a list of marks has a row for each student too."""
    if exported := exported_questions(headers):
        return sorted(exported.keys() & others)
    others = [each for each in others if not names_a_person(headers[each]) and not is_about_the_attempt(headers[each])]
    written = [column for column in others if _holds_writing(cells[column])]
    short = [column for column in others if column not in written and not _TIME.fullmatch(cells[column][0][:80])]
    asking = [column for column in short if _ASKS.fullmatch(headers[column])]
    is_form = any(FINISHED.fullmatch(header.casefold()) for header in headers) or _TIME.fullmatch(
        "".join(cells[0][:1])[:80]
    )
    if len(short) >= FEWEST_QUESTIONS and (is_form or 2 * len(asking) > len(short)):
        return sorted(written + short)
    return sorted(written + asking) if len(written + asking) > FEWEST_QUESTIONS else written


def _label(header: str) -> str:
    return " ".join(re.findall(r"[^\W_]+(?:'s)?", tidy(header[:100]).casefold().replace("’", "'")))


def _holds_names(values: list[str]) -> bool:
    return len(set(filter(looks_personal, values))) > max(1, len(values) * 2 / 3)


def _holds_own_emails(values: list[str], label: str) -> bool:
    """Not the teacher's address, which many rows would share."""
    emails = [value for value in values if is_email(value)]
    if _EMAIL_HEADER.fullmatch(label):
        return bool(emails)
    return 2 * len(emails) > len(values) and 2 * len(set(emails)) > len(emails)


def _holds_writing(values: list[str]) -> bool:
    """Options that students ticked are the teacher's words, and would match between honest students."""
    longest = max(values, key=len, default="")
    if len(longest) <= LONGEST_OPTION and len(values) >= 4 and 2 * len(set(values)) <= len(values):
        return False
    return length_of(_FIGURES.sub("", longest)) >= FEWEST_WORDS_OF_AN_ANSWER
