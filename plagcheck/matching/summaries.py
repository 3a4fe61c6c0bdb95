"""What a comparison says of each text by itself."""

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.aside import REFERENCES, TEMPLATE, aside_table, marked_as, spans_aside
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.results import TextSummary
from plagcheck.messages import Message, percent
from plagcheck.text.leftovers import find_leftovers, find_markers

# What is taken from the readings stands out when it is this much more than is usual in the class, in share and words.
MORE_SHARE, MORE_WORDS = 0.25, 60


def summarise(corpus: Corpus) -> dict[str, TextSummary]:
    words, size = corpus.words, corpus.class_size
    table = aside_table(words, corpus.aside)
    set_aside = spans_aside(table, len(corpus.names))
    owners, starts, ends, _ = table[table[:, 3] == REFERENCES].T
    listed = np.bincount(owners, ends - starts, size).tolist()
    notices = [list(own) for own in words.notices]
    for text, written in enumerate(words.texts[:size]):
        notices[text] += (*find_leftovers(written), *find_markers(written, listed[text]))

    taken = _taken_unquoted(corpus)
    shares = (taken / words.totals.clip(min=1)).round(4)
    standing_out = _stands_out(shares[:size], MORE_SHARE) & _stands_out(taken[:size], MORE_WORDS)
    for text in np.flatnonzero(standing_out).tolist():
        notices[text].append(Message("matching.from_readings", share=percent(shares[text]), words=int(taken[text])))

    facts = zip(corpus.names, corpus.long_enough.tolist(), words.totals.round().tolist(), shares.tolist(), strict=False)
    return {
        name: TextSummary(int(total), "compared" if enough else "too short", notices[text], set_aside[text], share)
        for text, (name, enough, total, share) in enumerate(facts)
    }


def _taken_unquoted(corpus: Corpus) -> Array:
    """How many of each text's words are a template's, outside quotations."""
    taken = corpus.aside == TEMPLATE
    for kind in ("quotation", "indented", "references"):
        taken[marked_as(corpus.words, kind)] = False
    return corpus.words.amounts(np.flatnonzero(taken))


def _stands_out(values: Array, by: float) -> Array:
    """Against the lower median, which is what a worksheet or a cover sheet gives everybody."""
    usual = np.sort(values)[(len(values) - 1) // 2] if len(values) else 0
    return values >= usual + by
