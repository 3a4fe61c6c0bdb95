"""The words of a batch of pairs, laid end to end so that they can be aligned together."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from plagcheck.arrays import Array, ranges
from plagcheck.text.words import Words

STOP_WORD = np.float32(0.5)  # the weight of a stop word, against 1 for any other
USUAL_LENGTH = 400  # words in the essays that the other constants suit


@dataclass(frozen=True)
class Layout:
    """The texts run a, b, a, b. A position is an index into these arrays."""

    # For each position:
    words: Array  # the index into `Words`
    sides: Array  # twice the pair's number, plus one in text b
    terms: Array  # below zero, and matching nothing, where a word is set aside
    stop: Array
    answers: Array
    sizes: Array  # how much of a word it is
    weights: Array  # its size, reduced for a stop word
    # For each pair:
    largeness: Array  # the log of how many times the usual length its texts are, or 0

    @classmethod
    def of(cls, words: Words, aside: Array, a: Array, b: Array) -> Self:
        texts = np.stack([a, b], axis=1).ravel()
        at = ranges(words.bounds[texts], words.lengths[texts])
        sides = np.repeat(np.arange(len(texts), dtype=np.int32), words.lengths[texts])
        terms, stop = words.terms[at], words.stop[at]
        sizes = words.sizes.take(terms)
        counted = np.where(aside[at] > 0, -1 - sides, terms)
        largeness = np.log((np.sqrt(words.lengths[a] * words.lengths[b]) / USUAL_LENGTH).clip(min=1))
        return cls(at, sides, counted, stop, words.answers[at], sizes, sizes * (1 - STOP_WORD * stop), largeness)

    def pair_of(self, positions: Array) -> Array:
        return self.sides[positions] >> 1
