"""Work out what the task was, from a class that restates it in its openings."""

import numpy as np

from plagcheck.arrays import Array, changes, runs
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.phrases import LENGTH, Phrases
from plagcheck.matching.results import CommonText
from plagcheck.matching.writers import writers

OPENING = 100  # words
FEWEST, SHARE = 3, 0.1  # of the class must have a phrase in their openings
SHORTEST = 12  # words
SLIP = LENGTH + 2  # phrases that a misspelt or changed word or two may take out


def restated_task(corpus: Corpus, phrases: Phrases, copies: Array) -> CommonText | None:
    """The fullest version of what the openings agree on. The texts numbered in `copies` have another reason to."""
    words, heard = corpus.words, np.arange(len(corpus.words.texts)) < corpus.class_size
    heard[copies] = False
    limits = np.where(heard, words.bounds[:-1] + OPENING, 0)
    early = np.flatnonzero(phrases.first_in_text & (phrases.at < limits.take(phrases.texts)))
    early = early[corpus.aside[phrases.at[early]] == 0]
    users = np.bincount(phrases.phrase[early])[phrases.phrase[early]]
    agreed = users >= max(FEWEST, SHARE * writers(words, corpus.class_size)[: corpus.class_size].sum())
    order = np.argsort(phrases.at[early[agreed]])
    at, users = phrases.at[early[agreed]][order], users[agreed][order]
    starts, counts = runs(changes(words.owners[at]) | (np.diff(at, prepend=0) > SLIP))
    if counts.max(initial=0) + LENGTH - 1 < SHORTEST:
        return None
    best = slice(first := starts[counts.argmax()], first + counts.max())
    return CommonText(words.written(at[best][0], at[best][-1] + LENGTH - 1), int(np.median(users[best])))
