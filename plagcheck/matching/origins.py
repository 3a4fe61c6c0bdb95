"""What, besides each other, the texts of a class may have their wording from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from plagcheck.arrays import Array, ranges
from plagcheck.kinds import Words

ALIKE, SOURCE, REFERENCE = "alike", "one source", "reference answer"  # codes of `Pair.apart`
NO_SPANS = np.empty((0, 3), np.int64)


@dataclass(frozen=True)
class Origins:
    # For each text:
    references: Array  # whether it is a source that the teacher gave as a reference answer
    stock: Array  # whether it reads like a reference answer, or like the rest of an alike group
    tenfolds: Array  # from `chance`: how many other sources might have matched in its place
    # A row for each passage that a source has too: its text, and its start and end in characters.
    sourced: Array

    @classmethod
    def unknown(cls, references: Array, tenfolds: Array) -> Self:
        return cls(references, np.zeros(len(references), bool), tenfolds, NO_SPANS)

    def saved(self) -> dict[str, Array]:
        return dict(vars(self))

    @classmethod
    def restore(cls, saved: Mapping[str, Array], rows: Sequence[int]) -> Self:
        """Of the texts with these numbers, which rise, numbered anew from 0."""
        if "stock" not in saved:  # stored by version 0.1
            return cls.unknown(np.zeros(len(rows), bool), np.zeros(len(rows)))
        sourced = saved["sourced"][np.isin(saved["sourced"][:, 0], rows)]
        sourced[:, 0] = np.searchsorted(rows, sourced[:, 0])
        return cls(**{name: saved[name][list(rows)] for name in ("references", "stock", "tenfolds")}, sourced=sourced)

    def sourced_words(self, words: Words) -> Array | None:
        """True for each word in a passage that a source has too, if there is any."""
        if not len(self.sourced):
            return None
        places = words.owners.astype(np.int64) << 32 | words.starts
        first, after = places.searchsorted(self.sourced[:, 0] << 32 | self.sourced[:, 1:].T)
        marked = np.zeros(len(places), bool)
        marked[ranges(first, after - first)] = True
        return marked
