"""One score for a pair, from its answers, measurements, pictures and prose. docs/tests.md explains it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from plagcheck.answers import closed, written
from plagcheck.answers.pairs import rows_of, totals
from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import BLANK
from plagcheck.arrays import Array
from plagcheck.matching.context import Context
from plagcheck.matching.exercises.explaining import Explainer
from plagcheck.matching.exercises.survey import Survey
from plagcheck.matching.pairing import pack, unpack
from plagcheck.matching.results import Pair, Passage
from plagcheck.sections import Content

# The bar is the log of this part of the number of pairs, which flags about one class of 150 in ten by chance, and of
# so many more, so that in a small class a few answers do not make a flag.
PAIRS_PER_CHANCE, EXTRA_PAIRS = 64, 250
DATA_BAR = 2  # times the bar; how rare a number is, is less sure than how rare an answer is
PICTURE = 1.2  # of the bar, for each
# What a passage in a short answer counts for, so that it flags only when long. One that others have too is as a rule
# from the textbook or the web, and must be longer still.
BRIEF_PROSE, BRIEF_AND_SHARED = 0.5, 0.2
WORTH_WEIGHING = 0.15  # a lower score of prose counts for nothing beside answers, so nobody waits for its passages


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
        wording = written.evidence(survey.overlaps, survey.overlap_weights, pairs, same, sheets.taken.sum())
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
    def _explainer(self) -> Explainer:
        return Explainer(self.survey, self.context.names, self.contents)

    def _amended(self, pair: Pair, a: int, b: int, answers: float, data: float) -> Pair:
        is_test = self.survey.sheets.taken[a] and self.survey.sheets.taken[b]
        if not is_test and not data:
            return pair
        essays, brief = self.prose_odds(pair, a, b)
        own = essays + max(answers, brief)
        threshold, score = self.context.settings.score_threshold, _score(own + data)
        pair = replace(pair, cosine_counts=(self._mostly_essays[a] and self._mostly_essays[b]))
        same_words = pair.flagged and pair.score < threshold and pair.cosine_counts
        flagged = score >= threshold or bool(same_words)
        by_data = flagged and not same_words and _score(own) < threshold
        wording = essays + brief if not same_words else 1
        explain = partial(self._explainer.explain, pair, a, b, wording, answers, by_data)
        if pair.apart and _score(answers + data) < threshold:  # what explains the wording still stands, if needed
            return replace(pair, score=score, apart=pair.apart if flagged else "", explain=explain)
        return replace(pair, score=score, flagged=flagged, apart="", explain=explain)

    def prose_odds(self, pair: Pair, a: int, b: int) -> tuple[float, float]:
        """Shared out by where the matching words are: outside short answers, and in written ones. Choices get none."""
        odds = pair.score / max(1 - pair.score, 1e-6)
        if pair.score < WORTH_WEIGHING or not pair.passages:
            return odds * (self._mostly_essays[a] and self._mostly_essays[b]), 0
        shares = np.sum([each.words * self._shares(each, a, b) for each in pair.passages], axis=0)
        _, brief, essays = odds * shares / max(1, sum(each.words for each in pair.passages))
        longest = max(pair.passages, key=lambda passage: passage.words)
        return float(essays), float(brief) * (BRIEF_AND_SHARED if longest.classmates else BRIEF_PROSE)

    def _shares(self, passage: Passage, a: int, b: int) -> Array:
        """How much of a passage is in each sort of answer. A measurement counts as a choice, other text as an essay."""
        sheets, data = self.survey.sheets, self.survey.measurements
        measured = data.extents[rows_of(data.pairs, a, b)]
        is_measured = 2 * _within(passage, measured[:, 0], measured[:, 1]).sum() > passage.a_end - passage.a_start
        if is_measured or self.survey.is_printed(passage):
            return np.array([1.0, 0, 0])
        within = _within(passage, sheets.starts[a], sheets.ends[a])
        amounts = np.bincount(sheets.sorts, within * (sheets.values[b] != BLANK), len(Sort))
        # Between two answers of a worksheet lies the question, which matched nothing.
        return amounts / amounts.sum() if 4 * amounts.sum() > passage.a_end - passage.a_start else np.array([0, 0, 1.0])

    @cached_property
    def _mostly_essays(self) -> list[bool]:
        """For each text."""
        sheets = self.survey.sheets
        lengths = sheets.ends - sheets.starts
        return (2 * lengths[:, sheets.sorts == Sort.ESSAY].sum(axis=1) >= lengths.sum(axis=1)).tolist()


def _within(passage: Passage, starts: Array, ends: Array) -> Array:
    return (np.minimum(ends, passage.a_end) - np.maximum(starts, passage.a_start)).clip(min=0)


def _score(odds: float) -> float:
    return round(odds / (1 + odds), 6)
