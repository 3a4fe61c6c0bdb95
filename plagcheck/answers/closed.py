"""The evidence in choices, numbers and short phrases: a log likelihood ratio. docs/tests.md explains it."""

import numpy as np
import scipy

from plagcheck.answers.agreement import Agreement
from plagcheck.answers.sheets import BLANK
from plagcheck.arrays import Array, batches

COPIED_SHARES = (0.25, 0.5, 0.75, 0.9)  # how much of a test might be copied; each is taken to be as likely
SCREENING_SHARE = 0.4  # one share is enough to find the pairs that deserve the exact figure
PARTNERS = 5  # of each student, that get it in any case
MOST_PARTNERS = 30  # of each student, that get it if their rough evidence is high
CELLS = 500_000  # answers weighed at once


def weights(chance: Array, copied: float) -> Array:
    """The log of how much likelier it is to agree on an answer if that share was copied than if none was."""
    return np.log(copied / chance + (1 - copied))


def evidence(values: Array, chances: Array, a: Array, b: Array) -> Array:
    """Of each pair. Neither is taken to be the copier: each answer's chance is the geometric mean of the two."""
    found = np.zeros(len(a))
    for part in batches(np.full(len(a), values.shape[1]), CELLS):
        of_a, of_b = values[a[part]], values[b[part]]
        both = (of_a != BLANK) & (of_b != BLANK)
        same = both & (of_a == of_b)
        chance, differing = np.where(same, np.sqrt(chances[a[part]] * chances[b[part]]), 1), (both & ~same).sum(axis=1)
        ratios = [weights(chance, share).sum(axis=1) + differing * np.log(1 - share) for share in COPIED_SHARES]
        found[part] = scipy.special.logsumexp(ratios, axis=0) - np.log(len(ratios))
    return found


def promising(values: Array, chances: Array, agreement: Agreement, above: float) -> tuple[Array, Array]:
    """Each student's closest few, and more of them where the rough evidence is `above` that."""
    given, against = (values != BLANK).astype(np.float32), np.float32(np.log(1 - SCREENING_SHARE))
    most = min(MOST_PARTNERS, len(values) - 1)
    found = []
    for rows in agreement.blocks():
        rough = agreement.totals(rows, weights(chances[rows], SCREENING_SHARE) - against)
        shared = given[rows] @ given.T
        rough = np.where(shared > 0, rough + against * shared, -np.inf)
        rough[np.arange(len(rows)), rows] = -np.inf
        best = np.argpartition(-rough, most - 1, axis=1)[:, :most]
        figures = np.take_along_axis(rough, best, axis=1)
        enough = np.sort(figures, axis=1)[:, -min(PARTNERS, most), None].clip(max=above)
        row, place = np.nonzero((figures >= enough) & np.isfinite(figures))
        found.append([rows[row], best[row, place]])
    a, b = np.hstack(found)
    return a, b
