"""Search a set of documents, and list the terms that set each one apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from plagcheck.arrays import Array, look_up
from plagcheck.kinds import Words
from plagcheck.matching import saving
from plagcheck.matching.results import Span
from plagcheck.matching.weighting import count_terms, document_frequencies, idf_of, tf_idf, tf_of
from plagcheck.text.words import split_words

VERSION = 1


@dataclass(frozen=True)
class Hit:
    document: str
    cosine: float


@dataclass(frozen=True)
class Term:
    document: str
    term: str
    count: int
    df: int
    tf: float
    idf: float
    weight: float


@dataclass(frozen=True)
class TermIndex:
    """Counts of hashed terms. It holds no words, so showing a document's terms takes that document's text."""

    names: list[str]
    language: str
    stem: bool
    keep_stop_words: bool
    hashes: Array
    df: Array
    counts: csr_array

    @classmethod
    def build(cls, texts: Mapping[str, str], *, stem: bool = True, keep_stop_words: bool = False) -> Self:
        words = split_words(list(texts.values()), stem=stem)
        return cls.of(list(texts), words, stem=stem, keep_stop_words=keep_stop_words)

    @classmethod
    def of(cls, names: Sequence[str], words: Words, *, stem: bool = True, keep_stop_words: bool = False) -> Self:
        """The index of the first texts of `words`, one for each name."""
        kept = np.flatnonzero((~words.stop | keep_stop_words)[: words.bounds[len(names)]])
        counts = count_terms(words.owners[kept], words.terms[kept], (len(names), len(words.hashes)))
        df = document_frequencies(counts)
        used = np.flatnonzero(df)
        return cls(list(names), words.language, stem, keep_stop_words, words.hashes[used], df[used], counts[:, used])

    def to_bytes(self) -> bytes:
        counts, head = self.counts, [self.names, self.language, self.stem, self.keep_stop_words]
        arrays = {"hashes": self.hashes, "data": counts.data, "columns": counts.indices, "rows": counts.indptr}
        return saving.dump(VERSION, head, arrays)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        _, (names, language, stem, keep_stop_words), saved = saving.load(data, VERSION)
        counts = csr_array((saved["data"], saved["columns"], saved["rows"]), shape=(len(names), len(saved["hashes"])))
        return cls(names, language, stem, keep_stop_words, saved["hashes"], document_frequencies(counts), counts)

    def search(self, query: str, weighting: str = "sublinear") -> list[Hit]:
        """Documents by their cosine to the query, best first and without the zeros."""
        from sklearn.metrics.pairwise import cosine_similarity

        counts = self._count(*self._read(query)), self.counts
        if not counts[0].nnz:
            return []
        asked, held = (tf_idf(matrix, self.df, len(self.names), weighting) for matrix in counts)
        cosines = cosine_similarity(held, asked)[:, 0].clip(max=1)
        hits = [Hit(self.names[row], float(cosines[row])) for row in np.flatnonzero(cosines > 0)]
        return sorted(hits, key=lambda hit: (-hit.cosine, hit.document))

    def having_all(self, query: str) -> list[str]:
        """The documents that have each of the query's terms which any has."""
        columns = np.unique(self._read(query)[2])
        return [self.names[row] for row in np.flatnonzero(np.diff(self.counts[:, columns].indptr) == len(columns))]

    def terms(self, texts: Mapping[str, str], weighting: str = "sublinear", top: int | None = 10) -> list[Term]:
        """Each of the documents' terms, heaviest first, as the document first writes them."""
        words, at, columns = self._read(*texts.values())
        counts = self._count(words, at, columns)
        first = at[np.unique(words.owners[at].astype(np.int64) << 32 | columns, return_index=True)[1]]
        owners, df = words.owners[first], self.df[counts.indices]
        tf, idf = tf_of(counts, weighting).data, idf_of(df, len(self.names), weighting)
        order = np.lexsort((first, -tf * idf, owners))
        order = order[np.arange(len(order)) - counts.indptr[owners] < (len(order) if top is None else top)]
        rows = zip(
            *(column[order].tolist() for column in (owners, first, counts.data, df, tf, idf, tf * idf)), strict=True
        )
        names = list(texts)
        return [Term(names[text], words.written(word, word).lower(), *figures) for text, word, *figures in rows]

    def spans(self, query: str, text: str) -> list[Span]:
        """Where the query's terms stand in a text."""
        words, at, columns = self._read(text)
        return words.spans(at[np.isin(columns, self._read(query)[2])])

    def _read(self, *texts: str) -> tuple[Words, Array, Array]:
        """Some texts' words, which of them the index knows, and the column of each of those."""
        words = split_words(texts, self.language, stem=self.stem)
        columns = look_up(self.hashes, np.arange(len(self.hashes)), words.hashes, -1)[words.terms]
        at = np.flatnonzero((columns >= 0) & (~words.stop | self.keep_stop_words))
        at = at[self.df[columns[at]] > 0]
        return words, at, columns[at]

    def _count(self, words: Words, at: Array, columns: Array) -> csr_array:
        return count_terms(words.owners[at], columns, (len(words.texts), len(self.hashes)))
