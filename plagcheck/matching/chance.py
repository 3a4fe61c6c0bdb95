"""The more sources a text is held against, the more it shares with one of them by chance."""

from collections.abc import Mapping, Sequence

import numpy as np

from plagcheck.arrays import Array

USUAL = 120  # texts, as in the classes that the score is fitted to
# The longest chance match grows with the logarithm of the number of texts. More lowers false flags, and the chance that
# a short copy is found.
POINTS_FOR_TENFOLD = 2.5


def allowances(names: Sequence[str], class_size: int, found_among: Mapping[str, int]) -> Array:
    """For each text, the points that a pair gives up when that text is its source."""
    sources = len(names) - class_size
    counts = np.array([0] * class_size + [found_among.get(name, sources) for name in names[class_size:]])
    return POINTS_FOR_TENFOLD * np.log10((counts / USUAL).clip(min=1))
