"""Arithmetic on rows of vectors."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from plagcheck.arrays import Array


def lengths(rows: Array) -> Array:
    """As a column, and never zero."""
    return np.sqrt(np.vecdot(rows, rows))[..., None] + np.float32(1e-3)


def unit(rows: Array) -> Array:
    rows = rows.astype(np.float32, copy=False)
    return rows * (1 / lengths(rows))


def centred(rows: Array) -> Array:
    return rows - rows.mean(axis=0)


def run_sums(rows: Array, counts: Array, weights: Array | None = None) -> Array:
    """The sum of each run of so many rows. It is many times as fast as `np.add.reduceat` on wide rows."""
    weights = np.ones(len(rows), np.float32) if weights is None else weights
    return csr_array((weights, np.arange(len(rows)), np.append(0, counts.cumsum())), (len(counts), len(rows))) @ rows


def damping(batches: Iterable[Array], prior: float) -> Array:
    """The matrix that shrinks each direction by how much these centred rows vary along it: a cautious whitening."""
    scatter: Any = 0
    count = 0
    for rows in batches:
        scatter, count = scatter + rows.T @ rows, count + len(rows)
    variances, directions = np.linalg.eigh(scatter)
    return directions / np.sqrt(variances.clip(0) + variances.mean() * (1 + prior / count) + 1e-6)
