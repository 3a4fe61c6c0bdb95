"""The words and short phrases that a pair shares and few others use."""

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.corpus import PUBLIC, Corpus
from plagcheck.matching.phrases import LENGTH
from plagcheck.matching.results import RareTerm
from plagcheck.matching.wording import Shared

MOST_TERMS, MOST_PHRASES, MOST_SPANS = 12, 3, 20
RARE_SHARE = 0.05  # of the class; a term that more use is not rare, unless they all have this pair's passages


def rare_terms(corpus: Corpus, a: int, b: int, shared: Shared, *, at_least_one: bool) -> list[RareTerm]:
    """Rarest first; among equals the longer word, which is the less likely to be an everyday one."""
    words = corpus.words
    rare = max(2 + max((p.classmates for p in shared.passages), default=0), RARE_SHARE * corpus.documents)
    (in_a, of_a), (in_b, of_b) = _own_terms(corpus, a), _own_terms(corpus, b)
    columns, first, _ = np.intersect1d(of_a, of_b, return_indices=True)
    used_by, first = corpus.df[columns], in_a[first]
    chosen = np.lexsort((corpus.columns[columns], words.starts[first] - words.ends[first], used_by))[:MOST_TERMS]
    if at_least_one and len(chosen):
        rare = max(rare, used_by[chosen[0]])
    terms = [
        RareTerm(
            words.written(first[k], first[k]).lower(),
            int(used_by[k]),
            words.spans(in_a[of_a == columns[k]][:MOST_SPANS]),
            words.spans(in_b[of_b == columns[k]][:MOST_SPANS]),
        )
        for k in chosen[used_by[chosen] <= rare].tolist()
    ]
    return sorted(terms + _rare_phrases(corpus, shared, rare), key=lambda term: term.used_by)


def _own_terms(corpus: Corpus, text: int) -> tuple[Array, Array]:
    """A text's counted words, and the column of each."""
    part = corpus.words.of(text)
    at = part.start + np.flatnonzero(corpus.word_columns[part] >= 0)
    return at, corpus.word_columns[at]


def _rare_phrases(corpus: Corpus, shared: Shared, rare: float) -> list[RareTerm]:
    words, phrases = corpus.words, []
    for in_a, in_b, length in shared.phrases:
        used_by = int(corpus.spread[in_a : in_a + length - LENGTH + 1].min())
        content = length - words.stop[in_a : in_a + length].sum()
        if PUBLIC < used_by <= rare and content >= 3:
            a_span, b_span = ((int(words.starts[at]), int(words.ends[at + length - 1])) for at in (in_a, in_b))
            term = " ".join(words.written(in_a, in_a + length - 1).lower().split())
            phrases.append(RareTerm(term, used_by, [a_span], [b_span]))
    return sorted(phrases, key=lambda phrase: (phrase.used_by, -len(phrase.term)))[:MOST_PHRASES]
