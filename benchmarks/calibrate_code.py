"""Fit the score of code, and measure it on classes that were left out of the fit.

    python -m benchmarks.calibrate_code FILE [--seed N]

FILE is as for benchmarks.peers.programs. Each fold leaves out every fourth exercise, with all the classes made from it.
The fit is a logistic regression, whose constant is then set so that homework has FLAGS flagged pairs for each student.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.peers.programs import SETS, average_precision, load
from plagcheck.matching.listing import listing_order
from plagcheck.matching.methods import Comparison
from plagcheck.matching.pairing import Pairing, pack
from plagcheck.matching.programs.method import LISTED_FROM
from plagcheck.matching.programs.programs import Programs
from plagcheck.matching.programs.scoring import score_of
from plagcheck.matching.settings import Settings
from plagcheck.reading.source import programming_language
from plagcheck.sections import CODE, Content, Section

FOLDS = 4
FLAGS = 0.36
# How much each set's copies count in all, and its other pairs. Short exercises are where false flags come most easily.
WEIGHTS = {"homework": (1, 3), "disguised": (0.2, 0.6), "contest": (0.5, 1), "beginners": (0.3, 4)}


@dataclass(frozen=True)
class Class:
    built: dict
    pairs: np.ndarray  # those that a check scores
    figures: np.ndarray
    enough: np.ndarray
    labels: np.ndarray  # 1 for a copy, 0 for any other pair, and -1 where that is not known

    @classmethod
    def of(cls, built):
        language = programming_language("file" + built["suffix"])
        contents = {
            name: Content(code, (Section(0, len(code), CODE, language=language),))
            for name, code in built["files"].items()
        }
        programs = Programs.of(Comparison(contents, len(contents), [], {}, Settings()))
        pairs = programs.candidates(Pairing.of(programs.names, len(contents), programs.compared, {}))
        numbers = {name: number for number, name in enumerate(contents)}
        labels = np.full(len(pairs), -1 if built["independent"] else 0)
        for label, key in enumerate(("independent", "copies")):
            known = np.array([(numbers[a], numbers[b]) for a, b in built[key] or ()], int).reshape(-1, 2)
            labels[np.isin(pairs, pack(*known.T))] = label
        vectors, cosines = programs.vectors, programs.vectors.cosines(pairs)
        figures = vectors.figures(pairs, cosines, programs.typical)
        return cls(built, pairs, figures, vectors.enough(pairs, cosines), labels)

    @property
    def exercise(self):
        return self.built["name"].rpartition("-")[0] if self.built["set"] == "beginners" else self.built["name"]


def fit(classes):
    figures, labels = np.vstack([c.figures for c in classes]), np.concatenate([c.labels for c in classes])
    sets = np.concatenate([[c.built["set"]] * len(c.labels) for c in classes])
    weights = np.zeros(len(labels))
    for name, (copies, others) in WEIGHTS.items():
        for label, weight in (1, copies), (0, others):
            these = (sets == name) & (labels == label)
            weights[these] = weight / these.sum()
    known = labels >= 0
    model = LogisticRegression(C=1e4, solver="newton-cholesky")
    slopes = model.fit(figures[known, :-1], labels[known], sample_weight=weights[known]).coef_[0]
    students = sum(len(c.built["files"]) for c in classes if c.built["set"] == "homework")
    return np.append(slopes, -np.sort(figures[sets == "homework", :-1] @ slopes)[-round(FLAGS * students)])


def measure(scored):
    """As benchmarks.peers.programs does, from each class and its pairs' scores."""
    precisions, found, false, flags = [], 0, 0, 0
    for each, scores in scored:
        flagged = scores >= 0.5
        listed = listing_order(each.pairs, scores, scores, flagged, LISTED_FROM)
        ranked = [(scores[at], each.labels[at] == 1) for at in listed if each.labels[at] >= 0]
        precisions.append(average_precision(ranked, len(each.built["copies"])))
        found += flagged[each.labels == 1].sum()
        false += flagged[each.labels == 0].sum()
        flags += flagged.sum()

    def total(key):
        return sum(len(each.built[key] or ()) for each, _ in scored) or float("nan")

    return {
        "precision": mean(precisions),
        "found": found / total("copies"),
        "false": false / total("independent"),
        "per 100": 100 * flags / total("files"),
    }


def left_out(classes):
    """Each class with its scores by a fit that never saw its exercise."""
    exercises = sorted({each.exercise for each in classes})
    for fold in range(FOLDS):
        unseen = exercises[fold::FOLDS]
        coefficients = fit([each for each in classes if each.exercise not in unseen])
        yield from ((c, score_of(c.figures @ coefficients, c.enough)) for c in classes if c.exercise in unseen)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="for the planted copies")
    options = parser.parse_args()
    classes = [Class.of(built) for built in load(options.data, options.seed)]
    scored = list(left_out(classes))
    for name in SETS:
        row = measure([entry for entry in scored if entry[0].built["set"] == name])
        print(f"{name:10}" + "".join(f"  {key} {value:7.3f}" for key, value in row.items()))
    print("COEFFICIENTS, fitted on all:", fit(classes).round(2).tolist())


if __name__ == "__main__":
    main()
