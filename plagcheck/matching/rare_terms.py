"""The words and short phrases that a pair shares and few others use."""

from collections import defaultdict

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.corpus import PUBLIC, Corpus
from plagcheck.matching.phrases import LENGTH
from plagcheck.matching.results import RareTerm, Span
from plagcheck.matching.wording import Shared

MOST_TERMS, MOST_PHRASES, MOST_SPANS = 25, 3, 20
RARE_SHARE = 0.05  # of the class; a term that more use is not rare, unless they all have this pair's passages


def rare_terms(corpus: Corpus, a: int, b: int, shared: Shared, *, at_least_one: bool) -> list[RareTerm]:
    """Rarest first; among equals figures, then the longer word, which is less likely to be an everyday one."""
    rare = max(2 + max((p.classmates for p in shared.passages), default=0), RARE_SHARE * corpus.documents)
    terms, rows = corpus.counts.indices, corpus.counts.indptr
    columns = np.intersect1d(terms[rows[a] : rows[a + 1]], terms[rows[b] : rows[b + 1]], assume_unique=True)
    used_by = corpus.df[columns]
    if at_least_one and len(columns):
        rare = max(rare, used_by.min())
    columns = columns[used_by <= rare]
    in_a, in_b, text = _spans(corpus, a, columns), _spans(corpus, b, columns), corpus.words.texts[a]
    found = [
        RareTerm(text[slice(*spans[0])].lower(), int(corpus.df[column]), spans[:MOST_SPANS], in_b[column][:MOST_SPANS])
        for column, spans in in_a.items()
    ]
    found.sort(key=lambda term: (term.used_by, not _is_figure(term.term), -len(term.term), term.term))
    return sorted(found[:MOST_TERMS] + _rare_phrases(corpus, shared, rare), key=lambda term: term.used_by)


def _is_figure(term: str) -> bool:
    return len(term) > 2 and term[0].isdigit()


def _spans(corpus: Corpus, text: int, columns: Array) -> dict[int, list[Span]]:
    """Where a text uses each of the terms."""
    wanted = np.zeros(len(corpus.columns) + 1, bool)
    wanted[columns] = True
    part = corpus.words.of(text)
    at = part.start + wanted[corpus.word_columns[part]].nonzero()[0]
    spans = defaultdict(list)
    for column, span in zip(corpus.word_columns[at].tolist(), corpus.words.spans(at), strict=True):
        spans[column].append(span)
    return spans


def _rare_phrases(corpus: Corpus, shared: Shared, rare: float) -> list[RareTerm]:
    words, phrases = corpus.words, []
    for in_a, in_b, length in shared.phrases:
        used_by = min(corpus.spread[in_a : in_a + length - LENGTH + 1].tolist())
        if PUBLIC < used_by <= rare and words.stop[in_a : in_a + length].tolist().count(False) >= 3:
            a_span, b_span = ((int(words.starts[at]), int(words.ends[at + length - 1])) for at in (in_a, in_b))
            term = " ".join(words.written(in_a, in_a + length - 1).lower().split())
            phrases.append(RareTerm(term, used_by, [a_span], [b_span]))
    return sorted(phrases, key=lambda phrase: (phrase.used_by, -len(phrase.term)))[:MOST_PHRASES]
