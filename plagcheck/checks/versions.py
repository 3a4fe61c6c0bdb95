"""One state of a student's work, and when it dates from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from plagcheck.messages import Message

if TYPE_CHECKING:
    from plagcheck.checks.results import Work

CURRENT, ATTEMPT, DRAFT = "current", "attempt", "draft"
_STAMP = re.compile(r"(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)")  # how a download names an attempt by its time


@dataclass(frozen=True)
class Version:
    kind: str  # what is compared, an attempt that it replaced, or a source by the same student
    text: str = ""  # of an earlier one
    handed_in: datetime | None = None  # by the LMS's own record
    dated: datetime | None = None  # in the download, which some systems fill with the time of downloading
    uploaded: datetime | None = None
    created: datetime | None = None  # by its files' own word, as is the next
    modified: datetime | None = None


def labelled(name: str, relation: str) -> str:
    """The name of a source, with its `Work.relation` to one of the class."""
    return Message("drafts." + relation.replace(" ", "_"), name=name) if relation else name


def filed_under(path: str) -> str:
    """The folder or ZIP at the top of a file's path in an upload, if any."""
    return path.partition("/")[0] if "/" in path else ""


def version_of(
    kind: str, work: "Work", attempt: str, dates: Iterable[str], uploaded: datetime | None = None
) -> Version:
    """`work` is joined from the files of one attempt, and `dates` are theirs in the download."""
    stamp = _STAMP.fullmatch(attempt)
    return Version(
        kind,
        "" if kind == CURRENT else work.text,
        handed_in=_moments([stamp.expand(r"\1T\2:\3:\4") if stamp else ""])[0],
        dated=_moments(dates)[-1],
        uploaded=uploaded,
        created=_moments(facts.created for facts in work.facts)[0],
        modified=_moments(facts.modified for facts in work.facts)[-1],
    )


def _moments(written: Iterable[str]) -> list[datetime | None]:
    """In order, as far as their clocks agree, and never an empty list."""
    found: list[datetime | None] = []
    for each in sorted(filter(None, written)):
        try:
            found.append(datetime.fromisoformat(each))
        except ValueError:  # a file's name may look like a date and be none
            continue
    return found or [None]
