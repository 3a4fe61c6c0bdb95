"""Matched words, grouped by where they lie in both texts."""

from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import Self

import numpy as np

from plagcheck.arrays import Array, changes

Intervals = tuple[Array, Array]


def cluster(labels: Array, in_a: Intervals, in_b: Intervals) -> Array:
    """Split labelled items wherever their intervals leave a gap in either text, in turn, until neither has one.

    This is the recursive XY-cut of page segmentation, for all labels at once. It gives each item a new label.
    """
    labels, count = labels.astype(np.int64), -1
    for low, high in cycle((in_a, in_b)):
        base = labels << 32
        order = np.argsort(base + low, kind="stable")
        begins = np.ones(len(order), bool)
        begins[1:] = (base + low)[order[1:]] > np.maximum.accumulate((base + high)[order[:-1]])
        labels[order] = np.cumsum(begins) - 1
        if count == (count := int(begins.sum())):
            break
    return labels


@dataclass(frozen=True)
class Clusters:
    """Matched positions, i in text a and j in text b, listed cluster by cluster and in order of i within each."""

    i: Array
    j: Array
    labels: Array  # rising from 0 without gaps
    starts: Array

    @classmethod
    def of(cls, i: Array, j: Array, labels: Array) -> Self:
        order = np.argsort(labels << 32 | i, kind="stable")
        begins = changes(labels[order])
        return cls(i[order], j[order], np.cumsum(begins) - 1, np.flatnonzero(begins))

    def keep(self, chosen: Array) -> Self:
        """Only the matches marked in `chosen`."""
        return self if chosen.all() else self.of(self.i[chosen], self.j[chosen], self.labels[chosen])

    def where(self, chosen: Array) -> Self:
        """Only the clusters marked in `chosen`."""
        return self.keep(chosen[self.labels])

    def merge(self, labels: Array) -> Self:
        """Join the clusters that are given the same label."""
        return self.of(self.i, self.j, labels.astype(np.int64)[self.labels])

    @property
    def firsts(self) -> Array:
        """Each cluster's first position in text a."""
        return self.i[self.starts]

    @cached_property
    def distinct(self) -> tuple[Array, Array]:
        """For each text, True on one match of each word of each cluster: a repeated word may have several."""
        keys = self.labels << 32 | self.j
        order = np.argsort(keys, kind="stable")
        in_b = np.empty(len(keys), bool)
        in_b[order] = changes(keys[order])
        return changes(self.labels << 32 | self.i), in_b

    def total(self, in_a: Array, in_b: Array) -> Array:
        """For each cluster, the sum of a value for each match, in the text where that sum is lower."""
        sum_a, sum_b = (
            np.add.reduceat(v * once, self.starts) for v, once in zip((in_a, in_b), self.distinct, strict=True)
        )
        lower: Array = np.minimum(sum_a, sum_b)
        return lower

    def size(self, sizes: Array) -> Array:
        """As `total`, of a value for each position."""
        return self.total(sizes[self.i], sizes[self.j])

    def beyond(self, cost: float, values: Array) -> Array:
        """Each matched position's value, once its cluster has paid `cost` out of them all; 0 for other positions."""
        kept = np.zeros(len(values))
        kept[self.i] = kept[self.j] = (1 - cost / self.size(values).clip(min=cost))[self.labels]
        return kept * values

    @cached_property
    def extents(self) -> tuple[Intervals, Intervals]:
        """Each cluster's first and last position in a, and in b."""
        a, b = ((np.minimum.reduceat(p, self.starts), np.maximum.reduceat(p, self.starts)) for p in (self.i, self.j))
        return a, b

    def is_exact(self, share: float) -> Array:
        """Whether at least `share` of the words between each cluster's ends are matched, in both texts."""
        (a_first, a_last), (b_first, b_last) = self.extents
        each = np.ones(len(self.i))
        exact: Array = self.total(each, each) >= share * (np.maximum(a_last - a_first, b_last - b_first) + 1)
        return exact
