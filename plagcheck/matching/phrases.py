"""Every run of four words in the class, and which texts have it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from plagcheck.arrays import MIX, Array, changes, combine, group, only_repeated, runs, scramble
from plagcheck.kinds import Words

LENGTH = 4
BLOCK = 32_000  # words hashed at once: few enough to stay in the processor's cache


def short_hashes(hashes: Array) -> Array:
    """Terms' hashes in the form that `hash_runs` takes."""
    return scramble(hashes).astype(np.uint32)


def hash_runs(terms: Array) -> Array:
    """A hash of the `LENGTH` terms from each one on. The last few are filled up with zeros."""
    hashes = np.empty(len(terms), np.uint64)
    for start in range(0, len(terms), BLOCK):
        block, padded = hashes[start : start + BLOCK], terms[start : start + BLOCK + LENGTH].astype(np.uint64)
        block[:] = 0
        for ahead in range(LENGTH):
            column = padded[ahead : ahead + len(block)]
            block[: len(column)] += column
            block *= MIX
    return hashes


def phrase_hashes(words: Words) -> Array:
    """A hash of the phrase that starts at each word, which depends on its terms alone and so can be stored.

    One that would run out of its text, or of its answer, matches nothing.
    """
    hashes = hash_runs(short_hashes(words.hashes).take(words.terms))
    ends = np.append(words.bounds, np.flatnonzero(changes(words.questions)))
    cut_short = (ends[:, None] - np.arange(1, LENGTH)).ravel()
    cut_short = cut_short[cut_short >= 0]
    hashes[cut_short] = combine(~cut_short, cut_short)
    return hashes


@dataclass(frozen=True)
class Phrases:
    """The phrases that occur more than once. Occurrences are listed phrase by phrase, in the order of the texts."""

    total: int  # words in the class
    starts: Array  # where each phrase's occurrences begin
    occurrences: Array  # how many each has
    # For each occurrence:
    at: Array  # its first word
    texts: Array
    phrase: Array
    first_in_text: Array

    @classmethod
    def of(cls, words: Words) -> Self:
        at, begins = only_repeated(*group(phrase_hashes(words)))
        texts = words.owners.take(at)
        starts, lengths = runs(begins)
        phrase = np.repeat(np.arange(len(starts), dtype=np.int32), lengths)
        return cls(len(words.terms), starts, lengths, at, texts, phrase, begins | changes(texts))

    def texts_with(self, among: Array) -> Array:
        """For each phrase, how many of the texts marked in `among` have it."""
        return np.add.reduceat(self.first_in_text & among.take(self.texts), self.starts, dtype=np.int32)

    def within(self, marked: Array) -> Array:
        """For each phrase, whether some occurrence of it begins and ends on marked words."""
        return np.logical_or.reduceat(marked.take(self.at) & marked.take(self.at + LENGTH - 1), self.starts)

    def covering(self, chosen: Array) -> Array:
        """True for each word that is part of a chosen phrase."""
        covered = np.zeros(self.total, bool)
        at = self.at[chosen.take(self.phrase)]
        for offset in range(LENGTH):
            covered[at + offset] = True
        return covered
