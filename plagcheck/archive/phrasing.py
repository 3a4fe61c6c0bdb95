"""The phrases of any number of texts, each text's depending on that text alone."""

from collections.abc import Sequence

import numpy as np

from plagcheck.arrays import MIX, Array, number
from plagcheck.matching.phrases import LENGTH, hash_runs, short_hashes
from plagcheck.text.tokens import tokenize
from plagcheck.text.vocabulary import term_hashes

# A collection mixes languages, and a copied paragraph must hash alike whatever surrounds it. So one language's rules
# serve for all. They give other languages fewer shared stems, and change nothing else.
LANGUAGE = "english"
SLOT_BITS = 20  # of the table of known forms: several times the words of a language


class _KnownForms:
    """The term of each written form met lately, so that a form is undisguised and stemmed once and not in each chunk.

    A form has one possible slot, and takes it over from any other.
    """

    def __init__(self) -> None:
        self.forms = np.zeros(1 << SLOT_BITS, np.uint64)
        self.terms = np.zeros(1 << SLOT_BITS, np.uint32)

    def terms_of(self, text: str, starts: Array, ends: Array, forms: Array) -> Array:
        slots = (forms * MIX >> np.uint64(64 - SLOT_BITS)).view(np.int64)
        terms: Array = self.terms.take(slots)
        unknown = np.flatnonzero(self.forms.take(slots) != forms)
        if len(unknown):
            numbers, first, _ = number(forms[unknown] * MIX)
            new = unknown[first]
            written = [text[start:end] for start, end in zip(starts[new].tolist(), ends[new].tolist(), strict=True)]
            terms[unknown] = short_hashes(term_hashes(written, LANGUAGE))[numbers]
            self.forms[slots[new]], self.terms[slots[new]] = forms[new], terms[new]
        return terms


_idle: list[_KnownForms] = []  # tables outlast the threads that use them, and no two use one at once


def phrases_of(texts: Sequence[str]) -> tuple[Array, Array]:
    """The hash of every phrase, as `phrase_hashes` has it, text after text; and how many each text has."""
    joined = "\n\n" + "\n\n".join(texts) + "\n"
    tokens = tokenize(joined)
    bounds = np.searchsorted(tokens.starts, np.cumsum([2, *(len(text) + 2 for text in texts)]))
    try:
        known = _idle.pop()
    except IndexError:
        known = _KnownForms()
    hashes = hash_runs(known.terms_of(joined, tokens.starts, tokens.ends, tokens.hashes))
    _idle.append(known)
    whole = np.ones(len(hashes), bool)
    cut_short = (bounds[:, None] - np.arange(1, LENGTH)).ravel()
    whole[cut_short[cut_short >= 0]] = False
    return hashes[whole], (np.diff(bounds) - LENGTH + 1).clip(min=0)
