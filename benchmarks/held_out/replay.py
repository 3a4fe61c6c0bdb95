"""Compare each class once, and then work out its flags and alike groups under any constants in milliseconds.

The engine's own functions weigh the points and find the groups. Only the search uses this: every published figure is
of `compare` itself.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import cache
from itertools import product
from unittest.mock import patch

import numpy as np
from scipy.sparse import csr_array

from benchmarks.held_out.grid import GRID
from benchmarks.held_out.trials import Trial, compared
from plagcheck.arrays import Array, changes
from plagcheck.kinds import Calibration
from plagcheck.matching import alike, survey, wording
from plagcheck.matching.judge import SAME_WORDS, Judge
from plagcheck.matching.manner import Manner
from plagcheck.matching.pairing import pack, unpack
from plagcheck.matching.phrases import Phrases
from plagcheck.matching.scoring import Earned, reading_divisor
from plagcheck.matching.settings import Settings

Columns = dict[str, Array]  # a row for each pair


@cache  # where a prompt has no reading, withholding it changes nothing
def record(texts: tuple[tuple[str, str], ...], templates: tuple[str, ...]) -> tuple[Sequence[str], Columns]:
    """The class's names, and what was measured of the pairs that have any wording in common."""
    with (
        patch.object(Judge, "find_alike", autospec=True, side_effect=Judge.find_alike) as judged,
        patch.object(survey, "reading_divisor", wraps=reading_divisor) as divided,
        patch.object(wording, "Earned", wraps=Earned) as earned,
    ):
        compared(dict(texts), templates, paraphrase=False)
    judge, (quoting, size, _) = judged.call_args.args[0], divided.call_args.args
    corpus, pairs = judge.corpus, np.sort(judge.considered())
    a, b = unpack(pairs)
    columns = {
        "pair": pairs,
        "cosine": judge.verdicts(pairs)[1],
        "length": np.sqrt(corpus.own_words[a] * corpus.own_words[b]),
        "quoting": np.full(len(pairs), quoting),
        "size": np.full(len(pairs), size),
    }
    for call in earned.of.call_args_list:
        for name, aligned, values in _earnings(*call.args):
            columns.setdefault(name, np.zeros(len(pairs)))[pairs.searchsorted(aligned)] = values
    phrases, fewest = Phrases.of(corpus.words), np.full(len(pairs), min(GRID["fewest_lines"]))
    kept = _may_be_flagged(columns)
    for long, around in product(GRID["long_phrase"], GRID["most_around"]):
        fit = replace(corpus.kind.calibration, long_phrase=long, most_around=around)
        under = replace(corpus, kind=replace(corpus.kind, calibration=fit))
        lines = alike.stock_lines(under, alike.stock_phrases(under, phrases, judge.sourced), pairs, fewest)
        lines[b >= corpus.class_size] = 0
        columns[f"lines {long} {around}"] = lines.astype(np.uint8)
        kept |= lines >= fewest
    return corpus.names, {name: column[kept] for name, column in columns.items()}


def _may_be_flagged(columns: Columns) -> Array:
    return (columns.get("longest", 0) > 0) | (columns["cosine"] >= Settings().cosine_threshold)


def _earnings(corpus, layout, passages, *rest) -> Iterator[tuple[str, Array, Array]]:
    """Each figure of one call of `Earned.of`, with the pairs that it is of."""
    pairs = pack(*corpus.words.owners[layout.words[changes(layout.sides)]].reshape(-1, 2).T)
    earned = Earned.of(corpus, layout, passages, *rest)
    for name, values in (vars(earned) | vars(earned.manner)).items():
        if name != "manner":
            yield name, pairs, values
    for words in GRID["opening"]:
        under = replace(layout, calibration=replace(layout.calibration, opening=words))
        yield f"opening {words}", pairs, Manner.of(corpus, under, passages, len(pairs)).opening


class Replay:
    """All the classes as one, with their texts numbered throughout."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        self.keys: dict[tuple[str | None, str, str, str], int] = {}  # model, prompt, suite and label
        tables, of_pairs, of_texts, totals, self.texts = [], [], [], Counter(), 0
        for trial in trials:
            names, columns = record(tuple(trial.built.texts.items()), tuple(trial.built.templates))
            totals.update({self._key(trial, label): count for label, count in trial.totals().items()})
            for pair in columns["pair"].tolist():
                labels = trial.pair_labels(frozenset(names[text] for text in unpack(pair)))
                of_pairs.append([self._key(trial, label) for label in labels])
            of_texts += [[self._key(trial, f"{label} grouped") for label in trial.text_labels(n)] for n in names]
            tables.append(columns | {"pair": columns["pair"] + (self.texts << 32 | self.texts)})
            self.texts += len(names)
        self.all = {
            name: np.concatenate([table.get(name, np.zeros(len(table["pair"]))) for table in tables])
            for name in max(tables, key=len)
        }
        self.all["by_chance"] = self.all["by_chance"].clip(min=1)  # it is 0 where a pair was not aligned
        self.at = np.flatnonzero(_may_be_flagged(self.all))  # the other pairs can only be links
        self.some = {name: column[self.at] for name, column in self.all.items()}
        self.classes, self.class_of = np.unique([self.some["quoting"], self.some["size"]], axis=1, return_inverse=True)
        self.totals = np.array([totals[key] for key in self.keys.values()])
        self.of_pairs, self.of_texts = self._matrix(of_pairs)[:, self.at], self._matrix(of_texts)

    def _key(self, trial: Trial, label: str) -> int:
        return self.keys.setdefault((trial.model, trial.built.prompt, trial.suite, label), len(self.keys))

    def _matrix(self, keys: list[list[int]]) -> csr_array:
        cells = np.array([(key, item) for item, each in enumerate(keys) for key in each]).T
        return csr_array((np.ones(cells.shape[1]), tuple(cells)), shape=(len(self.keys), len(keys)))

    def counts(self, fit: Calibration) -> Array:
        """A count for each of `keys`."""
        flagged, grouped = self.verdicts(fit)
        return self.totals + self.of_pairs @ flagged + self.of_texts @ grouped

    def verdicts(self, fit: Calibration) -> tuple[Array, Array]:
        """Whether each of `some` pairs is flagged, and whether each text is in an alike group, as `Judge` has it."""
        c = self.some | {"opening": self.some[f"opening {fit.opening}"]}
        c["manner"] = Manner(*(c[field.name] for field in fields(Manner)))
        earned = Earned(*(c[field.name] for field in fields(Earned)))
        points, peculiar, plain = earned.weighed(fit, reading_divisor(*self.classes, fit).take(self.class_of)).T
        linked = self.all[f"lines {fit.long_phrase} {fit.most_around}"] >= alike.lines_needed(self.all["length"], fit)
        linked[self.at[peculiar >= fit.half_points]] = False
        members = alike.members(self.all["pair"][linked], np.zeros(self.texts, bool))
        ends = np.stack(unpack(c["pair"]))
        stock = members[ends].sum(axis=0) * (c["with_source"] == 0)
        flagged = np.where(stock == 0, points, np.where(stock == 1, plain, peculiar)) >= fit.half_points
        flagged |= c["cosine"] >= np.where(stock == 2, SAME_WORDS, Settings().cosine_threshold)
        members[ends[:, flagged & (stock == 2)]] = False
        return flagged, members
