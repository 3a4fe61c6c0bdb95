"""What people did about a pair, as the site gives it to a case file."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True)
class Event:
    """A line of a pair's decision history, or of the audit log."""

    at: datetime
    who: str
    what: str
    note: str = ""


@dataclass(frozen=True)
class StudentRecord:
    """What a referral came to for one of its students."""

    name: str
    outcome: str
    hearing_on: date | None
    sanction: str = ""
    response: str = ""
