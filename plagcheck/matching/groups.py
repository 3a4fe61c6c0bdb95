"""Texts that flags join together."""

from collections.abc import Iterable
from typing import TypeVar

from plagcheck.arrays import joined_sets

Member = TypeVar("Member", str, int)

FULLY_LISTED = 30  # a group up to this size lists all its flagged pairs; a larger one, each member's nearest few


def find_groups(edges: Iterable[tuple[Member, Member]]) -> list[list[Member]]:
    """Sets of three or more names, the largest first."""
    groups = [sorted(members) for members in joined_sets(edges) if len(members) >= 3]
    return sorted(groups, key=lambda members: (-len(members), members))
