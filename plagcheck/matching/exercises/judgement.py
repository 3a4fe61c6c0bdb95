"""One score for a pair, from its answers, measurements, pictures and prose. docs/tests.md explains it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from plagcheck.answers import closed, written
from plagcheck.answers.pairs import totals
from plagcheck.arrays import Array
from plagcheck.matching.context import Context
from plagcheck.matching.exercises.explaining import explain
from plagcheck.matching.exercises.grid import Grids
from plagcheck.matching.exercises.prose import prose_odds
from plagcheck.matching.exercises.survey import Survey
from plagcheck.matching.pairing import pack, unpack
from plagcheck.matching.results import Pair
from plagcheck.sections import Content

# The bar is the log of this part of the number of pairs, from benchmarks/calibrate_quizzes.py, and of so many more,
# so that in a small class a few answers do not make a flag.
PAIRS_PER_CHANCE, EXTRA_PAIRS = 100, 250
DATA_BAR = 2  # times the bar; how rare a number is, is less sure than how rare an answer is
PICTURE = 1.2  # of the bar, for each


def bar(students: Array, pairs_per_chance: float = PAIRS_PER_CHANCE) -> Array:
    """The evidence that makes a flag."""
    return np.log(students * (students - 1) / 2 / pairs_per_chance + EXTRA_PAIRS)


@dataclass(frozen=True)
class Judgement:
    """Odds are evidence divided by the bar, so that 1 makes a score of 0.5, as with the points of wording."""

    survey: Survey
    context: Context  # of which the names and the settings are read
    contents: Mapping[str, Content]

    def odds(self, pairs: Array) -> tuple[Array, Array]:
        """From the answers, and from the measurements and pictures, of each pair."""
        survey, sheets, data, figures = self.survey, self.survey.sheets, self.survey.measurements, self.survey.figures
        choices = closed.evidence(sheets.values[:, survey.is_closed], survey.chances, *unpack(pairs)).clip(min=0)
        same = written.identical(sheets, pairs)
        wording = written.evidence(survey.overlaps, pairs, same, sheets.taken.sum())
        measured = totals(data.pairs, data.evidence, pairs) / DATA_BAR
        pictures = PICTURE * totals(figures.pairs, np.ones(len(figures.pairs)), pairs)
        return (choices + wording) / bar(survey.students), measured / bar(survey.students) + pictures

    def amended(self, prose: Sequence[Pair]) -> list[Pair]:
        """The same pairs, which were judged by their wording alone. In each, `a` comes first among the texts."""
        pairs = self.packed(prose)
        columns = (column.tolist() for column in (*unpack(pairs), *self.odds(pairs)))
        return list(map(self._amended, prose, *columns))

    def packed(self, pairs: Sequence[Pair]) -> Array:
        numbers = self.context.numbers
        return pack(*np.array([(numbers[pair.a], numbers[pair.b]) for pair in pairs], np.int64).reshape(-1, 2).T)

    @cached_property
    def _grids(self) -> Grids:
        return Grids(self.survey, self.context.names, self.contents)

    def _amended(self, pair: Pair, a: int, b: int, answers: float, data: float) -> Pair:
        is_test = self.survey.sheets.taken[a] and self.survey.sheets.taken[b]
        if not is_test and not data:
            return pair
        essays, brief = prose_odds(self.survey, pair, a, b)
        without_data = essays + max(answers, brief)
        threshold, score = self.context.settings.score_threshold, _score(without_data + data)
        pair = replace(pair, cosine_counts=self.survey.are_mostly_essays(a, b))
        by_cosine = pair.flagged and pair.score < threshold and pair.cosine_counts
        flagged = score >= threshold or by_cosine
        by_data = flagged and not by_cosine and _score(without_data) < threshold
        wording = 1 if by_cosine else essays + brief
        evidence = partial(explain, self._grids, pair, a, b, wording, answers, by_data)
        if pair.apart and _score(answers + data) < threshold:  # what explains the wording still stands, if needed
            return replace(pair, score=score, apart=pair.apart if flagged else "", explain=evidence)
        return replace(pair, score=score, flagged=flagged, apart="", explain=evidence)


def _score(odds: float) -> float:
    return round(odds / (1 + odds), 6)
