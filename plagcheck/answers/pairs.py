"""Tables that have any number of rows for each pair of texts, in order of a column of packed pairs."""

import numpy as np

from plagcheck.arrays import Array

PACKING = 1 << 32  # a pair is the lower text's number times this, plus the higher, as in `matching.pairing`


def rows_of(pairs: Array, a: int, b: int) -> slice:
    return slice(*pairs.searchsorted((a * PACKING + b, a * PACKING + b + 1)))


def totals(pairs: Array, values: Array, wanted: Array) -> Array:
    """For each wanted pair, the sum of its rows' values."""
    sums = np.append(0, np.cumsum(values, dtype=float))
    return sums[pairs.searchsorted(wanted, "right")] - sums[pairs.searchsorted(wanted)]
