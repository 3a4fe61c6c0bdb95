"""Question by question, the answers that several students share."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import BLANK, IS_RIGHT
from plagcheck.arrays import joined_sets
from plagcheck.matching.exercises.survey import Survey
from plagcheck.matching.pairing import unpack

SAME_WORDING = 1.6  # of `Overlaps.rare`: a clause that only the two have, or a sentence that a few do


@dataclass(frozen=True)
class SharedAnswer:
    texts: list[int]  # who gave it
    start: int  # in the first of those
    end: int
    right: bool | None


def shared_answers(survey: Survey, question: int) -> list[SharedAnswer]:
    """Those not known to be right first, and of those the rarest."""
    sheets = survey.sheets
    found = []
    for texts in _holders(survey, question):
        first = texts[0], question
        right = IS_RIGHT[sheets.marks[sheets.values[first]]]
        found.append(SharedAnswer(texts, int(sheets.starts[first]), int(sheets.ends[first]), right))
    return sorted(found, key=lambda answer: (bool(answer.right), len(answer.texts), answer.texts))


def _holders(survey: Survey, question: int) -> Iterator[list[int]]:
    """Those who gave the same answer, or written ones that share rare wording."""
    values, overlaps = survey.sheets.values[:, question], survey.overlaps
    given = np.flatnonzero(values != BLANK).tolist()
    first: dict[int, int] = {}
    links = [(first.setdefault(value, text), text) for text, value in zip(given, values[given].tolist(), strict=True)]
    if survey.sheets.sorts[question] == Sort.WRITTEN:
        close = (overlaps.questions == question) & (overlaps.rare >= SAME_WORDING)
        links += map(unpack, overlaps.pairs[close].tolist())
    return (sorted(texts) for texts in joined_sets(links) if len(texts) > 1)
