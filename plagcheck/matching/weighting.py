"""Term counts, and the six ways to weight them."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from plagcheck.arrays import Array, tally

# name -> tf of (a term's count, its document's length), and idf of (a term's df, the number of documents)
FORMULAS: dict[str, tuple[Callable[[Array, Array], Array], Callable[[Array, int], Array]]] = {
    "sublinear": (lambda n, _: 1 + np.log(n), lambda df, total: np.log((1 + total) / (1 + df)) + 1),
    "sklearn": (lambda n, _: n, lambda df, total: np.log((1 + total) / (1 + df)) + 1),
    "lucene": (lambda n, _: np.sqrt(n), lambda df, total: np.log(total / (df + 1)) + 1),
    "classic": (lambda n, _: n, lambda df, total: np.log10(total / df)),
    "tidy": (lambda n, words: n / words, lambda df, total: np.log(total / df)),
    "counts": (lambda n, _: n, lambda df, _: np.ones(len(df))),
}


def count_terms(rows: Array, columns: Array, shape: tuple[int, int]) -> csr_array:
    """The matrix of how often each (row, column) is listed."""
    # A cell is its row and its column in one number. Sorting is most of the time, and is quicker the shorter that is.
    bits = shape[1].bit_length()
    cells: Array = rows.astype(np.int32 if (shape[0] + 1) << bits < 1 << 31 else np.int64)
    cells <<= bits
    cells |= columns
    cells, counts = tally(cells)
    pointers = np.searchsorted(cells, np.arange(shape[0] + 1, dtype=cells.dtype) << bits).astype(np.int32)
    cells &= (1 << bits) - 1
    return csr_array((counts.astype(np.int32), cells.astype(np.int32, copy=False), pointers), shape=shape)


def document_frequencies(counts: csr_array) -> Array:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def tf_of(counts: csr_array, weighting: str) -> csr_array:
    lengths = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    tf = FORMULAS[weighting][0](counts.data.astype(np.float64), lengths)
    return csr_array((tf, counts.indices, counts.indptr), shape=counts.shape)


def idf_of(df: Array, documents: int, weighting: str) -> Array:
    return FORMULAS[weighting][1](np.minimum(df, documents).clip(min=1), max(documents, 1))


def tf_idf(counts: csr_array, df: Array, documents: int, weighting: str) -> csr_array:
    weights = tf_of(counts, weighting)
    weights.data *= idf_of(df, documents, weighting).take(weights.indices)
    return weights


def unit_vectors(counts: csr_array, df: Array, documents: int, weighting: str) -> csr_array:
    """TF-IDF rows of length one, so that their products are cosines. A row with no weight stays zero."""
    vectors = tf_idf(counts, df, documents, weighting)
    squares = csr_array((vectors.data**2, vectors.indices, vectors.indptr), shape=vectors.shape)
    lengths = np.sqrt(squares @ np.ones(vectors.shape[1]))
    vectors.data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(vectors.indptr))
    return vectors
