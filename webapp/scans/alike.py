"""Alike groups in the stored report."""

from collections.abc import Sequence

from webapp.scans.models import Scan


def group_with(scan: Scan, member: int) -> list[int]:
    """The members of the alike group that a submission is in, or none."""
    return next(([*map(int, group.members)] for group in scan.alike_groups() if str(member) in group.members), [])


def closest_pairs(scan: Scan, members: Sequence[int]) -> dict[int, tuple[int, int]]:
    """For each of two or more submissions, its unflagged pair with the closest of the others."""
    among, closest = set(members), {}
    for a, b in scan.pairs.filter(flagged=False, b_is_source=False).order_by("-rank").values_list("a", "b"):
        if a in among and b in among:
            closest[a] = closest[b] = a, b
    return {pk: closest.get(pk, (pk, members[pk == members[0]])) for pk in members}
