"""The evidence of a pair in a test, a worksheet or a lab report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from plagcheck.answers.closed import weights
from plagcheck.answers.pairs import rows_of
from plagcheck.answers.questions import length_of
from plagcheck.answers.sheets import BLANK, UNKNOWN, WRONG
from plagcheck.arrays import Array
from plagcheck.matching.exercises.grid import Grid, Wordings
from plagcheck.matching.exercises.rows import TELLING, AnswerRow, SharedPicture
from plagcheck.matching.exercises.survey import Survey
from plagcheck.matching.results import Evidence, Pair, Passage
from plagcheck.messages import Message
from plagcheck.sections import Content

WORTH_SAYING = 0.25  # odds below which a likeness is too ordinary to give as a reason
SHOWN_SHARE = 0.75  # the copied share for which a question's weight is shown


@dataclass(frozen=True)
class Explainer:
    survey: Survey
    names: Sequence[str]
    contents: Mapping[str, Content]
    _wordings: dict[int, Wordings] = field(default_factory=dict)
    _papers: dict[Wordings, Wordings] = field(default_factory=dict)  # one copy of each, since most texts have the same

    def explain(self, prose: Pair, a: int, b: int, wording: float, answers: float, by_data: bool) -> Evidence:
        """`wording` and `answers` are the odds that each gave."""
        weight = self._weights(a, b)
        own, reasons = self._data(a, b)
        pictures = self._pictures(a, b)
        if pictures:
            alone = not any(picture.classmates for picture in pictures)
            reasons.append(Message("answers.pictures_alone" if alone else "answers.pictures", count=len(pictures)))
        if answers >= WORTH_SAYING or prose.flagged:
            reasons = self._answer_reasons(a, b, weight) + reasons
            own += self._answer_passages(a, b, weight)
        chosen = [(each.a_start, each.a_end) for each in own if each.kind == "data"]
        chosen += self._closed_spans(a) if prose.passages else ()
        kept = [each for each in prose.passages if not _mostly_in(each, chosen) and not self.survey.is_printed(each)]
        written = [(each.a_start, each.a_end) for each in kept]
        own = [each for each in own if each.kind == "data" or not _mostly_in(each, written)]
        passages = sorted(kept + own, key=lambda passage: passage.a_start)
        if wording >= WORTH_SAYING or (kept and not reasons):
            reasons = prose.reasons + reasons if wording > answers and not by_data else reasons + prose.reasons
        shares = prose.share_of_a, prose.share_of_b
        if own or len(kept) < len(prose.passages):
            sides = [(each.a_end - each.a_start, each.b_end - each.b_start) for each in passages]
            shares = self._share(a, sum(side[0] for side in sides)), self._share(b, sum(side[1] for side in sides))
        return replace(
            prose.evidence,
            reasons=reasons,
            share_of_a=shares[0],
            share_of_b=shares[1],
            passages=passages,
            answers=self._grid(a, b, weight),
            pictures=pictures,
            by_data_alone=by_data,
        )

    def _weights(self, a: int, b: int) -> Array:
        """Of each question."""
        survey, values = self.survey, self.survey.sheets.values
        weight, overlaps = np.zeros(values.shape[1]), rows_of(survey.overlaps.pairs, a, b)
        weight[survey.is_closed] = weights(np.sqrt(survey.chances[a] * survey.chances[b]), SHOWN_SHARE)
        weight *= (values[a] == values[b]) & (values[a] != BLANK)
        weight[survey.overlaps.questions[overlaps]] = survey.overlap_weights[overlaps]
        return weight

    def _grid(self, a: int, b: int, weight: Array) -> Sequence[AnswerRow]:
        """A row for each question that either answered, the most telling first."""
        sheets = self.survey.sheets
        if not (sheets.taken[a] and sheets.taken[b]):
            return []
        of_a, of_b = self._cells[a], self._cells[b]
        is_same = (sheets.values[a] == sheets.values[b]) & (sheets.values[a] != BLANK)
        figures = np.column_stack([is_same, of_a, of_b])
        figures[:, 4::4] -= is_same[:, None]  # the two are not among each other's others
        order = np.argsort(-weight.round(2), kind="stable")
        order = order[(np.maximum(sheets.values[a], sheets.values[b]) != BLANK)[order]]
        in_a, in_b = self._asked(a), self._asked(b)
        asked = in_a if in_a is in_b else tuple(own if own[0] else other for own, other in zip(in_a, in_b, strict=True))
        return Grid(asked, order, weight[order].round(2), figures[order])

    def _answer_reasons(self, a: int, b: int, weight: Array) -> list[str]:
        sheets, reasons = self.survey.sheets, list[str]()
        of_a, of_b = sheets.values[a, self.survey.is_closed], sheets.values[b, self.survey.is_closed]
        both = (of_a != BLANK) & (of_b != BLANK)
        same = of_a[both & (of_a == of_b)]
        unusual = (sheets.marks[same] == UNKNOWN) & ~self._is_commonest[same]
        for code, values in (("wrong", same[sheets.marks[same] == WRONG]), ("unusual", same[unusual])):
            if alone := int((sheets.counts[values] == 2).sum()):
                reasons.append(Message(f"answers.{code}_alone", count=len(values), alone=alone))
            elif len(values):
                others = sheets.counts[values] - 2
                few = Message("answers.few", rare=int((others == others.min()).sum()), count=int(others.min()))
                reasons += [Message(f"answers.{code}", count=len(values)), *[few] * (len(values) > 1)]
        if written := int((weight[~self.survey.is_closed] >= TELLING).sum()):
            reasons.append(Message("answers.written", count=written))
        if len(same) > 1 and (reasons or not written):
            reasons.append(Message("answers.agree", same=len(same), count=int(both.sum())))
        return reasons

    def _answer_passages(self, a: int, b: int, weight: Array) -> list[Passage]:
        sheets, overlaps, text = self.survey.sheets, self.survey.overlaps, self.contents[self.names[a]].text
        least = min(TELLING, weight.max(initial=0))
        passages = []
        for question in np.flatnonzero(self.survey.is_closed & (weight >= least) & (weight > 0)).tolist():
            spans = [int(edge[side, question]) for side in (a, b) for edge in (sheets.starts, sheets.ends)]
            others = int(sheets.counts[sheets.values[a, question]]) - 2
            passages.append(_passage([*spans, length_of(text[spans[0] : spans[1]])], others, "answer"))
        rows = rows_of(overlaps.pairs, a, b)
        for row in rows.start + np.flatnonzero(self.survey.overlap_weights[rows] >= least):
            passages.append(_passage(overlaps.extents[row].tolist(), int(overlaps.holders[row]) - 2, "answer"))
        return passages

    def _data(self, a: int, b: int) -> tuple[list[Passage], list[str]]:
        data = self.survey.measurements
        rows = rows_of(data.pairs, a, b)
        found = zip(data.extents[rows].tolist(), data.holders[rows].tolist(), strict=True)
        passages = [_passage(extent, holders - 2, "data") for extent, holders in found]
        if not passages:
            return [], []
        numbers, others = sum(each.words for each in passages), max(each.classmates for each in passages)
        if others:
            return passages, [Message("answers.data", numbers=numbers, count=others)]
        return passages, [Message("answers.data_alone", count=numbers)]

    def _pictures(self, a: int, b: int) -> list[SharedPicture]:
        figures = self.survey.figures
        rows = rows_of(figures.pairs, a, b)
        found = zip(figures.places[rows].tolist(), figures.holders[rows].tolist(), strict=True)
        return [SharedPicture(in_a, in_b, holders - 2) for (in_a, in_b), holders in found]

    def _asked(self, text: int) -> Wordings:
        if text not in self._wordings:
            paper = tuple(self.survey.wordings(text, self.contents[self.names[text]]))
            self._wordings[text] = self._papers.setdefault(paper, paper)
        return self._wordings[text]

    def _closed_spans(self, text: int) -> list[tuple[int, int]]:
        sheets, chosen = self.survey.sheets, self.survey.is_closed
        return list(zip(sheets.starts[text, chosen].tolist(), sheets.ends[text, chosen].tolist(), strict=True))

    def _share(self, text: int, matched: int) -> float:
        """Of its answers, or of the whole text if measurements lie outside those."""
        sheets = self.survey.sheets
        answered = int((sheets.ends[text] - sheets.starts[text]).sum())
        return round(
            min(1, matched / (answered if answered >= matched > 0 else len(self.contents[self.names[text]].text))), 4
        )

    @cached_property
    def _cells(self) -> Array:
        """For each text and question: the answer's start and end, its mark, and how many others gave it."""
        sheets = self.survey.sheets
        marks, others = np.append(sheets.marks, UNKNOWN), np.append(sheets.counts - 1, 0)  # the last is for a blank
        return np.stack([sheets.starts, sheets.ends, marks[sheets.values], others[sheets.values]], 2, dtype=np.int32)

    @cached_property
    def _is_commonest(self) -> Array:
        """For each distinct answer, whether no other to its question was given more often."""
        sheets = self.survey.sheets
        counts = np.where(sheets.values == BLANK, 0, sheets.counts[sheets.values])
        return np.isin(np.arange(len(sheets.counts)), sheets.values[counts == counts.max(axis=0)])


def _passage(extent: list[int], classmates: int, kind: Literal["answer", "data"]) -> Passage:
    a_start, a_end, b_start, b_end, words = extent
    return Passage(a_start, a_end, b_start, b_end, words, classmates, kind)


def _mostly_in(passage: Passage, spans: list[tuple[int, int]]) -> bool:
    inside = sum(max(0, min(end, passage.a_end) - max(start, passage.a_start)) for start, end in spans)
    return 2 * inside > passage.a_end - passage.a_start
