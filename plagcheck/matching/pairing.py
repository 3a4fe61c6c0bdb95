"""Who may be paired with whom, and how pairs are kept in arrays."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np
from scipy.sparse import csr_array

from plagcheck.arrays import Array, changes, runs

Authors = Mapping[str, str | Collection[str]]
Packed = TypeVar("Packed", int, Array)


def pack(a: Array, b: Array) -> Array:
    """One number for each pair of indexes, the lower first."""
    return np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b)


def unpack(pairs: Packed) -> tuple[Packed, Packed]:
    return pairs >> 32, pairs & 0xFFFFFFFF


def among_best(pairs: Array, values: Array, count: int) -> Array:
    """True for the pairs that are among the `count` highest of either of their texts."""
    texts = np.concatenate(unpack(pairs))
    order = np.lexsort((np.tile(pairs, 2), -np.tile(values, 2), texts))
    starts, lengths = runs(changes(texts[order]))
    chosen = np.zeros(len(pairs), bool)
    chosen[order[np.arange(len(order)) - np.repeat(starts, lengths) < count] % max(len(pairs), 1)] = True
    return chosen


@dataclass(frozen=True)
class Pairing:
    """Texts are numbered with the class first and the sources after it."""

    class_size: int
    compared: Array  # False for a text that is too short
    authorship: csr_array  # a row for each text, and a column for each author

    @classmethod
    def of(cls, names: Sequence[str], class_size: int, compared: Array, authors: Authors) -> Self:
        numbers: dict[str, int] = {}
        rows, columns = [], []
        for row, name in enumerate(names if authors else ()):
            wrote = authors.get(name)
            if wrote is None or wrote == "":  # unknown authors are not one author
                continue
            for author in wrote if isinstance(wrote, Collection) and not isinstance(wrote, str) else [wrote]:
                rows.append(row)
                columns.append(numbers.setdefault(author, len(numbers)))
        shape = len(names), len(numbers) + 1
        return cls(class_size, compared, csr_array((np.ones(len(rows), bool), (rows, columns)), shape=shape))

    def allows(self, a: Array, b: Array) -> Array:
        allowed: Array = (a != b) & (np.minimum(a, b) < self.class_size) & self.compared[a] & self.compared[b]
        if self.authorship.nnz and len(a):
            allowed &= np.diff(self.authorship[a].multiply(self.authorship[b]).tocsr().indptr) == 0
        return allowed

    def same_author(self, rows: Array, columns: Array) -> tuple[Array, Array]:
        """The cells of a block of pairs in which both texts are by one person."""
        return (self.authorship[rows] @ self.authorship[columns].T).nonzero()
