"""Question by question, the answers that several students share."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import BLANK, RIGHT, UNKNOWN
from plagcheck.arrays import joined_sets
from plagcheck.matching.exercises.rows import TELLING
from plagcheck.matching.exercises.survey import Survey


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
        mark = sheets.marks[sheets.values[first]]
        right = None if mark == UNKNOWN else bool(mark == RIGHT)
        found.append(SharedAnswer(texts, int(sheets.starts[first]), int(sheets.ends[first]), right))
    return sorted(found, key=lambda answer: (bool(answer.right), len(answer.texts), answer.texts))


def _holders(survey: Survey, question: int) -> Iterator[list[int]]:
    """Those who gave the same answer, or written ones that share rare wording."""
    values, overlaps = survey.sheets.values[:, question], survey.overlaps
    given = np.flatnonzero(values != BLANK).tolist()
    first: dict[int, int] = {}
    links = [(first.setdefault(value, text), text) for text, value in zip(given, values[given].tolist(), strict=True)]
    if survey.sheets.sorts[question] == Sort.WRITTEN:
        for pair in overlaps.pairs[(overlaps.questions == question) & (overlaps.evidence >= 2 * TELLING)].tolist():
            links.append(divmod(pair, int(survey.stride)))
    return (sorted(texts) for texts in joined_sets(links) if len(texts) > 1)
