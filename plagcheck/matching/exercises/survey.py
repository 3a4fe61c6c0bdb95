"""What is known of a whole class's answers, measurements and pictures."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np

from plagcheck.answers import written
from plagcheck.answers.figures import Figures
from plagcheck.answers.measurements import Measurements
from plagcheck.answers.overlaps import Overlaps
from plagcheck.answers.printed import COMMON, COMMON_FROM
from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import BLANK, Sheets
from plagcheck.arrays import Array
from plagcheck.matching.results import Passage
from plagcheck.sections import Content

EXERCISES = "exercises"  # the name under which a context keeps it


@dataclass(frozen=True)
class Survey:
    """Numbers alone. With two texts' own words they give that pair's score and evidence."""

    sheets: Sheets
    chances: Array  # for each text and closed question
    overlaps: Overlaps
    measurements: Measurements
    figures: Figures
    asked: Array  # for each text and question, the start and end of its wording in a worksheet; empty for a table
    students: Array  # how many of the class took the test, or else wrote a report

    @cached_property
    def is_closed(self) -> Array:
        """For each question."""
        return self.sheets.sorts == Sort.CLOSED

    @cached_property
    def overlap_weights(self) -> Array:
        return written.weights(self.overlaps)

    @cached_property
    def _mostly_essays(self) -> list[bool]:
        lengths = self.sheets.ends - self.sheets.starts
        return (2 * lengths[:, self.sheets.sorts == Sort.ESSAY].sum(axis=1) >= lengths.sum(axis=1)).tolist()

    def are_mostly_essays(self, a: int, b: int) -> bool:
        """Also true of texts that have no answers."""
        return self._mostly_essays[a] and self._mostly_essays[b]

    def is_printed(self, passage: Passage) -> bool:
        """Whether a passage is the worksheet itself, which the comparison of prose leaves in when answers are few."""
        return bool(len(self.asked)) and passage.classmates + 2 >= max(COMMON_FROM, COMMON * self.sheets.taken.sum())

    def takers(self, question: int) -> list[int]:
        return np.flatnonzero(self.sheets.values[:, question] != BLANK).tolist()

    def wordings(self, text: int, content: Content) -> list[tuple[str, str]]:
        """Each question's wording and key, as one text has them."""
        if len(self.asked):
            return [(" ".join(content.text[start:end].split()), "") for start, end in self.asked[text].tolist()]
        at = {each.start: (each.name or str(each.question), each.key) for each in content.sections}
        return [at.get(start, ("", "")) for start in self.sheets.starts[text].tolist()]

    def saved(self) -> dict[str, Array]:
        flat: dict[str, Array] = {}
        for field in fields(self):
            part = getattr(self, field.name)
            own = {"": part} if field.type is Array else {each.name: getattr(part, each.name) for each in fields(part)}
            flat |= {f"{field.name}.{key}": array for key, array in own.items()}
        return flat

    @classmethod
    def restore(cls, saved: Mapping[str, Array]) -> Self:
        def part(name: str, kind: Any) -> Any:
            return saved[f"{name}."] if kind is Array else kind(*(saved[f"{name}.{f.name}"] for f in fields(kind)))

        return cls(*(part(field.name, field.type) for field in fields(cls)))
