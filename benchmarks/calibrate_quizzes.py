"""Fit the evidence of answers and its bar, and measure them on tests that were left out of the fit.

    python -m benchmarks.calibrate_quizzes QUIZZES [--seeds FIRST LAST]

QUIZZES and the planted kinds are as for benchmarks.quizzes. Written tests get three more, in classes of their own:

ring     two or three students have half of another's answers, with a few words swapped
spliced  a student adds the first half of another's answer to their own, in half of the questions
recited  honest pairs who share two or more answers, where three to five at random recite one for each question

Each test is scored by a fit that never saw it.
A fit starts in the middle of RANGES, and minimises the share of each kind that is missed, plus a price for other flags.
"""

import argparse
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, fields, replace
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.peers.classes import Disguiser
from benchmarks.quizzes import load, plant
from plagcheck import compare
from plagcheck.answers import closed, written
from plagcheck.answers.overlaps import Overlaps
from plagcheck.matching.context import Context
from plagcheck.matching.exercises.judgement import bar
from plagcheck.matching.exercises.prose import prose_odds
from plagcheck.matching.exercises.survey import EXERCISES, Survey
from plagcheck.matching.pairing import pack, unpack
from plagcheck.matching.reopening import open_pairs
from plagcheck.sections import PROSE, Content

RANGES = {
    "written": {
        "rare": (0.2, 5),
        "whole": (0.1, 20),
        "padding": (0.3, 30),
        "strangers": (0.01, 10),
        "usual": (0.3, 30),
        "identical": (0.1, 10),
    },
    "choices": {"pairs_per_chance": (1, 10_000)},
}
GAINS = {"half": 1, "two": 1, "ring": 0.3, "spliced": 0.1, "recited": -0.3, "choices": 1}  # from flagging all of a kind
PRICES = {"written": 0.01, "choices": 0.025}  # of one other pair for each 1,000 students; written ones are often copies
# Of the curve that stands in for the bar while fitting. A gentle one keeps a few real copies from deciding everything.
STEEPNESS = {"written": 1.6, "choices": 2.5}
EVERY = 4  # seeds, there is a class for each of the three further kinds
OTHER, IGNORED = "other", ""


@dataclass(frozen=True)
class Sample:
    """One class, or several end to end."""

    overlaps: Overlaps
    students: int  # in those where other flags are counted
    # For each pair that might be flagged:
    pairs: np.ndarray
    kinds: np.ndarray
    size: np.ndarray  # of its class
    choices: np.ndarray  # the evidence of its closed questions
    same: np.ndarray
    essays: np.ndarray  # odds from passages, which are not fitted here
    brief: np.ndarray

    @classmethod
    def of(cls, questions, rows, planted, others):
        texts = {f"{n:03}": Content.of_answers(zip(questions, row, strict=True)) for n, row in enumerate(rows)}
        context = Context.from_bytes(compare(texts, paraphrase=False).context())
        survey = Survey.restore(context.kinds[EXERCISES])
        pairs = pack(*np.triu_indices(len(rows), 1))
        choices = closed.evidence(survey.sheets.values[:, survey.is_closed], survey.chances, *unpack(pairs)).clip(min=0)
        same = written.identical(survey.sheets, pairs)
        kinds = np.array([planted.get(frozenset(unpack(pair)), others) for pair in pairs.tolist()])
        passages = np.zeros((len(pairs), 2))
        close = np.flatnonzero(np.isin(pairs, survey.overlaps.pairs[survey.overlaps.matching >= 20]))
        names = [(context.names[a], context.names[b]) for a, b in map(unpack, pairs[close].tolist())]
        wording = open_pairs(replace(context, kinds={PROSE: context.kinds[PROSE]}), texts, names)
        for at, pair in zip(close, wording, strict=True):
            passages[at] = prose_odds(survey, pair, *unpack(int(pairs[at])))
        at = (choices + same > 0) | np.isin(pairs, survey.overlaps.pairs) | (kinds != others)
        columns = pairs, kinds, np.full(len(pairs), len(rows)), choices, same, *passages.T
        return cls(survey.overlaps, len(rows) * (others == OTHER), *(column[at] for column in columns))

    @classmethod
    def joined(cls, samples):
        def column(parts, name):
            values = [getattr(part, name) for part in parts]
            return np.concatenate(list(map(np.add, values, pack(firsts, firsts))) if name == "pairs" else values)

        firsts = np.cumsum([0, *(sample.size[0] for sample in samples[:-1])])
        overlaps = Overlaps(*(column([each.overlaps for each in samples], field.name) for field in fields(Overlaps)))
        students = sum(sample.students for sample in samples)
        return cls(overlaps, students, *(column(samples, field.name) for field in fields(cls)[2:]))

    def beyond_bar(self, constants):
        """Each pair's evidence less the bar, put together as in `Judgement`."""
        if "pairs_per_chance" in constants:
            return self.choices - bar(self.size, **constants)
        fit, height = written.Fit(**constants), bar(self.size)
        answers = self.choices + written.evidence(self.overlaps, self.pairs, self.same, self.size, fit)
        return np.maximum(answers, self.brief * height) + (self.essays - 1) * height


def plant_ring(test, rng, disguiser):
    rows, count = [list(row) for row in test["rows"]], len(test["questions"])
    source, *copiers = rng.sample(range(len(rows)), rng.choice([3, 4]))
    for question in rng.sample(range(count), (count + 1) // 2):
        for copier in copiers:
            rows[copier][question] = disguiser.spin(rows[source][question], 0.1)
    return rows, {frozenset((source, copier)): "ring" for copier in copiers}


def plant_splices(test, rng, disguiser):
    rows, count = [list(row) for row in test["rows"]], len(test["questions"])
    source, copier = rng.sample(range(len(rows)), 2)
    for question in rng.sample(range(count), (count + 1) // 2):
        words = rows[source][question].split()
        rows[copier][question] += " " + " ".join(words[: max(5, len(words) // 2)])
    return rows, {frozenset((source, copier)): "spliced"}


def plant_recitals(test, rng, disguiser):
    rows, together = [list(row) for row in test["rows"]], Counter()
    for question in range(len(test["questions"])):
        reciters = rng.sample(range(len(rows)), rng.randint(3, 5))
        for reciter in reciters:
            rows[reciter][question] = disguiser.spin(test["rows"][reciters[0]][question], 0.1)
        together.update(map(frozenset, combinations(reciters, 2)))
    return rows, {pair: "recited" for pair, times in together.items() if times > 1}


def samples_of(test, synonyms, seeds):
    for seed in seeds:
        rng = random.Random(f"{seed} {test['questions'][0]} {test['rows'][0]}")
        disguiser = Disguiser(rng, "", synonyms)
        yield Sample.of(test["questions"], *plant(test, rng, disguiser), OTHER)
        if test["set"] == "written" and seed % EVERY == 0:
            for planter in (plant_ring, plant_splices, plant_recitals):
                yield Sample.of(test["questions"], *planter(test, rng, disguiser), IGNORED)


def fit(name, samples):
    """The constants for a set of tests, to two figures."""
    sample, bounds = Sample.joined(samples), np.log(list(RANGES[name].values()))
    costs = (sample.kinds == OTHER) * PRICES[name] * 1000 / sample.students
    for kind in GAINS.keys() & set(sample.kinds):
        costs[sample.kinds == kind] = -GAINS[kind] / np.count_nonzero(sample.kinds == kind)

    def cost(logs):
        return costs @ expit(STEEPNESS[name] * sample.beyond_bar(dict(zip(RANGES[name], np.exp(logs), strict=True))))

    best = minimize(cost, bounds.mean(axis=1), bounds=bounds, options={"eps": 1e-3, "ftol": 1e-5})
    return {constant: float(f"{value:.2g}") for constant, value in zip(RANGES[name], np.exp(best.x), strict=True)}


def figures(scored):
    """From samples, each with the constants that score it."""
    flags = np.concatenate([sample.beyond_bar(constants) >= 0 for sample, constants in scored])
    kinds = np.concatenate([sample.kinds for sample, _ in scored])
    found = [f"{kind} {flags[kinds == kind].mean():.3f}" for kind in GAINS if kind in kinds]
    others = 1000 * flags[kinds == OTHER].sum() / sum(sample.students for sample, _ in scored)
    return "  ".join([*found, f"others/1000 {others:.1f}"])


def report(name, tests):
    """`tests` has the samples of each."""
    scored = []
    for number, unseen in enumerate(tests, 1):
        constants = fit(name, [sample for test in tests if test is not unseen for sample in test])
        scored.append((Sample.joined(unseen), constants))
        print(f"{name} test {number} left out: {figures(scored[-1:])}", flush=True)
    print(f"{name}, each left out in turn: {figures(scored)}")
    constants = fit(name, [sample for test in tests for sample in test])
    print(f"{name}, fitted on all: {figures([(sample, constants) for sample, _ in scored])}  {constants}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="QUIZZES")
    parser.add_argument("--seeds", type=int, nargs=2, default=[1, 100], metavar=("FIRST", "LAST"))
    options = parser.parse_args()
    (tests, synonyms), sets = load(options.data), defaultdict(list)
    for test in tests:
        sets[test["set"]].append(list(samples_of(test, synonyms, range(options.seeds[0], options.seeds[1] + 1))))
    for name, samples in sets.items():
        report(name, samples)


if __name__ == "__main__":
    main()
