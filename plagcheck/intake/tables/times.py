"""The order in which a table's rows were handed in, however the table was sorted since."""

import re
from collections.abc import Sequence
from datetime import datetime

from dateutil import parser

from plagcheck.intake.tables.sheets import Rows

_HEADER = re.compile(
    r"time ?stamp|(?:start|completion|submission) (?:time|date)|(?:started|completed|submitted)(?: on| at)?|date"
    r"|zeitstempel|horodateur|marca temporal|carimbo de data/hora|tijdstempel",
    re.IGNORECASE,
)
_TIME = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T]\d\d?:\d\d.{0,20}")  # for a header in another language
LONGEST_TIME = 60  # characters
_NO_DATE = datetime(2000, 1, 1)


def oldest_first(headers: Sequence[str], rows: Rows) -> list[int]:
    """Positions of the rows. With no column of times that can be read, a lower row is a later one."""
    titled = [number for number, header in enumerate(headers) if _HEADER.fullmatch(header)]
    shaped = [n for n in range(len(headers)) if rows and all(_TIME.fullmatch(row[n]) for row in rows if row[n])]
    for column in titled + shaped:
        if times := _times([row[column] for row in rows]):
            return sorted(range(len(rows)), key=lambda number: times.get(rows[number][column], datetime.min))
    return list(range(len(rows)))


def _times(cells: list[str]) -> dict[str, datetime]:
    """03/04 may be in March or April. A class hands in close together, so the reading that spans less is taken."""
    filled = set(filter(None, cells))
    if not filled or max(map(len, filled)) > LONGEST_TIME:
        return {}
    try:
        readings = [{cell: _time(cell, day_first) for cell in filled} for day_first in (False, True)]
    except (ValueError, ArithmeticError):
        return {}
    return min(readings, key=lambda times: max(times.values()) - min(times.values()))


def _time(cell: str, day_first: bool) -> datetime:
    return parser.parse(cell, default=_NO_DATE, dayfirst=day_first and not cell[:4].isdigit(), ignoretz=True)
