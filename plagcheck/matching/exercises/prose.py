"""What a pair's passages of wording count for in a test or a lab report."""

import numpy as np

from plagcheck.answers.pairs import rows_of
from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import BLANK
from plagcheck.arrays import Array
from plagcheck.matching.exercises.spans import is_mostly_in
from plagcheck.matching.exercises.survey import Survey
from plagcheck.matching.results import Pair, Passage

# What a passage in a short answer counts for, so that it flags only when long. One that others have too is as a rule
# from the textbook or the web, and must be longer still.
BRIEF_PROSE, BRIEF_AND_SHARED = 0.5, 0.2
WORTH_WEIGHING = 0.15  # a lower score of prose counts for nothing beside answers, so nobody waits for its passages
IN_ANSWERS = 0.25  # of a passage, for it to be shared out among them; the rest may be the questions between them
_ALL_IN = np.eye(len(Sort))


def prose_odds(survey: Survey, pair: Pair, a: int, b: int) -> tuple[float, float]:
    """Shared out by where the matching words are: outside short answers, and in written ones. Choices get none."""
    odds = pair.score / max(1 - pair.score, 1e-6)
    if pair.score < WORTH_WEIGHING or not pair.passages:
        return odds if survey.are_mostly_essays(a, b) else 0, 0
    words = np.sum([each.words * _shares(survey, each, a, b) for each in pair.passages], axis=0)
    by_sort = (odds * words / max(1, sum(each.words for each in pair.passages))).tolist()
    longest = max(pair.passages, key=lambda passage: passage.words)
    return by_sort[Sort.ESSAY], by_sort[Sort.WRITTEN] * (BRIEF_AND_SHARED if longest.classmates else BRIEF_PROSE)


def _shares(survey: Survey, passage: Passage, a: int, b: int) -> Array:
    """How much of a passage is in each sort of answer. A measurement counts as a choice, other text as an essay."""
    sheets, data, start, end = survey.sheets, survey.measurements, passage.a_start, passage.a_end
    if is_mostly_in(start, end, data.extents[rows_of(data.pairs, a, b), :2].tolist()) or survey.is_printed(passage):
        return _ALL_IN[Sort.CLOSED]
    within = (np.minimum(sheets.ends[a], end) - np.maximum(sheets.starts[a], start)).clip(min=0)
    amounts = np.bincount(sheets.sorts, within * (sheets.values[b] != BLANK), len(Sort))
    return amounts / amounts.sum() if amounts.sum() > IN_ANSWERS * (end - start) else _ALL_IN[Sort.ESSAY]
