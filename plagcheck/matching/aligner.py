"""Gather matched words into runs, and runs into passages, for a batch of pairs at once."""

import numpy as np

from plagcheck.arrays import Array, ranges
from plagcheck.matching.clusters import Clusters, cluster
from plagcheck.matching.seeds import Layout, match_words

RUN_GAP = 6  # words; matches this near each other in both texts are one run
SHORTEST_RUN = 4  # matched words
LOOSE_REACH, EXACT_REACH = 25, 4  # words that a run reaches out to join another; rewording blurs a passage's edges
EXACT = 0.9  # a run is exact when this share of its words match
EXACT_FROM = 10  # words; a shorter run may be exact by luck


def find_runs(layout: Layout) -> Clusters:
    """Stretches in which two texts keep matching."""
    i, j = match_words(layout)
    found = Clusters.of(i, j, cluster(layout.sides[i], (i, i + RUN_GAP), (j, j + RUN_GAP)))
    found = _without_echoes(found.keep((found.size(layout.sizes) >= SHORTEST_RUN)[found.labels]), layout)
    return found.keep((found.size(layout.sizes) >= SHORTEST_RUN)[found.labels])


def join_runs(found: Clusters, layout: Layout) -> Clusters:
    """Passages: runs that lie near each other in both texts, in any order."""
    (a_first, a_last), (b_first, b_last) = found.extents
    matched = found.size(np.ones(len(layout.sizes)))
    exact = (matched >= EXACT_FROM) & (matched >= EXACT * (np.maximum(a_last - a_first, b_last - b_first) + 1))
    reach = np.where(exact, EXACT_REACH, LOOSE_REACH)
    labels = cluster(layout.sides[a_first], (a_first - reach, a_last + reach), (b_first - reach, b_last + reach))
    return _without_echoes(Clusters.of(found.i, found.j, labels[found.labels]), layout)


def _without_echoes(found: Clusters, layout: Layout) -> Clusters:
    """Drop matches that lie within a larger cluster in either text: an essay that repeats itself matches once."""
    size = found.size(layout.sizes)
    largest = np.zeros(len(layout.sizes), size.dtype)
    for first, last in found.extents:
        np.maximum.at(largest, ranges(first, last - first + 1), np.repeat(size, last - first + 1))
    return found.keep(size[found.labels] >= np.maximum(largest[found.i], largest[found.j]))
