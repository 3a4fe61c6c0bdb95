"""How alike two programs are, and how much that says, given what the rest of the class wrote."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy
from scipy.sparse import csr_array

from plagcheck.arrays import Array
from plagcheck.code.fingerprints import SURFACE
from plagcheck.matching.cosine import cosines_of
from plagcheck.matching.pairing import unpack
from plagcheck.matching.programs.census import Census
from plagcheck.matching.programs.holdings import Holdings

PARTS = np.array([0.7, 0.3])  # of the cosine: structure, and surface
RARITY = 2  # the power of a fingerprint's idf that it adds to a cosine
PANEL = 48  # texts that each is compared with, to learn how alike it typically is to others
# The most that likeness to the class counts, at these lengths in tokens: a long program has no one natural form, so it
# is flagged even when half of the class has it.
MOST_TYPICAL = (300, 600), (0.12, 0.06)
CLASS_SIZES = 20, 500  # within these, a larger class has closer pairs by chance
LEAST_SHARED = 2  # fingerprints of the pair's alone, or more that others have too, without which nothing is flagged
LEAST_TOKENS = 55  # of each program, likewise: about seven lines
SHORTFALL = 3  # how steeply the log odds fall below either of those

# The log odds of a copy, for each column of `Vectors.figures`. benchmarks/calibrate_code.py fits them.
COEFFICIENTS = np.array([2.15, 0.71, -33.81, -0.52, 2.6])


@dataclass(frozen=True)
class Vectors:
    """A row for each text."""

    rows: csr_array  # the product of two is their cosine
    sizes: Array  # the weight of its structure, apart from what is set aside
    rare: Array  # the same, where a fingerprint that two texts alone have counts as 1, and a commoner one as less
    lengths: Array  # its tokens of code
    documents: int  # programs in the whole comparison

    @classmethod
    def of(cls, holdings: Holdings, census: Census, documents: int) -> Self:
        count = len(holdings.programs)
        idf = np.log((documents + 1) / np.arange(1, documents + 1)).astype(np.float32) ** (RARITY / 2)
        squares, sizes, entries = np.zeros(2 * count), np.zeros(2 * count), []
        for piece in holdings.pieces():
            columns, holders, aside = census.look_up(piece.hashes)
            weights = piece.weights * (aside == 0)
            values = weights * idf[holders - 1]
            part = 2 * piece.texts + (piece.hashes >= SURFACE)
            squares += np.bincount(part, values**2, 2 * count)
            sizes += np.bincount(part, weights, 2 * count)
            at = np.flatnonzero((holders > 1) & (aside == 0))
            entries.append((values[at], piece.texts[at], columns[at].astype(np.int32)))
        values, texts, columns = map(np.concatenate, zip(*entries, strict=True))
        del entries
        scales = np.sqrt(PARTS / squares.reshape(-1, 2).clip(min=1e-9)).astype(np.float32)
        surface = np.searchsorted(columns, np.searchsorted(census.hashes, SURFACE))
        values[:surface] *= scales[texts[:surface], 0]
        values[surface:] *= scales[texts[surface:], 1]
        rows = csr_array((values, (texts, columns)), shape=(count, len(census.hashes)))
        # Among a few texts, that nobody else has a fingerprint says less.
        unit = np.log((max(documents, CLASS_SIZES[0]) + 1) / 2) ** RARITY
        rare = squares[::2] / min(unit, 4 * idf[min(1, documents - 1)] ** 2)
        return cls(rows, sizes[::2], rare, np.array([len(program.code) for program in holdings.programs]), documents)

    def typical(self, compared: Array) -> Array:
        """Each text's median cosine with the others, and at most its third highest."""
        texts = np.flatnonzero(compared)
        panel = texts[:: -(-len(texts) // PANEL) or 1]
        cosines = (self.rows @ self.rows[panel].T).toarray()
        cosines[panel, np.arange(len(panel))] = 0
        ranked = -np.sort(-np.pad(cosines, ((0, 0), (0, 3))), axis=1)
        return ranked[:, max(2, len(panel) // 2)].astype(float)

    def figures(self, pairs: Array, cosines: Array, typical: Array) -> Array:
        """A row for each pair: its likeness, its length, its likeness to others, the class's size, and 1."""
        a, b = unpack(pairs)
        most_typical = np.interp(np.minimum(self.lengths[a], self.lengths[b]), *MOST_TYPICAL)
        return np.column_stack(
            [
                np.log(cosines + 0.01),
                np.log1p(np.maximum(self.sizes[a], self.sizes[b]) / 3),
                ((typical[a] + typical[b]) / 2).clip(max=most_typical),
                np.full(len(pairs), np.log(np.clip(self.documents, *CLASS_SIZES))),
                np.ones(len(pairs)),
            ]
        )

    def cosines(self, pairs: Array) -> Array:
        return cosines_of(self.rows, pairs).round(5)

    def enough(self, pairs: Array, cosines: Array) -> Array:
        """From 1 up where a pair is long enough, and shares enough that is rare, to be flagged."""
        a, b = unpack(pairs)
        shared = cosines * np.sqrt(self.rare[a] * self.rare[b])
        return np.minimum(shared / LEAST_SHARED, (np.minimum(self.lengths[a], self.lengths[b]) / LEAST_TOKENS) ** 2)

    def scores(self, pairs: Array, cosines: Array, typical: Array) -> Array:
        return score_of(self.figures(pairs, cosines, typical) @ COEFFICIENTS, self.enough(pairs, cosines))


def score_of(log_odds: Array, enough: Array) -> Array:
    """A short exercise has one natural answer, so a pair that shares little stays under 0.5 however alike it is."""
    return scipy.special.expit(np.minimum(log_odds, SHORTFALL * np.log(enough.clip(min=1e-9)))).round(6)
