"""The units that are compared: an essay, one answer of a table's row, or a stretch of a long text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import Self

import numpy as np
import regex

from plagcheck.arrays import Array, in_batches, ranges
from plagcheck.matching.paraphrase.embedding import Embedding
from plagcheck.matching.results import Span
from plagcheck.sections import Content
from plagcheck.text.disguises import undisguise

FEWEST_SENTENCES = 3  # any two answers to a question may agree in fewer
MOST_SENTENCES = 48  # most essays fit; a longer text is cut, so that cost is linear and a reworded page stands out
BATCH_PHRASES = 1000  # worked on at once; many more would not fit the processor's cache

_WORD = regex.compile(r"\p{Han}|[^\W\p{Han}]+(?:['’]\w+)?")
_ASCII_WORD = re.compile(r"\w+(?:'\w+)?", re.ASCII)  # the same, in half the time


@dataclass(frozen=True, eq=False)
class Part:
    owner: int  # the index of its text
    question: int  # which answer of a table's row it is, from 1; 0 in an ordinary text
    text: str
    embedding: Embedding
    rows: Array  # which of the embedding's sentences it has

    @property
    def spans(self) -> Array:
        return self.embedding.sentences[self.rows, :2]

    @property
    def sizes(self) -> Array:
        """How many phrases each sentence has."""
        return self.embedding.sentences[self.rows, 2]

    @cached_property
    def size(self) -> int:
        """How many phrases it has."""
        return int(self.sizes.sum())

    @property
    def phrases(self) -> Array:
        firsts = self.embedding.first_phrases[self.rows]
        if self.rows[-1] - self.rows[0] < len(self.rows):  # no sentence between is left out, so nothing is copied
            return self.embedding.phrases[firsts[0] : firsts[0] + self.size]
        return self.embedding.phrases[ranges(firsts, self.sizes)]

    @cached_property
    def rank(self) -> tuple[int, bytes, int]:
        """Sorts the shorter part first, and breaks ties by content alone."""
        return self.size, self.embedding.digest, int(self.rows[0])

    @cached_property
    def word_pairs(self) -> Array:
        return word_pairs(" ".join(self.text[start:end] for start, end in self.spans.tolist()))

    def without(self, spans: Sequence[Span]) -> Self:
        """Its sentences that lie mostly outside the spans."""
        starts, ends = self.spans.T
        return replace(self, rows=self.rows[2 * _covered(starts, ends, spans) < ends - starts])


Parts = tuple[Part, Part]


def part_batches(parts: Iterable[Part]) -> Iterator[list[Part]]:
    return in_batches(parts, lambda part: part.size, BATCH_PHRASES)


def word_pairs(text: str) -> Array:
    """A hash of each distinct two words in a row. They differ between processes, and are never stored."""
    words = (_ASCII_WORD if text.isascii() else _WORD).findall(undisguise(text).lower())
    pairs = set(map(hash, pairwise(words)))
    return np.fromiter(pairs, np.int64, len(pairs))


def split_parts(
    owner: int, content: Content, embedding: Embedding, set_aside: Sequence[Span], fewest: int = FEWEST_SENTENCES
) -> Iterator[Part]:
    """Sentences that are mostly set aside are in no part."""
    starts, ends, _ = embedding.sentences.T
    kept = np.flatnonzero(2 * _covered(starts, ends, set_aside) < ends - starts)
    first = 0
    for question, same in groupby(content.questions_at(starts[kept].tolist())):
        count = len(list(same))
        rows, first = kept[first : first + count], first + count
        if count >= fewest:
            for some in np.array_split(rows, -(-count // MOST_SENTENCES)) if count > MOST_SENTENCES else [rows]:
                yield Part(owner, question, content.text, embedding, some)


def _covered(starts: Array, ends: Array, spans: Sequence[Span]) -> Array:
    """How many characters from each start to its end are in one of the spans."""
    if not len(spans) or not len(ends):
        return np.zeros_like(starts)
    inside = np.zeros(ends[-1] + 1, bool)
    for start, end in spans:
        inside[start + 1 : end + 1] = True
    before = inside.cumsum()
    return before[ends] - before[starts]
