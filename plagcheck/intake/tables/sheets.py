"""A CSV file or a workbook to rows of text."""

import csv
import io
import json
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from plagcheck.reading import Limits, ReadError
from plagcheck.reading.decoding import decode
from plagcheck.reading.refusals import damaged, out_of_memory, password, past_limit, too_slow

Rows = list[list[str]]
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Some programs write tab-separated text without any quoting.
_DIALECTS = (
    (",", csv.QUOTE_MINIMAL),
    (";", csv.QUOTE_MINIMAL),
    ("\t", csv.QUOTE_MINIMAL),
    ("|", csv.QUOTE_MINIMAL),
    ("\t", csv.QUOTE_NONE),
)
SAMPLE_ROWS = 200
MOST_COLUMNS = 5_000
MOST_CELLS = 5_000_000


@dataclass(frozen=True)
class Sheet:
    rows: Rows
    fault: ReadError | None = None  # why it could not be read to its end


def read_sheets(path: Path, limits: Limits) -> list[Sheet]:
    content = path.read_bytes()
    if content.startswith(WORKBOOK_STARTS):
        return _workbook(path, limits)
    csv.field_size_limit(limits.file_bytes)
    text = decode(content)
    if any(text.count(delimiter) > 2 * MOST_CELLS for delimiter, _ in _DIALECTS):
        raise too_many_cells(limits)
    best = max(_DIALECTS, key=lambda dialect: _regularity(_parse(text, dialect, SAMPLE_ROWS).rows))
    sheet = _parse(text, best, limits.files + SAMPLE_ROWS)
    return [sheet] if sheet.rows or sheet.fault else []


def too_many_cells(limits: Limits) -> ReadError:
    return past_limit("intake.too_many_cells", rows=limits.files, columns=MOST_COLUMNS, cells=MOST_CELLS)


def _parse(text: str, dialect: tuple[str, int], most_rows: int) -> Sheet:
    delimiter, quoting = dialect
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=quoting,  # type: ignore[arg-type]
        skipinitialspace=True,
        strict=True,
    )
    rows: Rows = []
    line = 0
    try:
        for row in reader:
            line = reader.line_num
            if any(map(str.strip, row)):
                rows.append(row)
            if len(rows) >= most_rows:
                break
    except csv.Error:
        return Sheet(rows, damaged("intake.stray_quote", line=line + 1))
    return Sheet(rows)


def _regularity(rows: Rows) -> tuple[float, int]:
    """The right separator gives nearly all rows one width. A wrong one splits sentences here and there."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0, 0
    start, width = min((start, len(row)) for start, row in enumerate(rows) if widths[len(row)] == max(widths.values()))
    return widths[width] / (len(rows) + 1 - start / 2), width


def _workbook(path: Path, limits: Limits) -> list[Sheet]:
    """In another process, because one far-off cell makes the library allocate the whole grid."""
    worker = Path(__file__).with_name("workbook.py")
    command = [sys.executable, "-P", str(worker), str(path), str(limits.read_memory_mb), str(limits.file_bytes)]
    try:
        result = subprocess.run(command, capture_output=True, timeout=limits.read_seconds, check=True)
    except subprocess.TimeoutExpired:
        raise too_slow(limits) from None
    except subprocess.CalledProcessError:
        raise out_of_memory(limits) from None
    sheets = json.loads(result.stdout)
    if isinstance(sheets, str):
        raise password() if sheets == "password" else damaged("intake.damaged_workbook")
    return [Sheet(rows) for rows in sheets.values() if rows]
