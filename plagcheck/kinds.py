"""What a kind of section supplies, so that one aligner and one score can serve every kind."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from plagcheck.arrays import Array
from plagcheck.sections import Content


@dataclass(frozen=True)
class Words:
    """The tokens of a whole class, as flat arrays. Text t has the words from `bounds[t]` up to `bounds[t + 1]`."""

    texts: Sequence[str]
    language: str
    bounds: Array
    # For each word:
    starts: Array  # offsets into its own text
    ends: Array
    terms: Array  # its stem, as an index into the arrays below
    stop: Array  # whether it is a stop word
    questions: Array  # the `Section.question` that it answers, or 0
    # For each term:
    hashes: Array  # sorted; the same in every class and process
    sizes: Array  # how much of a word it is
    informative: Array  # whether it is more than a letter or a small number, such as multiple choice gives
    # For each text:
    notices: Sequence[Sequence[str]]
    # What the kind's own rules would set aside, such as "quotation": a row of first words, and one of the words after
    asides: Mapping[str, Array]

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.bounds)

    @cached_property
    def owners(self) -> Array:
        """The text that each word is in."""
        return np.repeat(np.arange(len(self.texts), dtype=np.int32), self.lengths)

    def of(self, text: int) -> slice:
        return slice(self.bounds[text], self.bounds[text + 1])

    @cached_property
    def totals(self) -> Array:
        """How many words each text has, where a part of a word counts as that."""
        parts = self.sizes < 1
        at = np.flatnonzero(parts.take(self.terms) if parts.any() else [])
        return self.lengths - self.amounts(at, 1 - self.sizes)

    def amounts(self, at: Array, sizes: Array | None = None) -> Array:
        """How many of each text's words are among those listed."""
        weights = (self.sizes if sizes is None else sizes).take(self.terms.take(at))
        return np.bincount(self.owners.take(at), weights, len(self.texts))

    def spans(self, at: Array) -> list[tuple[int, int]]:
        return list(zip(self.starts[at].tolist(), self.ends[at].tolist(), strict=True))

    def written(self, first: int, last: int) -> str:
        """From one word to another, as its text has it."""
        return self.texts[int(self.owners[first])][self.starts[first] : self.ends[last]]


@dataclass(frozen=True)
class Calibration:
    """The constants that are fitted to a kind. Lengths and distances are in words."""

    # Alignment
    stop_weight: float  # of a stop word, against 1 for any other
    run_gap: int  # matches this near each other, and in step, are one run
    run_drift: int  # words dropped or added at one place, without ending a run
    shortest_run: int
    chance_weight: float  # what any run may have by chance, and so gives up
    exact_from: int  # a shorter run may be exact by chance
    exact_reach: int  # how far an exact run reaches out to join another
    loose_reach: int  # the same for a reworded run, whose edges are blurred
    reach_per_word: int  # so that a few words shared by chance do not stretch a passage far
    # A copier who drops sentences leaves two passages that nearly touch in the copy, and lie apart in the original.
    # They are joined when each reaches at most this far:
    reach_in_copy: int
    reach_in_original: int
    moved_from: int  # a run this long is shown apart when it has moved

    # Longer texts meet by chance more. These are for each unit of `Layout.log_length`.
    usual_length: int  # of the texts that the other constants suit
    strength_for_length: float  # added to what a passage needs
    most_for_length: float  # the most that is added in all
    points_for_length: float  # given up by each passage

    # Score
    half_points: float  # points that make a score of 0.5; lower finds shorter copies, and flags more honest pairs
    known_ratio: float  # a phrase is known elsewhere when this many times more texts have it than have its passage
    most_for_holders: float  # the most that points are divided by when many texts have a passage
    most_for_source: float  # the same, when one of the pair is a source
    bulk_shares: tuple[float, float]  # of a text; between these its matched words come to count whoever has them
    cosine_part: float  # what a cosine of 1 scores by itself: it ranks the pairs that share no wording, and flags none
    quoting_shares: tuple[float, float]  # of a class that quotes a missing reading; between these the divisor rises
    reading_divisors: tuple[float, float]  # the most that points are then divided by, in a small class and a large
    plain_divisors: tuple[float, float]  # the same when nobody quotes: among many, a passage of two alone says more

    # What a restated task looks like. Each weight is the least that points are multiplied by.
    opening: int
    opening_weight: float  # when all the matches are in both openings
    usual_variety: float  # the share of matched content words that differ from each other, in a copy
    repeated_weight: float
    usual_exactness: float  # the share of a copy's matches that begin a shared phrase
    loose_weight: float

    # Texts from one outside origin
    long_phrase: int  # characters in a stock phrase; shorter phrases are everybody's
    most_around: int  # of the ten words around a phrase; if more of them agree too, it is part of a passage
    stock_share: float  # of their lines, that links two texts; lower groups more chatbot essays, and more honest ones
    fewest_lines: int  # the same, in short texts
    long_run: int  # a nearly exact run that counts in full, however many have parts of it
    points_for_alone: float  # the least that a phrase earns which nobody but two such texts has
    points_for_longest: float  # the least that each word earns in the longest run between one such text and another


class Tokenizer(Protocol):
    def __call__(self, texts: Sequence[Content], language: str | None = None, *, voters: int = 0) -> Words:
        """The words of this kind's sections. The language is found from the first `voters` texts unless it is given."""


@dataclass(frozen=True)
class Kind:
    name: str  # as in `Section.kind`
    tokenize: Tokenizer
    round_out: Callable[[str, int, int], tuple[int, int]]  # widens an inexact passage to whole sentences or the like
    calibration: Calibration
