"""The evidence of a pair in a test, a worksheet or a lab report."""

from dataclasses import replace
from typing import Literal

import numpy as np

from plagcheck.answers.pairs import rows_of
from plagcheck.answers.questions import length_of
from plagcheck.arrays import Array
from plagcheck.matching.exercises.grid import Grids
from plagcheck.matching.exercises.reasons import answer_reasons, data_reasons
from plagcheck.matching.exercises.rows import TELLING, SharedPicture
from plagcheck.matching.exercises.spans import is_mostly_in
from plagcheck.matching.exercises.survey import Survey
from plagcheck.matching.results import Evidence, Pair, Passage

WORTH_SAYING = 0.25  # odds below which a likeness is too ordinary to give as a reason


def explain(grids: Grids, prose: Pair, a: int, b: int, wording: float, answers: float, by_data: bool) -> Evidence:
    """`prose` is the pair as judged by its wording alone. `wording` and `answers` are the odds that each gave."""
    survey, weights = grids.survey, grids.weights(a, b)
    text_a, text_b = grids.contents[prose.a].text, grids.contents[prose.b].text
    runs, pictures = _runs(survey, a, b), _pictures(survey, a, b)
    reasons, same_answers = list(data_reasons(runs, pictures)), []
    if answers >= WORTH_SAYING or prose.flagged:
        reasons = answer_reasons(survey, a, b, weights) + reasons
        same_answers = _same_answers(survey, a, b, weights, text_a)

    # Each stretch is marked once: as a run of measurements, else as a choice, else as wording, else as an answer.
    kept = _wording(survey, a, prose.passages, runs)
    worded = [(each.a_start, each.a_end) for each in kept]
    own = runs + [each for each in same_answers if not is_mostly_in(each.a_start, each.a_end, worded)]
    passages = sorted(kept + own, key=lambda passage: passage.a_start)
    if wording >= WORTH_SAYING or (kept and not reasons):
        reasons = prose.reasons + reasons if wording > answers and not by_data else reasons + prose.reasons
    shares = prose.share_of_a, prose.share_of_b
    if own or len(kept) < len(prose.passages):
        shares = (
            _share(survey, a, sum(each.a_end - each.a_start for each in passages), len(text_a)),
            _share(survey, b, sum(each.b_end - each.b_start for each in passages), len(text_b)),
        )
    return replace(
        prose.evidence,
        reasons=reasons,
        share_of_a=shares[0],
        share_of_b=shares[1],
        passages=passages,
        answers=grids.of(a, b, weights),
        pictures=pictures,
        by_data_alone=by_data,
    )


def _wording(survey: Survey, a: int, passages: list[Passage], runs: list[Passage]) -> list[Passage]:
    """Those that are not measurements, choices, or the worksheet itself."""
    if not passages:
        return []
    choices = np.c_[survey.sheets.starts[a], survey.sheets.ends[a]][survey.is_closed].tolist()
    spans = [(run.a_start, run.a_end) for run in runs] + choices
    return [
        each for each in passages if not is_mostly_in(each.a_start, each.a_end, spans) and not survey.is_printed(each)
    ]


def _same_answers(survey: Survey, a: int, b: int, weights: Array, text_a: str) -> list[Passage]:
    """What the two share in the telling questions, or else in the most telling."""
    sheets, overlaps, rows = survey.sheets, survey.overlaps, rows_of(survey.overlaps.pairs, a, b)
    row_of = dict(zip(overlaps.questions[rows].tolist(), range(rows.start, rows.stop), strict=True))
    passages = []
    for question in np.flatnonzero((weights >= min(TELLING, weights.max(initial=0))) & (weights > 0)).tolist():
        if (row := row_of.get(question)) is not None:
            extent, holders = overlaps.extents[row].tolist(), overlaps.holders[row]
        else:
            spans = [int(edge[side, question]) for side in (a, b) for edge in (sheets.starts, sheets.ends)]
            extent, holders = (
                [*spans, length_of(text_a[spans[0] : spans[1]])],
                sheets.counts[sheets.values[a, question]],
            )
        passages.append(_passage(extent, int(holders), "answer"))
    return passages


def _runs(survey: Survey, a: int, b: int) -> list[Passage]:
    """Of measurements."""
    data, rows = survey.measurements, rows_of(survey.measurements.pairs, a, b)
    found = zip(data.extents[rows].tolist(), data.holders[rows].tolist(), strict=True)
    return [_passage(extent, holders, "data") for extent, holders in found]


def _pictures(survey: Survey, a: int, b: int) -> list[SharedPicture]:
    figures, rows = survey.figures, rows_of(survey.figures.pairs, a, b)
    found = zip(figures.places[rows].tolist(), figures.holders[rows].tolist(), strict=True)
    return [SharedPicture(in_a, in_b, holders - 2) for (in_a, in_b), holders in found]


def _share(survey: Survey, text: int, matched: int, length: int) -> float:
    """Of its answers, or of its whole length if measurements lie outside those."""
    answered = int((survey.sheets.ends[text] - survey.sheets.starts[text]).sum())
    return round(min(1, matched / (answered if answered >= matched > 0 else length)), 4)


def _passage(extent: list[int], holders: int, kind: Literal["answer", "data"]) -> Passage:
    a_start, a_end, b_start, b_end, words = extent
    return Passage(a_start, a_end, b_start, b_end, words, holders - 2, kind)
