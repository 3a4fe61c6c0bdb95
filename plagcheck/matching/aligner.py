"""Gather matched words into runs, and runs into passages, for a batch of pairs at once.

This is the seed, extend and filter scheme of text alignment, with runs found along diagonals as in FASTA.
"""

import numpy as np

from plagcheck.arrays import Array, components, ranges
from plagcheck.matching.clusters import Clusters, cluster
from plagcheck.matching.layout import Layout
from plagcheck.matching.seeds import match_words

MOSTLY = 0.8  # the share of a passage that must lie in long runs, for it to be split where they have moved
EXACT = 0.9  # the share of an exact run's words that match


def find_runs(layout: Layout) -> Clusters:
    """Stretches in which two texts keep matching, in the same order."""
    fit, (i, j) = layout.calibration, match_words(layout)
    along, across = i + j, j - i  # how far along its diagonal each match is, and which diagonal that is
    labels = cluster(layout.sides[i], (along, along + 2 * fit.run_gap), (across, across + fit.run_drift))
    found = Clusters.of(i, j, labels)
    found = _without_echoes(found.where(found.size(layout.sizes) >= fit.shortest_run), layout)
    return found.where(found.size(layout.sizes) >= fit.shortest_run)


def find_passages(runs: Clusters, layout: Layout, shortest: int) -> Clusters:
    """Runs that lie near each other in both texts, in any order, and are together too much for chance."""
    fit = layout.calibration
    # For each run:
    weight = runs.size(layout.weights)
    exact = runs.is_exact(EXACT) & (runs.size(layout.sizes) >= fit.exact_from)
    reach = np.where(exact, fit.exact_reach, (fit.reach_per_word * weight).clip(max=fit.loose_reach).astype(int))
    # For each position:
    strength = runs.beyond(fit.chance_weight, layout.weights)
    in_exact_run = np.zeros(len(layout.sizes))
    in_exact_run[runs.i] = in_exact_run[runs.j] = exact[runs.labels]

    least = 0.7 * shortest - fit.chance_weight
    found = _without_echoes(runs.merge(_near(runs, layout, reach, reach)), layout)
    found = found.where((found.size(layout.sizes) >= shortest) & (found.size(strength) >= least))
    found = _split_moved(_join_abridged(found, layout), runs, layout)
    log_length = layout.log_length[layout.pair_of(found.firsts)]
    for_length = (fit.strength_for_length * log_length).clip(max=fit.most_for_length)
    return found.where((found.size(strength) >= least + for_length) | (found.size(in_exact_run) > 0))


def _near(found: Clusters, layout: Layout, in_a: Array | int, in_b: Array | int) -> Array:
    """A label for each cluster, shared by those that overlap in both texts once each is widened by this much."""
    (a_first, a_last), (b_first, b_last) = found.extents
    return cluster(layout.sides[a_first], (a_first - in_a, a_last + in_a), (b_first - in_b, b_last + in_b))


def _join_abridged(found: Clusters, layout: Layout) -> Clusters:
    """Join the passages that nearly touch in one text, and have a few dropped sentences between them in the other."""
    close, far = layout.calibration.reach_in_copy, layout.calibration.reach_in_original
    one, other = _near(found, layout, close, far), _near(found, layout, far, close)
    count = len(one)
    return found.merge(components(2 * count + 1, one, other + count)[one])


def _split_moved(found: Clusters, runs: Clusters, layout: Layout) -> Clusters:
    """Where a passage is long runs in another order, as when paragraphs are moved, each stretch in order is its own."""
    passage_at = np.full(len(layout.sizes), -1)  # by position
    passage_at[found.i] = found.labels
    passage, size = passage_at[runs.firsts], runs.size(layout.sizes)  # by run
    long = (size >= layout.calibration.moved_from) & (passage >= 0)
    mostly = np.bincount(passage[long], size[long], len(found.starts)) >= MOSTLY * found.size(layout.sizes)
    long[long] = mostly[passage[long]]
    in_a, in_b = (first[long] for first, _ in runs.extents)
    labels = found.labels
    for here, there, positions in ((in_a, in_b, found.i), (in_b, in_a, found.j)):
        order = np.argsort(here)
        # Cut between two long runs of one passage that follow each other here, and do not there.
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
