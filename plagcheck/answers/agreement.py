"""Sums over the questions on which two students agree, for all pairs, a block of students at a time."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from plagcheck.answers.sheets import BLANK
from plagcheck.arrays import Array

CELLS = 1_000_000  # pairs in a block
COMMON = 1 / 30  # of the class; an answer that so many gave is quicker in a dense product


class Agreement:
    def __init__(self, values: Array) -> None:
        counts = np.append(np.bincount(values[values != BLANK]), 0)  # the last is for a blank
        common = counts >= max(2, COMMON * len(values))
        self._values, self._width = values, len(counts)
        self._columns = np.where(common, common.cumsum() - 1, -1)[values]
        self.holders = counts[values]  # for each student and question, how many gave that answer
        self.is_rare = ((counts > 1) & ~common)[values]
        everybody, ones = np.arange(len(values)), np.ones(values.shape, np.float32)
        self._common_answers = int(common.sum())
        self._common, self._rare = self._dense(everybody, ones), self._sparse(everybody, ones).T.tocsr()

    def blocks(self) -> Iterator[Array]:
        texts = len(self._values)
        step = max(1, CELLS // texts)
        return (np.arange(first, min(texts, first + step)) for first in range(0, texts, step))

    def totals(self, rows: Array, weights: Array) -> Array:
        """For each of these students and each of the class, the sum of the former's weights where the two agree."""
        return self._dense(rows, weights) @ self._common.T + (self._sparse(rows, weights) @ self._rare).toarray()

    def backers(self, rows: Array, chosen: Array) -> Array:
        """For each common answer of these students, how many of those chosen for that student gave it too."""
        counts = np.pad(chosen.astype(np.float32) @ self._common, ((0, 0), (0, 1)))
        return np.take_along_axis(counts, self._columns[rows], axis=1)

    def circles(self) -> Array:
        """For each student, how many gave any of their rare answers."""
        ones = np.ones(self._values.shape, np.float32)
        return np.concatenate([np.diff((self._sparse(rows, ones[rows]) @ self._rare).indptr) for rows in self.blocks()])

    def _dense(self, rows: Array, weights: Array) -> Array:
        matrix = np.zeros((len(rows), self._common_answers + 1), np.float32)
        np.put_along_axis(matrix, self._columns[rows], weights, axis=1)
        return matrix[:, :-1]

    def _sparse(self, rows: Array, weights: Array) -> csr_array:
        at = self.is_rare[rows].nonzero()
        cells = at[0], self._values[rows][at]
        return csr_array((weights[at].astype(np.float32), cells), shape=(len(rows), self._width))
