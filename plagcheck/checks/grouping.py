"""Groups: three or more students whose flagged pairs are about one text. A source is never a member."""

from collections.abc import Sequence

from plagcheck.matching.results import Pair
from plagcheck.matching.sharing import split_groups


def group_numbers(pairs: Sequence[Pair]) -> dict[tuple[str, str], int]:
    """The group of each of these pairs of students that is in one, from 1 for the largest."""
    return {(pair.a, pair.b): number for number, group in enumerate(split_groups(pairs), 1) for pair in group}
