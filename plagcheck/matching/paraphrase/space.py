"""Turn the model's vectors into ones that tell the texts of this class apart.

Essays on one prompt all point much the same way. So each part's own average, which is its topic and style, is taken
out, and the directions in which the whole class varies most, which are the points that everybody makes, are damped.
"""

from collections.abc import Sequence

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.paraphrase.parts import Part

SAMPLE = 200  # parts that show how the class varies; more change little
PRIOR = 1000  # phrases; a class with fewer shows little of how it varies, and is damped less
UNUSUALNESS = 0.7  # 0 would count every phrase alike; 1 counts it by how much of it is left after damping
_SCALE = 300  # to 8 bits: hardly any one number of a vector is above 127 / 300


class Space:
    """A part's vectors are worked out when first wanted, since most sources' never are, and are kept in 8 bits."""

    def __init__(self, parts: Sequence[Part], class_parts: int) -> None:
        # Identical texts count once, so that a ring of copies does not become what the class has in common.
        distinct = list({(part.embedding.digest, part.rows[0]): part for part in parts[:class_parts]}.values())
        sample = [*spread(distinct, SAMPLE), *spread(parts[class_parts:], SAMPLE - len(distinct))]
        self._damping = damping(np.concatenate([centred(unit(part.phrases)) for part in sample]), PRIOR)
        self._sentences: dict[Part, Array] = {}
        self._phrases: dict[Part, Array] = {}

    def sentences(self, *parts: Part) -> Array:
        """A row for each sentence of each part."""
        for part in parts:
            if part not in self._sentences:
                sums = np.add.reduceat(unit(part.phrases), part.sizes.cumsum() - part.sizes)
                self._sentences[part] = self._pack(sums)
        return _unpack(np.concatenate([self._sentences[part] for part in parts]))

    def phrases(self, part: Part) -> Array:
        if part not in self._phrases:
            self._phrases[part] = self._pack(part.phrases)
        return _unpack(self._phrases[part])

    def _pack(self, rows: Array) -> Array:
        damped = centred(unit(rows)) @ self._damping
        lengths = _lengths(damped)
        scaled = damped * (_SCALE * (lengths / lengths.mean()) ** UNUSUALNESS / lengths)
        packed: Array = np.rint(scaled).clip(-127, 127).astype(np.int8)
        return packed


def _unpack(packed: Array) -> Array:
    rows = packed.astype(np.float32)
    rows /= _SCALE
    return rows


def spread(parts: Sequence[Part], most: int) -> Sequence[Part]:
    """At most so many, evenly spaced."""
    return parts[:: max(1, -(-len(parts) // most))] if most > 0 else []


def damping(rows: Array, prior: float) -> Array:
    """The matrix that shrinks each direction by how much these centred rows vary along it: a cautious whitening."""
    variances, directions = np.linalg.eigh(rows.T @ rows)
    matrix: Array = directions / np.sqrt(variances.clip(0) + variances.mean() * (1 + prior / len(rows)) + 1e-6)
    return matrix


def centred(rows: Array) -> Array:
    moved: Array = rows - rows.mean(axis=0)
    return moved


def unit(rows: Array) -> Array:
    rows = rows.astype(np.float32, copy=False)
    scaled: Array = rows / _lengths(rows)
    return scaled


def _lengths(rows: Array) -> Array:
    lengths: Array = np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + np.float32(1e-3)
    return lengths
