"""The words of a batch of pairs, laid end to end so that they can be aligned together."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from plagcheck.arrays import Array, ranges
from plagcheck.kinds import Calibration, Words


@dataclass(frozen=True)
class Layout:
    """The texts run a, b, a, b. A position is an index into these arrays."""

    # For each position:
    words: Array  # the index into `Words`
    sides: Array  # twice the pair's number, plus one in text b
    terms: Array  # below zero, and matching nothing, where a word is set aside
    stop: Array
    questions: Array
    sizes: Array  # how much of a word it is
    weights: Array  # its size, reduced for a stop word
    # For each pair:
    log_length: Array  # the log of how many times the usual length its texts are, or 0

    calibration: Calibration

    @classmethod
    def of(cls, words: Words, aside: Array, a: Array, b: Array, fit: Calibration) -> Self:
        texts = np.stack([a, b], axis=1).ravel()
        at = ranges(words.bounds[texts], words.lengths[texts])
        sides = np.repeat(np.arange(len(texts), dtype=np.int32), words.lengths[texts])
        terms, stop = words.terms[at], words.stop[at]
        sizes = words.sizes.take(terms)
        counted = np.where(aside[at] > 0, -1 - sides, terms)
        weights = sizes * (1 - np.float32(1 - fit.stop_weight) * stop)
        log_length = np.log((np.sqrt(words.lengths[a] * words.lengths[b]) / fit.usual_length).clip(min=1))
        return cls(at, sides, counted, stop, words.questions[at], sizes, weights, log_length, fit)

    def pair_of(self, positions: Array) -> Array:
        return self.sides[positions] >> 1
