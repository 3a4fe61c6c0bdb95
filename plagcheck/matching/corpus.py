"""A class's words together with what the class says about them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from plagcheck.arrays import Array, changes, combine, look_up, number
from plagcheck.kinds import Kind, Words
from plagcheck.matching.aside import aside_table
from plagcheck.matching.context import Context
from plagcheck.matching.settings import Settings
from plagcheck.matching.weighting import count_terms, document_frequencies, unit_vectors
from plagcheck.sections import Content

FEWEST_WORDS, FEWEST_TERMS = 20, 5  # honest people give the same shorter answer all the time
PUBLIC = 0  # the spread of a phrase that somebody quotes, or that a template has


@dataclass(frozen=True)
class Corpus:
    kind: Kind
    names: Sequence[str]
    class_size: int  # the texts after these are sources
    documents: int  # how many texts the frequencies are counted over: the `writers`
    reading_divisor: float  # of points: about 1, and more when the class quotes a reading that was not uploaded
    settings: Settings
    words: Words
    aside: Array  # for each word, why it is set aside, or 0
    spread: Array  # for each word, how many texts have the phrase that starts there
    word_columns: Array  # for each word, its column in `counts`, or -1 if it is not counted
    columns: Array  # for each column, the hash of its term
    known_df: Array | None = None  # given when these texts are only a part of the class
    quoting: float = 0  # the share of the class that quotes a reading which was not uploaded

    @cached_property
    def counts(self) -> csr_array:
        at = np.flatnonzero(self.word_columns >= 0)
        return count_terms(self.words.owners.take(at), self.word_columns.take(at), (len(self.names), len(self.columns)))

    @cached_property
    def df(self) -> Array:
        return document_frequencies(self.counts) if self.known_df is None else self.known_df

    @cached_property
    def vectors(self) -> csr_array:
        return unit_vectors(self.counts, self.df, self.documents, self.settings.weighting)

    @cached_property
    def own_words(self) -> Array:
        """How many words of each text are not set aside."""
        return self.words.totals - self.words.amounts(np.flatnonzero(self.aside > 0))

    @cached_property
    def long_enough(self) -> Array:
        """Whether each text has enough of its own, and enough variety, for a match to mean anything."""
        informative = np.append(self.words.informative, np.ones(len(self.columns) - len(self.words.hashes), bool))
        variety = np.diff(np.append(0, np.cumsum(informative.take(self.counts.indices)))[self.counts.indptr])
        return (self.own_words[: len(self.names)] >= FEWEST_WORDS) & (variety >= FEWEST_TERMS)

    def saved(self) -> dict[str, Array]:
        """What `restore` and the paraphrase stage need. Each stretch of words with equal figures is one entry."""
        words, order = self.words, np.argsort(self.columns)
        at = np.flatnonzero(changes(self.aside) | changes(self.spread) | changes(words.owners))
        return {
            "language": np.array(words.language),
            "reading_divisor": np.array(self.reading_divisor),
            "documents": np.array(self.documents),
            "quoting": np.array(self.quoting),
            "compared": self.long_enough,
            "set_aside": aside_table(words, self.aside),
            "bounds": np.searchsorted(at, words.bounds),
            "starts": words.starts[at],
            "aside": self.aside[at],
            "spread": self.spread[at],
            "columns": self.columns[order],
            "df": self.df[order].astype(np.int32),
        }

    @classmethod
    def restore(cls, context: Context, kind: Kind, texts: Mapping[str, Content]) -> Self:
        """The part of a saved corpus that concerns the given texts, which are in the context's order."""
        saved, rows = context.kinds[kind.name], [context.numbers[name] for name in texts]
        words = kind.tokenize(list(texts.values()), saved["language"].item())
        entries = []
        for text, row in enumerate(rows):
            first, last = saved["bounds"][row : row + 2]
            found = np.searchsorted(saved["starts"][first:last], words.starts[words.of(text)], "right")
            entries.append(first + (found - 1).clip(min=0))
        at = np.concatenate(entries)
        aside, spread = saved["aside"][at], saved["spread"][at]
        of_words, columns = term_columns(words, aside)
        df = look_up(saved["columns"], saved["df"], columns, 1)
        in_class = sum(row < context.class_size for row in rows)
        documents = int(saved.get("documents", len(context.names)))  # version 0.1 counted every text
        facts = in_class, documents, float(saved["reading_divisor"]), context.settings
        return cls(kind, list(texts), *facts, words, aside, spread, of_words, columns, df)


def term_columns(words: Words, aside: Array) -> tuple[Array, Array]:
    """Each word's column in the counts, or -1 for a stop word or one set aside, and each column's hash.

    The first columns are the terms of `words`. In the answer to a table's later question, a term has a column apart.
    """
    of_words = words.terms.copy()
    later = np.flatnonzero(words.questions > 1)
    hashes = combine(words.hashes[of_words[later]], words.questions[later])
    numbers, first, _ = number(hashes)
    of_words[later] = len(words.hashes) + numbers
    of_words |= -(words.stop | (aside > 0)).view(np.int8)
    return of_words, np.append(words.hashes, hashes[first])
