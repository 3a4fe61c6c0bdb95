"""A pair's answers, question by question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from plagcheck.answers import closed, written
from plagcheck.answers.pairs import rows_of
from plagcheck.answers.sheets import BLANK, IS_RIGHT, UNKNOWN
from plagcheck.arrays import Array
from plagcheck.matching.exercises.rows import AnswerRow
from plagcheck.matching.exercises.survey import Survey
from plagcheck.sections import Content

SHOWN_SHARE = 0.75  # the copied share for which a question's weight is shown

Wordings = tuple[tuple[str, str], ...]  # each question, and its key


@dataclass(frozen=True, eq=False)
class Grid(Sequence[AnswerRow]):
    """Its rows are made when they are read: a large class has half a million, and few are ever shown."""

    asked: Wordings
    # For each row:
    questions: Array
    weights: Array
    figures: Array  # the other fields of `AnswerRow` as columns of whole numbers, with the marks of `Sheets`

    def __len__(self) -> int:
        return len(self.questions)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return [self[row] for row in range(len(self))[at]]
        same, *sides = self.figures[at].tolist()
        sides[2::4] = map(IS_RIGHT.get, sides[2::4])
        return AnswerRow._make([*self.asked[self.questions[at]], float(self.weights[at]), bool(same), *sides])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


@dataclass(frozen=True)
class Grids:
    survey: Survey
    names: Sequence[str]
    contents: Mapping[str, Content]
    _wordings: dict[int, Wordings] = field(default_factory=dict)
    _papers: dict[Wordings, Wordings] = field(default_factory=dict)  # one copy of each, since most texts have the same

    def weights(self, a: int, b: int) -> Array:
        """Of each question."""
        survey, values = self.survey, self.survey.sheets.values
        weight, overlaps = np.zeros(values.shape[1]), rows_of(survey.overlaps.pairs, a, b)
        weight[survey.is_closed] = closed.weights(np.sqrt(survey.chances[a] * survey.chances[b]), SHOWN_SHARE)
        weight *= (values[a] == values[b]) & (values[a] != BLANK)
        weight += written.FIT.identical * survey.sheets.identical(a, b)
        weight[survey.overlaps.questions[overlaps]] += survey.overlap_weights[overlaps]
        return weight

    def of(self, a: int, b: int, weight: Array) -> Sequence[AnswerRow]:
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

    def _asked(self, text: int) -> Wordings:
        if text not in self._wordings:
            paper = tuple(self.survey.wordings(text, self.contents[self.names[text]]))
            self._wordings[text] = self._papers.setdefault(paper, paper)
        return self._wordings[text]

    @cached_property
    def _cells(self) -> Array:
        """For each text and question: the answer's start and end, its mark, and how many others gave it."""
        sheets = self.survey.sheets
        marks, others = np.append(sheets.marks, UNKNOWN), np.append(sheets.counts - 1, 0)  # the last is for a blank
        return np.stack([sheets.starts, sheets.ends, marks[sheets.values], others[sheets.values]], 2, dtype=np.int32)
