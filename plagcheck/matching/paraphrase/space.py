"""Turn the model's vectors into ones that tell the texts of this class apart.

Essays on one prompt all point much the same way. So what the class has in common is taken out, the directions in which
it varies most are damped, and each text's own average, which is its topic and style, is taken out too.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.paraphrase.parts import Part

SAMPLE = 200  # parts that show how the class varies; more change little
DAMPING = 1.0  # lower damps the class's usual directions harder, and magnifies noise
PRIOR_PHRASES = 1000  # a class with fewer phrases than this shows little of how it varies, and is damped less


@dataclass(frozen=True)
class Whitening:
    mean: Array
    matrix: Array

    @classmethod
    def fit(cls, rows: Array, prior: float) -> Self:
        mean = rows.mean(axis=0)
        centred = rows - mean
        variances, directions = np.linalg.eigh(centred.T @ centred)
        ridge = DAMPING * variances.mean() * (1 + prior / len(rows)) + 1e-6
        return cls(mean, directions / np.sqrt(variances.clip(0) + ridge))

    def __call__(self, rows: Array) -> Array:
        return unit((rows - self.mean) @ self.matrix)


class Space:
    """Each part's vectors are worked out when first wanted, since most sources never are, and kept in 8 bits."""

    def __init__(self, parts: Sequence[Part], class_parts: int) -> None:
        self._parts = parts
        # Identical texts count once, so that a ring of copies does not become what the class has in common.
        distinct = list({(part.embedding.digest, part.rows[0]): part for part in parts[:class_parts]}.values())
        sample = distinct[:: -(-len(distinct) // SAMPLE)] + list(parts[class_parts:][: max(0, SAMPLE - len(distinct))])
        self.whiten = Whitening.fit(unit(np.concatenate([part.phrases for part in sample])), PRIOR_PHRASES)
        self._kept: dict[int, tuple[Array, Array]] = {}

    def sentences(self, *parts: int) -> Array:
        return _unpack(np.concatenate([self._vectors(part)[0] for part in parts]))

    def phrases(self, part: int) -> Array:
        return _unpack(self._vectors(part)[1])

    def _vectors(self, part: int) -> tuple[Array, Array]:
        if part not in self._kept:
            phrases, sizes = unit(self._parts[part].phrases), self._parts[part].sizes
            sentences = unit(np.add.reduceat(phrases, sizes.cumsum() - sizes))
            self._kept[part] = self._pack(sentences), self._pack(phrases)
        return self._kept[part]

    def _pack(self, rows: Array) -> Array:
        white = self.whiten(rows)
        packed: Array = np.rint(unit(white - white.mean(axis=0)) * _SCALE).clip(-127, 127).astype(np.int8)
        return packed


_SCALE = 400  # hardly any one number of a whitened unit vector is above 127 / 400


def _unpack(packed: Array) -> Array:
    return np.multiply(packed, 1 / _SCALE, dtype=np.float32)


def unit(rows: Array) -> Array:
    rows = rows.astype(np.float32, copy=False)
    scaled: Array = rows / (np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + np.float32(1e-6))
    return scaled
