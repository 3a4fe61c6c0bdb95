"""Telling a file of data from writing. Figures and logs are alike in every class, and there can be millions of them."""

import csv
import re
from collections import Counter

WINDOW = 20_000  # characters that are looked at, at each of a long file's start, middle and end
LEAST_VALUES = 30  # fewer are a short answer, such as the results of an exercise
LEAST_SHARE = 0.8  # of the characters, in rows
LEAST_REPEATS = 5  # of a line's form, or of its number of fields
SENTENCE_WORDS = 8
MOST_WRITING = 150  # words in sentences outside the rows. More are an essay, however much data is appended to it

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_TIMESTAMP = re.compile(r"(?:\d[-/.]\w{2,3}[-/.]\d+|\b[A-Z][a-z]{2} +\d\d?)[T :,]+\d\d:\d\d:\d\d")
# A separator between two values. In a sentence a space follows it, and in a program the end of the line.
_SEPARATORS = {separator: re.compile(rf"\S{re.escape(separator)}\S") for separator in ",;\t|"}


def is_data(text: str) -> bool:
    """Whether a plain text is nearly all rows: of figures, of a table with separators, or of a log."""
    lines = [line for line in _sample(text).splitlines() if line.strip()]
    forms = [_NUMBER.sub("0", line) for line in lines]
    repeats, tabular = Counter(forms), _table_rows(lines)
    rows: list[str] = []
    others: list[str] = []
    for line, form in zip(lines, forms, strict=True):
        is_logged = _TIMESTAMP.search(line[:60]) or ("0" in form and repeats[form] >= LEAST_REPEATS)
        is_row = line in tabular or is_logged or ("0" in form and _is_figures(line))
        (rows if is_row else others).append(line)
    writing = sum(words for line in others if (words := len(line.split())) >= SENTENCE_WORDS)
    return (
        sum(map(len, rows)) >= LEAST_SHARE * sum(map(len, lines))
        and writing < MOST_WRITING
        and sum(len(re.findall(r"[\w.]+", row)) for row in rows) >= LEAST_VALUES
    )


def _sample(text: str) -> str:
    if len(text) <= 3 * WINDOW:
        return text
    return "\n".join(text[start : start + WINDOW] for start in (0, len(text) // 2, len(text) - WINDOW))


def _is_figures(line: str) -> bool:
    return sum(map(str.isdigit, line)) > sum(map(str.isalpha, line))


def _table_rows(lines: list[str]) -> set[str]:
    """The most lines that one separator cuts into the same number of fields, three or more."""
    tables: dict[tuple[str, int], list[str]] = {}
    for separator, between_values in _SEPARATORS.items():
        for line in filter(between_values.search, lines):
            if not line[0].isspace() and (fields := len(next(csv.reader([line], delimiter=separator)))) > 2:
                tables.setdefault((separator, fields), []).append(line)
    rows = max(tables.values(), key=len, default=[])
    return set(rows) if len(rows) >= LEAST_REPEATS else set()
