"""Lab partners and teams: read from a pasted list, and shown apart from the flags for what they may share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from plagcheck.arrays import joined_sets
from plagcheck.checks.identity import name_key
from plagcheck.checks.results import Work
from plagcheck.intake.names import looks_personal
from plagcheck.matching.results import Pair
from plagcheck.matching.settings import Settings

PARTNERS, TEAMWORK = "partners", "teamwork"  # codes of `Pair.apart`
# A class is taken to have worked in teams when this share of it has data in common, in at least this many teams.
TEAMWORK_SHARE, FEWEST_TEAMS = 0.5, 3

_BETWEEN_NAMES = re.compile(r"[,;|+&]| and ")


class Teams(NamedTuple):
    members: list[list[str]]  # keys of works
    unknown: list[str]  # what looks like a name, but is nobody's or several students'


def read_teams(text: str, known_as: Mapping[str, Iterable[str]]) -> Teams:
    """A row is a team, or else a student and the name of their team. `known_as` has each work's names and ids."""
    bearers: dict[str, set[str]] = defaultdict(set)
    for key, names in known_as.items():
        for name in names:
            bearers[name_key(name)].add(key)
    who = {name: min(keys) for name, keys in bearers.items() if len(keys) == 1 and name}
    rows = [_cells(line, who) for line in text.splitlines() if any(map(str.isalnum, line))]
    found = [list(dict.fromkeys(key for _, key in row if key)) for row in rows]
    if rows and not found[0]:  # a header
        rows, found = rows[1:], found[1:]
    if any(len(keys) > 1 for keys in found):
        unknown = [cell for row in rows for cell, key in row if not key and ("@" in cell or looks_personal(cell))]
        return Teams(_joined(found), unknown)
    times = Counter(cell.casefold() for row in rows for cell in {cell for cell, key in row if not key})
    labelled: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for row, keys in zip(rows, found, strict=True):
        labelled[tuple(cell.casefold() for cell, key in row if not key and times[cell.casefold()] > 1)] += keys
    unknown = [" ".join(cell for cell, _ in row) for row, keys in zip(rows, found, strict=True) if not keys]
    return Teams(_joined(keys for label, keys in labelled.items() if label), unknown)


def with_teams_apart(pairs: Sequence[Pair], works: Mapping[str, Work], settings: Settings) -> list[Pair]:
    """The pairs, with those set apart that share only what partners may. The flagged ones come first."""

    def shares_only_data(pair: Pair) -> bool:
        has_more = pair.reworded >= settings.score_threshold or any(each.kind == "code" for each in pair.passages)
        return pair.evidence.by_data_alone and not has_more

    def judged(pair: Pair) -> Pair:
        a, b = works[pair.a], works[pair.b]
        if pair.flagged and a.team and a.team == b.team and (a.team_shares_all or shares_only_data(pair)):
            return pair.set_apart(PARTNERS)
        return pair.set_apart(TEAMWORK) if pair.flagged and is_teamwork and shares_only_data(pair) else pair

    teams = _joined([pair.a, pair.b] for pair in pairs if pair.flagged and shares_only_data(pair))
    students = sum(not work.is_source for work in works.values())
    is_teamwork = len(teams) >= FEWEST_TEAMS and sum(map(len, teams)) >= TEAMWORK_SHARE * students
    is_teamwork &= not any(work.team for work in works.values())
    return sorted(map(judged, pairs), key=lambda pair: not pair.flagged)


def _cells(line: str, who: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each cell, and whose name it is. Two cells together may be one name, as in "Okafor, Mira"."""
    parts = line.split("\t") if "\t" in line else _BETWEEN_NAMES.split(line)
    cells = [cell for part in parts if (cell := part.strip(' "'))]
    found = []
    while cells:
        is_split = name_key(cells[0]) not in who and len(cells) > 1
        name = both if is_split and name_key(both := " ".join(cells[:2])) in who else ""
        found.append((name or cells[0], who.get(name_key(name or cells[0]), "")))
        del cells[: 2 if name else 1]
    return found


def _joined(teams: Iterable[Sequence[str]]) -> list[list[str]]:
    """Teams that have a member in common are one."""
    joined = joined_sets((members[0], member) for members in teams for member in members)
    return sorted(sorted(members) for members in joined if len(members) > 1)
