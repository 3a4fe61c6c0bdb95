"""Turn the model's vectors into ones that tell the texts of this class apart.

Essays on one prompt all point much the same way. So each part's own average, which is its topic and style, is taken
out, and the directions in which the whole class varies most, which are the points that everybody makes, are damped.
"""

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from zlib import crc32

import numpy as np

from plagcheck.arrays import Array, in_threads
from plagcheck.matching.paraphrase.parts import Part, Parts, part_batches
from plagcheck.matching.paraphrase.products import ZERO, products
from plagcheck.matching.paraphrase.vectors import damping, lengths, run_sums, unit

SAMPLE = 200  # parts that show how the class varies; more change little
PRIOR = 1000  # phrases; a class with fewer shows little of how it varies, and is damped less
UNUSUALNESS = 0.7  # 0 would count every phrase alike; 1 counts it by how much of it is left after damping
_SCALE = 300  # to 8 bits: only in a class of a few short texts are many numbers above 127 / 300, and cut off


class Vectors:
    """Some rows for each part, in 8 bits. They are bytes since those join faster than arrays."""

    def __init__(self, dimensions: int) -> None:
        self._dimensions = dimensions
        self._bytes: dict[Part, bytes] = {}

    def __contains__(self, part: Part) -> bool:
        return part in self._bytes

    def keep(self, parts: Sequence[Part], rows: Array, counts: Array) -> None:
        """`counts` says how many of the rows each part has. They are overwritten."""
        sizes = lengths(rows)
        rows *= _SCALE * (sizes / _run_means(sizes, counts)) ** UNUSUALNESS / sizes
        packed = np.rint(rows, out=rows).clip(-127, 127, out=rows).astype(np.int8).view(np.uint8) ^ ZERO
        self._bytes.update(zip(parts, map(np.ndarray.tobytes, np.split(packed, counts.cumsum()[:-1])), strict=True))

    def similarity(self, parts: Iterable[Part], other: Part) -> Array:
        """Of each row of the parts, one after another, to each row of the other."""
        joined = b"".join(map(self._bytes.__getitem__, parts))
        return products(self._stacked([joined]), self._stacked([self._bytes[other]]), 1 / _SCALE)[0]

    def similarities(self, pairs: Sequence[Parts]) -> Array:
        """A matrix for each pair. Zeros fill them up to one size."""
        first, second = (self._stacked([self._bytes[part] for part in side]) for side in zip(*pairs, strict=True))
        return products(first, second, 1 / _SCALE)

    def _stacked(self, matrices: list[bytes]) -> Array:
        size, zero = max(map(len, matrices)), bytes([ZERO])
        stack = b"".join([each.ljust(size, zero) for each in matrices])
        return np.frombuffer(stack, np.uint8).reshape(len(matrices), -1, self._dimensions)


class Space:
    """A part has vectors once it is placed, which most parts of sources never are."""

    def __init__(self, parts: Sequence[Part], class_parts: int) -> None:
        # Identical texts count once, so that a ring of copies does not become what the class has in common.
        distinct = list({(part.embedding.digest, part.rows[0]): part for part in parts[:class_parts]}.values())
        sample = [*_sample(distinct, SAMPLE), *_sample(parts[class_parts:], SAMPLE - len(distinct))]
        self._damping = damping((_centred(*_phrases(some)) for some in part_batches(sample)), PRIOR)
        self.phrases, self.sentences = Vectors(len(self._damping)), Vectors(len(self._damping))

    def place(self, parts: Iterable[Part]) -> None:
        in_threads(self._place, part_batches(part for part in dict.fromkeys(parts) if part not in self.phrases))

    def _place(self, parts: list[Part]) -> None:
        phrases, phrase_counts = _phrases(parts)
        damped = phrases @ self._damping
        sizes, counts = np.concatenate([part.sizes for part in parts]), np.array([len(part.rows) for part in parts])
        sentences = run_sums(damped, sizes) / lengths(run_sums(phrases, sizes))
        self.sentences.keep(parts, _centred(sentences, counts), counts)
        self.phrases.keep(parts, _centred(damped, phrase_counts), phrase_counts)


def _phrases(parts: Sequence[Part]) -> tuple[Array, Array]:
    """Their phrases as unit vectors, and how many each has."""
    return unit(np.concatenate([part.phrases for part in parts])), np.array([part.size for part in parts])


def _centred(rows: Array, counts: Array) -> Array:
    """Each part's rows less their own average."""
    return rows - _run_means(rows, counts)


def _run_means(rows: Array, counts: Array) -> Array:
    """For each row, the average of its run."""
    return np.repeat(run_sums(rows, counts) / counts[:, None].astype(np.float32), counts, axis=0)


def _sample(parts: Sequence[Part], most: int) -> list[Part]:
    """Drawn by their content, so that a late hand-in changes at most its own place, and scores hardly move."""
    return nsmallest(most, parts, key=lambda part: crc32(part.embedding.digest, int(part.rows[0])))
