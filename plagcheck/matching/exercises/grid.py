"""A pair's rows of answers, made when they are read: a large class has half a million, and few are ever shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from plagcheck.answers.sheets import IS_RIGHT
from plagcheck.arrays import Array
from plagcheck.matching.exercises.rows import AnswerRow

Wordings = tuple[tuple[str, str], ...]  # each question, and its key


@dataclass(frozen=True, eq=False)
class Grid(Sequence[AnswerRow]):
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
