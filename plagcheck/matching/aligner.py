"""Gather matched words into runs, and runs into passages, for a batch of pairs at once."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from plagcheck.arrays import Array, ranges
from plagcheck.matching.clusters import Clusters, cluster
from plagcheck.matching.layout import Layout
from plagcheck.matching.seeds import match_words

# All in words.
RUN_GAP = 8  # matches this near each other, and in step, are one run
DRIFT = 4  # dropped or added at one place, without ending a run
SHORTEST_RUN = 4
LOOSE_REACH, EXACT_REACH = 25, 4  # how far a run reaches out to join another; rewording blurs a passage's edges
REACH_PER_WORD = 3  # so that a few words shared by chance do not stretch a passage far
EXACT_FROM = 12  # a shorter run may be exact by luck
ADJOINING, ABRIDGED = 6, 120  # passages that reach each other so in one text, and so in the other, are one cut short
MOVED_FROM = 30  # a run this long is shown apart when it has moved

MOSTLY = 0.8
EXACT = 0.9  # the share of an exact run's words that match
LUCK = 2  # weight that any run may have by chance
STRENGTH_FOR_LENGTH, MOST_FOR_LENGTH = 5, 10  # longer texts meet by chance more, so their passages need more strength


def find_runs(layout: Layout) -> Clusters:
    """Stretches in which two texts keep matching, in the same order."""
    i, j = match_words(layout)
    along, across = i + j, j - i
    found = Clusters.of(i, j, cluster(layout.sides[i], (along, along + 2 * RUN_GAP), (across, across + DRIFT)))
    found = _without_echoes(found.where(found.size(layout.sizes) >= SHORTEST_RUN), layout)
    return found.where(found.size(layout.sizes) >= SHORTEST_RUN)


def find_passages(runs: Clusters, layout: Layout, shortest: int) -> Clusters:
    """Runs that lie near each other in both texts, in any order, and are together too much for chance."""
    weight = runs.size(layout.weights)
    exact = runs.is_exact(EXACT) & (runs.size(layout.sizes) >= EXACT_FROM)
    strength = runs.beyond(LUCK, layout.weights)
    certain = np.zeros(len(layout.sizes))
    certain[runs.i] = certain[runs.j] = exact[runs.labels]

    reach = np.where(exact, EXACT_REACH, (REACH_PER_WORD * weight).clip(max=LOOSE_REACH).astype(int))
    found = _without_echoes(runs.merge(_near(runs, layout, reach, reach)), layout)
    least = 0.7 * shortest - LUCK
    found = _join_abridged(
        found.where((found.size(layout.sizes) >= shortest) & (found.size(strength) >= least)), layout
    )
    found = _split_moved(found, runs, layout)
    for_length = (STRENGTH_FOR_LENGTH * layout.largeness[layout.pair_of(found.firsts)]).clip(max=MOST_FOR_LENGTH)
    return found.where((found.size(strength) >= least + for_length) | (found.size(certain) > 0))


def _near(found: Clusters, layout: Layout, in_a: Array | int, in_b: Array | int) -> Array:
    (a_first, a_last), (b_first, b_last) = found.extents
    return cluster(layout.sides[a_first], (a_first - in_a, a_last + in_a), (b_first - in_b, b_last + in_b))


def _join_abridged(found: Clusters, layout: Layout) -> Clusters:
    one, other = _near(found, layout, ADJOINING, ABRIDGED), _near(found, layout, ABRIDGED, ADJOINING)
    count = len(one)
    graph = coo_array((np.ones(count), (one, other + count)), shape=(2 * count + 1, 2 * count + 1))
    return found.merge(connected_components(graph, directed=False)[1][one])


def _split_moved(found: Clusters, runs: Clusters, layout: Layout) -> Clusters:
    """Where a passage is long runs in another order, as when paragraphs are moved, each stretch in order is its own."""
    passage_at, size = np.full(len(layout.sizes), -1), runs.size(layout.sizes)
    passage_at[found.i] = found.labels
    passage = passage_at[runs.firsts]
    long = (size >= MOVED_FROM) & (passage >= 0)
    mostly = np.bincount(passage[long], size[long], len(found.starts)) >= MOSTLY * found.size(layout.sizes)
    long[long] = mostly[passage[long]]
    in_a, in_b = (first[long] for first, _ in runs.extents)
    labels = found.labels
    for here, there, positions in ((in_a, in_b, found.i), (in_b, in_a, found.j)):
        order = np.argsort(here)
        cut = (np.diff(there.argsort().argsort()[order]) != 1) & (np.diff(passage[long][order]) == 0)
        stretch = np.searchsorted(here[order][1:][cut], positions, "right") * mostly[found.labels]
        labels = labels * (len(here) + 1) + stretch
    return Clusters.of(found.i, found.j, np.unique(labels, return_inverse=True)[1]) if long.any() else found


def _without_echoes(found: Clusters, layout: Layout) -> Clusters:
    """Drop matches that lie within a larger cluster in either text: an essay that repeats itself matches once."""
    size = found.size(layout.sizes)
    largest = np.zeros(len(layout.sizes), size.dtype)
    for first, last in found.extents:
        np.maximum.at(largest, ranges(first, last - first + 1), np.repeat(size, last - first + 1))
    return found.keep(size[found.labels] >= np.maximum(largest[found.i], largest[found.j]))
