"""Which group a submission or a pair is in."""

from collections.abc import Iterable, Mapping, Sequence

from plagcheck.matching.groups import Member, find_groups
from plagcheck.matching.results import Pair


def numbered(groups: Iterable[Sequence[Member]]) -> dict[Member, int]:
    """Each member's group, from 1."""
    return {member: number for number, members in enumerate(groups, 1) for member in members}


def regrouped(flagged: Iterable[tuple[Member, Member]]) -> dict[Member, int]:
    """The groups that these pairs would form if just they were flagged, as at another threshold."""
    return numbered(find_groups(flagged))


def group_of(pair: Pair, numbers: Mapping[str, int]) -> int | None:
    return numbers.get(pair.a) if pair.flagged and numbers.get(pair.a) == numbers.get(pair.b) else None
