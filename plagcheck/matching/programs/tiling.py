"""Which tokens of two programs correspond: greedy string tiling, as in JPlag, from the runs that they share."""

import numpy as np

from plagcheck.arrays import Array, ranges, runs, tally
from plagcheck.code.fingerprints import SHORT
from plagcheck.matching.clusters import Clusters, cluster
from plagcheck.matching.seeds import pair_up

MOST_PAIRINGS = 36  # of one run; code repeats itself more than prose does
REACH = 6  # tokens by which a tile reaches out to join its neighbours in both programs
ANCHOR, SHORTEST = 10, 16  # tokens in a block's longest tile, and in all its tiles; less is shared by chance


def blocks(runs_a: list[Array], runs_b: list[Array], files_a: Array, files_b: Array) -> Clusters:
    """Matched tokens, block by block. Each side gives its short and long runs' hashes, with 0 for none."""
    i, j, lengths = tiles(runs_a, runs_b)
    if not len(i):
        return Clusters.of(i, j, i)
    files = np.unique(files_a[i] << 32 | files_b[j], return_inverse=True)[1]
    labels = cluster(files, (i, i + lengths + 2 * REACH), (j, j + lengths + 2 * REACH))
    sizes = np.bincount(labels, lengths)
    wanted = (sizes >= SHORTEST) & (np.bincount(labels, lengths >= ANCHOR) > 0)
    wanted[sizes.argmax()] = True
    i, j, lengths, labels = (column[wanted[labels]] for column in (i, j, lengths, labels))
    return Clusters.of(ranges(i, lengths), ranges(j, lengths), np.repeat(labels, lengths))


def _diagonals(runs_a: list[Array], runs_b: list[Array]) -> tuple[Array, Array, Array]:
    """Every stretch in which the two keep matching: where it starts in each, and its length."""
    cells = []
    for in_a, in_b in zip(runs_a, runs_b, strict=True):
        both = np.append(in_a, in_b)
        at = np.flatnonzero(both)
        first, second = pair_up(
            both[at].astype(np.uint64) << np.uint64(32), (at >= len(in_a)).astype(np.int32), MOST_PAIRINGS
        )
        cells.append((at[second] - at[first]) << 32 | at[first])
    ordered = tally(np.concatenate(cells))[0]  # by diagonal, and along it
    starts, counts = runs(np.diff(ordered, prepend=-SHORT - 1) > SHORT)
    first, last = ordered[starts], ordered[starts + counts - 1]
    i = first & 0xFFFFFFFF
    return i, i + (first >> 32) - len(runs_a[0]), last - first + SHORT


def tiles(runs_a: list[Array], runs_b: list[Array]) -> tuple[Array, Array, Array]:
    """The longest stretches first, each without the tokens that an earlier one has taken: starts and lengths."""
    i, j, lengths = _diagonals(runs_a, runs_b)
    taken_a, taken_b, found = bytearray(len(runs_a[0])), bytearray(len(runs_b[0])), []
    for a, b, length in np.stack([i, j, lengths], axis=1)[np.argsort(-lengths, kind="stable")].tolist():
        free_a, free_b = taken_a.find(0, a, a + length), taken_b.find(0, b, b + length)
        if free_a < 0 or free_b < 0:
            continue
        skip = max(free_a - a, free_b - b)
        a, b = a + skip, b + skip
        length = min(length - skip, len(taken_a) - a, len(taken_b) - b)
        for taken, start in (taken_a, a), (taken_b, b):
            if (end := taken.find(1, start, start + length)) >= 0:
                length = end - start
        if length >= SHORT:
            taken_a[a : a + length] = taken_b[b : b + length] = b"\1" * length
            found.append((a, b, length))
    i, j, lengths = np.array(found, np.int64).reshape(-1, 3).T
    return i, j, lengths
