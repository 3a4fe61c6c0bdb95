"""Groups: three or more works, sources among them, that flags join together."""

from collections.abc import Iterable, Mapping, Sequence

from plagcheck.checks.results import Work
from plagcheck.matching.groups import Member, find_groups
from plagcheck.matching.results import Pair


def groups_of(pairs: Iterable[Pair], works: Mapping[str, Work]) -> list[list[str]]:
    """The keys of each group's members, by name, and the largest group first."""
    keys = sorted(works, key=lambda key: works[key].name)
    place = {key: number for number, key in enumerate(keys)}
    groups = find_groups((place[pair.a], place[pair.b]) for pair in pairs if pair.flagged)
    return [[keys[member] for member in members] for members in groups]


def numbered(groups: Iterable[Sequence[Member]]) -> dict[Member, int]:
    """Each member's group, from 1."""
    return {member: number for number, members in enumerate(groups, 1) for member in members}


def regrouped(flagged: Iterable[tuple[Member, Member]]) -> dict[Member, int]:
    """The groups that these pairs would form if just they were flagged, as at another threshold."""
    return numbered(find_groups(flagged))


def group_of(pair: Pair, numbers: Mapping[str, int]) -> int | None:
    return numbers.get(pair.a) if pair.flagged and numbers.get(pair.a) == numbers.get(pair.b) else None
