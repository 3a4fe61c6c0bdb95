"""Which texts the statistics of wording are counted over."""

import numpy as np

from plagcheck.answers.questions import ESSAY_FROM
from plagcheck.arrays import Array, changes
from plagcheck.kinds import Words


def writers(words: Words, class_size: int) -> Array:
    """For each text, whether it had the chance to use the wording that others do.

    That a program or a quiz lacks a phrase does not make it rare. So short answers count only if there are no essays.
    """
    any_words: Array = words.lengths > 0
    if not words.questions.any():
        return any_words
    first = np.flatnonzero(changes(words.questions) | changes(words.owners))  # of each answer
    is_essay = np.bincount(words.questions) >= ESSAY_FROM * np.bincount(words.questions[first])
    is_essay[0] = True  # what answers no question
    essayists = np.bincount(words.owners[first], is_essay[words.questions[first]], len(words.texts)) > 0
    return essayists if essayists[:class_size].sum() > 1 else any_words
