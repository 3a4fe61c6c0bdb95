"""The evidence that only tests and lab reports have."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple, Self

TELLING = 1.5  # a question's weight from which it is a reason: agreeing there is some five times likelier by copying


class AnswerRow(NamedTuple):
    """What two students answered to one question. Offsets are -1 for a blank."""

    question: str
    key: str  # the right answer, where it is known
    weight: float  # how much this question tells; 0 where the two differ
    same: bool
    a_start: int
    a_end: int
    a_right: bool | None
    a_others: int  # how many gave that answer besides these two
    b_start: int
    b_end: int
    b_right: bool | None
    b_others: int

    def flipped(self) -> "AnswerRow":
        return AnswerRow(*self[:4], *self[8:], *self[4:8])


def telling(rows: Iterable[AnswerRow]) -> list[AnswerRow]:
    """Of a pair's rows, which have the most telling first."""
    return list(takewhile(lambda row: row.weight >= TELLING, rows))


class SharedPicture(NamedTuple):
    in_a: int  # its place among that text's pictures, from 0
    in_b: int
    classmates: int

    def flipped(self) -> Self:
        return self._replace(in_a=self.in_b, in_b=self.in_a)
