"""What later steps need of a comparison's exercises."""

from collections.abc import Mapping

import numpy as np

from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import BLANK
from plagcheck.arrays import Array
from plagcheck.matching.context import Context
from plagcheck.matching.exercises.judgement import Judgement
from plagcheck.matching.exercises.survey import EXERCISES, Survey
from plagcheck.matching.results import Pair, Span
from plagcheck.sections import Content


def reopened(context: Context, contents: Mapping[str, Content], wording: list[Pair]) -> list[Pair]:
    if EXERCISES not in context.kinds:
        return wording
    return Judgement(Survey.restore(context.kinds[EXERCISES]), context, contents).amended(wording)


def short_answers(context: Context) -> list[list[Span]]:
    """Each text's. Right answers all say the same thing, so only an essay can be told to be a paraphrase."""
    if EXERCISES not in context.kinds:
        return [[] for _ in context.names]
    sheets = Survey.restore(context.kinds[EXERCISES]).sheets
    spans = np.stack([sheets.starts, sheets.ends], axis=2)[:, sheets.sorts != Sort.ESSAY]
    return [[(start, end) for start, end in own if start != BLANK] for own in spans.tolist()]


def has_essays(context: Context) -> Array:
    """False for each text that is a table's row of short answers alone, and so need not be read for meaning."""
    survey = Survey.restore(context.kinds[EXERCISES]) if EXERCISES in context.kinds else None
    if survey is None or len(survey.asked):
        return np.ones(len(context.names), bool)
    given = survey.sheets.values != BLANK
    return given[:, survey.sheets.sorts == Sort.ESSAY].any(axis=1) | ~given.any(axis=1)
