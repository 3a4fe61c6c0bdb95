"""Which of very many texts may be near duplicates: one-permutation MinHash, and locality-sensitive hashing."""

import math
from dataclasses import dataclass

import numpy as np

from plagcheck.arrays import Array, combine, group, in_threads, only_repeated, runs, scramble, tally
from plagcheck.matching.pairing import pack, unpack

BINS = 128  # a phrase's first bits choose its bin, and a text's signature is the least phrase of each
BIN_SHIFT = 32 - 7
MISSED = 0.01  # the chance that a pair right at the threshold shares no band; it falls fast above it
SLACK = 4  # standard errors by which a signature's estimate may fall short of the threshold
AT_ONCE = 20_000  # pairs of signatures
# Each column lists all the bins in an order of its own.
_STAND_INS = scramble(combine(np.arange(BINS * BINS))).reshape(BINS, BINS).argsort(axis=0)


def signatures_of(entries: Array, texts: int) -> Array:
    """A row for each text. `entries` are sorted, each with its text's number above a 32-bit phrase."""
    counts = np.bincount((entries >> np.uint64(BIN_SHIFT)).view(np.int64), minlength=texts * BINS)
    at = np.cumsum(counts) - counts
    # An empty bin, of which a short text has many, takes its value from the first of its stand-ins that is not.
    empty = np.flatnonzero(counts == 0)
    for stand_ins in _STAND_INS:
        if not len(empty):
            break
        own = empty % BINS
        other = empty - own + stand_ins[own]
        at[empty] = at[other]
        empty = empty[counts[other] == 0]
    signatures: Array = entries.take(at).astype(np.uint32).reshape(texts, BINS)
    return signatures


@dataclass(frozen=True)
class Candidates:
    pairs: Array  # packed
    central: Array  # for each text, how many others it met in all its bands


def candidates(signatures: Array, threshold: float) -> Candidates:
    """The pairs whose Jaccard similarity may reach the threshold. In a bucket, each is paired with two at most."""
    rows = max((size for size in range(1, 9) if (1 - threshold**size) ** (BINS // size) <= MISSED), default=1)
    bands, columns = BINS // rows, np.ascontiguousarray(signatures.T)

    def meet(band: int) -> tuple[Array, Array, Array]:
        order, begins = only_repeated(*group(combine(*columns[band : rows * bands : bands])))
        starts, sizes = runs(begins)
        later = np.flatnonzero(~begins)
        partners = np.append(order[later - 1], np.repeat(order[starts], sizes - 1))
        return pack(np.tile(order[later], 2), partners), order, np.repeat(sizes - 1, sizes)

    pairs, members, met = map(np.concatenate, zip(*in_threads(meet, range(bands)), strict=True))
    pairs = tally(pairs)[0]
    least = BINS * threshold - SLACK * math.sqrt(BINS * threshold * (1 - threshold))

    def plausible(start: int) -> Array:
        part: Array = pairs[start : start + AT_ONCE]
        a, b = unpack(part)
        return np.extract(np.count_nonzero(signatures[a] == signatures[b], axis=1) >= least, part)

    kept = np.concatenate([pairs[:0], *in_threads(plausible, range(0, len(pairs), AT_ONCE))])
    return Candidates(kept, np.bincount(members, met, len(signatures)))
