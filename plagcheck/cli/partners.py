"""Gives the class its partners, from a file that lists them."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from plagcheck.checks.results import Work
from plagcheck.checks.teams import read_teams
from plagcheck.cli.entries import limits
from plagcheck.cli.output import Failure
from plagcheck.intake.tables.sheets import WORKBOOK_STARTS, read_sheets
from plagcheck.messages import Message
from plagcheck.reading import ReadError
from plagcheck.reading.decoding import decode


def with_partners(works: Mapping[str, Work], path: Path, *, share_all: bool) -> tuple[dict[str, Work], list[str]]:
    """Also the names in the file that are nobody's, such as those of students who handed nothing in."""
    known_as = {key: [work.name, *work.people] for key, work in works.items() if not work.is_source}
    teams = read_teams(_text(path), known_as)
    if not teams.members:
        raise Failure(f"{path}: {Message('answers.no_partners')}")
    numbers = {key: number for number, members in enumerate(teams.members, 1) for key in members}
    return {
        key: replace(work, team=numbers.get(key, 0), team_shares_all=share_all) for key, work in works.items()
    }, teams.unknown


def _text(path: Path) -> str:
    try:
        content = path.read_bytes()
        if not content.startswith(WORKBOOK_STARTS):
            return decode(content)
        return "\n".join("\t".join(row) for sheet in read_sheets(path, limits()) for row in sheet.rows)
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}") from None
    except ReadError as error:
        raise Failure(f"{path}: {error.message}") from None
