"""Texts that flags join together."""

from collections.abc import Iterable
from itertools import combinations
from typing import TypeVar

import numpy as np

from plagcheck.arrays import Array, joined_sets
from plagcheck.matching.pairing import pack

Member = TypeVar("Member", str, int)

FULLY_LISTED = 30  # a group up to this size lists all its flagged pairs; a larger one, each member's nearest few


def find_groups(edges: Iterable[tuple[Member, Member]]) -> list[list[Member]]:
    """Sets of three or more names, the largest first."""
    groups = [sorted(members) for members in joined_sets(edges) if len(members) >= 3]
    return sorted(groups, key=lambda members: (-len(members), members))


def pairs_within(groups: Iterable[Iterable[int]]) -> Array:
    """Every pair, packed, within each group that is small enough to list them all."""
    small = (group for group in map(sorted, groups) if len(group) <= FULLY_LISTED)
    return pack(*np.array([pair for group in small for pair in combinations(group, 2)], np.int64).reshape(-1, 2).T)
