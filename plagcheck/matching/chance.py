"""The more sources a text is held against, the more it shares with one of them by chance.

The best chance match grows with the logarithm of their number, so a pair gives up a fixed amount for each tenfold.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from plagcheck.arrays import Array

USUAL = 120  # texts, as in the classes that the scores are fitted to
# More lowers false flags, and the chance that a short copy is found.
POINTS = 0.5  # of prose; small, since wording that several of the sources have already counts for less
# Of code. Programs meet by chance only on one task, so this rises fast and then stops: most of a large archive is on
# other tasks, and even an exact copy has log odds of only about 3.
LOG_ODDS, MOST_LOG_ODDS = 2.5, 1


def tenfolds(names: Sequence[str], class_size: int, found_among: Mapping[str, int]) -> Array:
    """For each text, by how many powers of ten the sources that it is one of outnumber a class. 0 for a student's."""
    given = len(names) - class_size - len(found_among)
    counts = np.array([0] * class_size + [found_among.get(name, given) for name in names[class_size:]])
    return np.log10((counts / USUAL).clip(min=1))
