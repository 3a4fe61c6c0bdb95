"""Which texts have each fingerprint, as one sorted array."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from plagcheck.arrays import Array, changes
from plagcheck.code.fingerprints import Fingerprints, Program, fingerprinted
from plagcheck.sections import Content

PIECE = 1_000_000  # entries unpacked at once, which bounds the memory that a pass takes
_LEVELS = 255  # of a weight


@dataclass(frozen=True)
class Holdings:
    programs: list[Program]
    keys: Array  # the hash in 32 bits, the text in 24, and in 8 how far its weight is below 1

    @classmethod
    def of(cls, contents: Sequence[Content]) -> Self:
        programs, parts = [], [np.empty(0, np.uint64)]
        for some, found in fingerprinted(contents):
            programs += some
            keys = found.hashes.astype(np.uint64) << np.uint64(32)
            keys |= found.texts.astype(np.uint64) << np.uint64(8)
            keys |= ((1 - found.weights) * _LEVELS).astype(np.uint64)
            keys.sort()
            parts.append(keys[changes(keys >> np.uint64(8))])  # once for each text, at its highest weight
        keys = np.concatenate(parts)
        keys.sort()
        return cls(programs, keys)

    def pieces(self) -> Iterator[Fingerprints]:
        """In order of hash and then of text. No hash is split between two pieces."""
        cuts = np.searchsorted(self.keys, self.keys[PIECE::PIECE] >> np.uint64(32) << np.uint64(32))
        for keys in np.split(self.keys, cuts):
            texts = (keys.astype(np.uint32) >> 8).astype(np.int32)
            weights = 1 - keys.astype(np.uint8) / np.float32(_LEVELS)
            yield Fingerprints((keys >> np.uint64(32)).astype(np.uint32), texts, weights)
