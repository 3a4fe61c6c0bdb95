"""Which pairs a report lists and in what order, and what follows from that list."""

from collections.abc import Mapping, Sequence

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.pairing import among_best, pack
from plagcheck.matching.results import Pair

NEAREST = 3  # unflagged pairs that are listed for each text
BINS = 20


def listing_order(pairs: Array, scores: Array, cosines: Array, flagged: Array, least: float = np.inf) -> Array:
    """Indexes of the flagged pairs and of each text's nearest few, best first. `pairs` are packed.

    A pair that scores `least` is listed too.
    """
    order = np.lexsort((pairs, -cosines, -scores, ~flagged))
    return order[(flagged | (scores >= least) | among_best(pairs, scores, NEAREST))[order]]


def listed(pairs: Sequence[Pair], numbers: Mapping[str, int], least: float = np.inf) -> list[Pair]:
    """As `listing_order`, with the pairs set apart after the flags. `numbers` has each text's place, for ties."""
    if not pairs:
        return []
    rows = [(numbers[p.a], numbers[p.b], p.score, p.cosine, p.flagged or bool(p.apart)) for p in pairs]
    a, b, scores, cosines, flagged = map(np.array, zip(*rows, strict=True))
    kept = [pairs[at] for at in listing_order(pack(a, b), scores, cosines, flagged, least).tolist()]
    return sorted(kept, key=lambda pair: not pair.flagged)


def histogram(pairs: Sequence[Pair], names: Sequence[str]) -> list[int]:
    """How many of the named texts have their highest score in each twentieth of 0 to 1."""
    highest: dict[str, float] = {}
    for pair in sorted(pairs, key=lambda pair: pair.score):
        highest[pair.a] = highest[pair.b] = pair.score
    bins = (np.array([highest.get(name, 0) for name in names]) * BINS).astype(int).clip(max=BINS - 1)
    return np.bincount(bins, minlength=BINS).tolist()
