"""One score for a pair, from its answers, measurements, pictures and prose. docs/tests.md explains it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import log

import numpy as np

from plagcheck.answers import closed
from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import BLANK
from plagcheck.arrays import Array
from plagcheck.matching.context import Context
from plagcheck.matching.exercises.explaining import Explainer
from plagcheck.matching.exercises.survey import Survey
from plagcheck.matching.results import Pair, Passage
from plagcheck.sections import Content

# The bar is the log of this part of the number of pairs, which flags about one class of 150 in ten by chance, and of
# so many more, so that in a small class a few answers do not make a flag.
PAIRS_PER_CHANCE, EXTRA_PAIRS = 64, 250
USUAL_OVERLAP, MOST_USUAL = 4, 1.3  # how many times a student's overlap with others is taken off, and the most of each
SHORT, IDENTICAL = 40, 0.6  # characters, and what the log of such an answer's rarity counts for
DATA_BAR = 2  # times the bar; how rare a number is, is less sure than how rare an answer is
PICTURE = 1.2  # of the bar, for each
# What a passage in a short answer counts for, so that it flags only when long. One that others have too is as a rule
# from the textbook or the web, and must be longer still.
BRIEF_PROSE, BRIEF_AND_SHARED = 0.5, 0.2
WORTH_WEIGHING = 0.15  # a lower score of prose counts for nothing beside answers, so nobody waits for its passages


@dataclass(frozen=True)
class Judgement:
    """Odds are evidence divided by the bar, so that 1 makes a score of 0.5, as with the points of wording."""

    survey: Survey
    context: Context  # of which the names, the size of the class and the settings are read
    contents: Mapping[str, Content]

    @cached_property
    def bar(self) -> float:
        size = self.context.class_size
        return log(size * (size - 1) / 2 / PAIRS_PER_CHANCE + EXTRA_PAIRS)

    def odds(self, a: Array, b: Array) -> tuple[Array, Array]:
        """From the answers, and from the measurements and pictures, of each pair of texts."""
        survey = self.survey
        choices = closed.evidence(survey.choices, survey.chances, a, b).clip(min=0)
        answers = (choices + self._written(a, b)) / self.bar
        data = self._total(survey.measurements.pairs, survey.measurements.evidence, a, b) / (DATA_BAR * self.bar)
        return answers, data + PICTURE * self._total(survey.figures.pairs, np.ones(len(survey.figures.pairs)), a, b)

    def amended(self, prose: Sequence[Pair]) -> list[Pair]:
        """The same pairs, which were judged by their wording alone. In each, `a` comes first among the texts."""
        numbers = self.context.numbers
        a, b = np.array([(numbers[pair.a], numbers[pair.b]) for pair in prose], np.int64).reshape(-1, 2).T
        columns = (column.tolist() for column in (a, b, *self.odds(a, b)))
        return list(map(self._amended, prose, *columns))

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self.survey, self.context.names, self.contents)

    def _amended(self, pair: Pair, a: int, b: int, answers: float, data: float) -> Pair:
        is_test = self._took_it[a] and self._took_it[b]
        if not is_test and not data:
            return pair
        essays, brief = self._prose_odds(pair, a, b)
        own = essays + max(answers, brief)
        threshold, score = self.context.settings.score_threshold, _score(own + data)
        pair = replace(pair, cosine_counts=bool(self._mostly_essays[[a, b]].all()))
        same_words = pair.flagged and pair.score < threshold and pair.cosine_counts
        flagged = score >= threshold or bool(same_words)
        by_data = flagged and not same_words and _score(own) < threshold
        wording = essays + brief if not same_words else 1
        explain = partial(self._explainer.explain, pair, a, b, wording, answers, by_data)
        if pair.apart and _score(answers + data) < threshold:  # what explains the wording still stands, if needed
            return replace(pair, score=score, apart=pair.apart if flagged else "", explain=explain)
        return replace(pair, score=score, flagged=flagged, apart="", explain=explain)

    def _prose_odds(self, pair: Pair, a: int, b: int) -> tuple[float, float]:
        """Shared out by where the matching words are: outside short answers, and in written ones. Choices get none."""
        odds = pair.score / max(1 - pair.score, 1e-6)
        if pair.score < WORTH_WEIGHING or not pair.passages:
            return odds * bool(self._mostly_essays[[a, b]].all()), 0
        shares = np.sum([each.words * self._shares(each, a, b) for each in pair.passages], axis=0)
        _, brief, essays = odds * shares / max(1, sum(each.words for each in pair.passages))
        longest = max(pair.passages, key=lambda passage: passage.words)
        return float(essays), float(brief) * (BRIEF_AND_SHARED if longest.classmates else BRIEF_PROSE)

    def _shares(self, passage: Passage, a: int, b: int) -> Array:
        """How much of a passage is in each sort of answer. A measurement counts as a choice, other text as an essay."""
        sheets, data = self.survey.sheets, self.survey.measurements
        measured = data.extents[slice(*self.survey.rows(data.pairs, np.array(a), np.array(b)))]
        is_measured = 2 * _within(passage, measured[:, 0], measured[:, 1]).sum() > passage.a_end - passage.a_start
        if is_measured or self.survey.is_printed(passage):
            return np.array([1.0, 0, 0])
        within = _within(passage, sheets.starts[a], sheets.ends[a])
        amounts = np.bincount(sheets.sorts, within * (sheets.values[b] != BLANK), len(Sort))
        # Between two answers of a worksheet lies the question, which matched nothing.
        return amounts / amounts.sum() if 4 * amounts.sum() > passage.a_end - passage.a_start else np.array([0, 0, 1.0])

    @cached_property
    def _took_it(self) -> list[bool]:
        return self.survey.taken.tolist()

    @cached_property
    def _mostly_essays(self) -> Array:
        sheets = self.survey.sheets
        lengths = sheets.ends - sheets.starts
        return 2 * lengths[:, sheets.sorts == Sort.ESSAY].sum(axis=1) >= lengths.sum(axis=1)

    def _written(self, a: Array, b: Array) -> Array:
        """Less what the two share with anybody, which would otherwise add up over a long test."""
        overlaps, stride = self.survey.overlaps, int(self.survey.stride)
        usual = overlaps.evidence.clip(max=MOST_USUAL)
        totals = sum(np.bincount(texts, usual, stride) for texts in np.divmod(overlaps.pairs, stride))
        with_others = np.take(totals, a) + np.take(totals, b) - 2 * self._total(overlaps.pairs, usual, a, b)
        mean = with_others / 2 / max(1, sum(self._took_it) - 2)
        shared = self._total(overlaps.pairs, overlaps.evidence, a, b) + self._identical(a, b)
        return (shared - USUAL_OVERLAP * mean).clip(min=0)

    def _identical(self, a: Array, b: Array) -> Array:
        """Written answers that are too short to have rare word pairs, but are the same to the letter."""
        sheets, found = self.survey.sheets, np.zeros(len(a))
        for question in np.flatnonzero(sheets.sorts == Sort.WRITTEN):
            values, lengths = sheets.values[:, question], sheets.ends[:, question] - sheets.starts[:, question]
            same = (values[a] == values[b]) & (values[a] != BLANK) & (lengths[a] <= SHORT)
            rarity = np.log((values != BLANK).sum() / sheets.counts[values[a]])
            found += same * IDENTICAL * (rarity - 1).clip(0, 2)
        return found

    def _total(self, pairs: Array, values: Array, a: Array, b: Array) -> Array:
        first, after = self.survey.rows(pairs, a, b)
        sums = np.append(0, np.cumsum(values))
        return sums[after] - sums[first]


def _within(passage: Passage, starts: Array, ends: Array) -> Array:
    return (np.minimum(ends, passage.a_end) - np.maximum(starts, passage.a_start)).clip(min=0)


def _score(odds: float) -> float:
    return round(odds / (1 + odds), 6)
