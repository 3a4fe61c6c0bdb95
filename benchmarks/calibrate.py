"""Fit a kind's calibration again, and score it on prompts that were left out of the fit in turn.

python -m benchmarks.calibrate CLASSES [--kind NAME] [--fields NAME ...] [--seeds N ...] [--prompts NAME ...]

The search is coordinate ascent from today's constants, for the most copies found within a budget of false pairs.
It prints the constants that it would change, and writes nothing.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields, replace
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from benchmarks.peers.classes import PLANTED, Class, build_classes
from benchmarks.peers.detection import at_defaults, figures
from benchmarks.peers.detectors import Scores
from plagcheck import compare
from plagcheck.kinds import Calibration
from plagcheck.matching.kinds import KINDS

BUILDERS = {"prose": build_classes}  # for each kind, classes with copies planted in them
STEPS = (0.75, 1.33)  # what a constant is multiplied by, to try its neighbours
LEAST_GAIN = 0.003  # in the share of copies found; less is one or two pairs, and so noise
SEARCHED = [field.name for field in fields(Calibration) if field.name != "half_points"]  # that one follows the budget


class Trials:
    """Compares classes under a calibration, once for each: the folds share most of their work."""

    def __init__(self, kind: str) -> None:
        self.kind = KINDS[kind]
        self._known: dict[tuple[Calibration, int], Scores] = {}

    def scores(self, fit: Calibration, classes: Sequence[Class]) -> list[Scores]:
        kind = replace(self.kind, calibration=fit)
        with patch.dict(KINDS, {kind.name: kind}):
            for built in classes:
                if (fit, id(built)) not in self._known:
                    pairs = compare(built.texts, templates=built.templates, paraphrase=False).pairs
                    self._known[fit, id(built)] = {
                        frozenset((pair.a, pair.b)): (pair.score, pair.flagged) for pair in pairs if pair.score > 0.1
                    }
        return [self._known[fit, id(built)] for built in classes]


def within_budget(classes: list[Class], scores: list[Scores], budget: float) -> tuple[float, float]:
    """The share of copies found above the lowest score that keeps to the budget, and that score."""
    false = [
        score for c, s in zip(classes, scores, strict=True) for pair, (score, _) in s.items() if pair not in c.copies
    ]
    allowed = int(budget * sum(len(c.texts) for c in classes) / 1000)
    cut = sorted(false, reverse=True)[allowed] if len(false) > allowed else 0.5
    found = figures(classes, [{pair for pair, (score, _) in s.items() if score > cut} for s in scores])
    return fmean(found[disguise] for disguise in PLANTED), cut


def neighbours(fit: Calibration, name: str) -> Iterator[Calibration]:
    value = getattr(fit, name)
    whole = Calibration.__annotations__[name] is int
    for step in STEPS:
        if isinstance(value, tuple):
            yield replace(fit, **{name: tuple(round(part * step, 3) for part in value)})
        else:
            yield replace(fit, **{name: round(value * step) if whole else round(value * step, 3)})


def refit(trials: Trials, classes: list[Class], names: Sequence[str], budget: float) -> Calibration:
    def found(fit: Calibration) -> float:
        return within_budget(classes, trials.scores(fit, classes), budget)[0]

    best, before = trials.kind.calibration, None
    while best != before:
        before = best
        for name in names:
            rival = max(neighbours(best, name), key=found)
            if found(rival) >= found(best) + LEAST_GAIN:
                best = rival
    # A score is points / (points + half_points), so this brings the cut to just under the 0.5 that flags a pair.
    cut = within_budget(classes, trials.scores(best, classes), budget)[1]
    return replace(best, half_points=round(best.half_points * cut / (1 - cut) + 0.1, 1))


def changes(old: Calibration, new: Calibration) -> str:
    return ", ".join(f"{name}={value}" for name, value in asdict(new).items() if value != getattr(old, name)) or "none"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--kind", choices=BUILDERS, default="prose")
    parser.add_argument("--fields", nargs="*", choices=SEARCHED, default=SEARCHED, help="besides half_points")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1], help="the classes of all are pooled")
    parser.add_argument("--prompts", nargs="+", help="use only these")
    parser.add_argument("--budget", type=float, default=1, help="false pairs in 1,000 essays (default: 1)")
    args = parser.parse_args()

    given = [built for seed in args.seeds for built in BUILDERS[args.kind](args.data, seed)]
    given = [built for built in given if not args.prompts or built.prompt in args.prompts]
    prompts = sorted({built.prompt for built in given})
    if len(prompts) < 2:
        parser.error(f"leaving a prompt out takes two or more, and {len(prompts)} were found in {args.data}")
    # Teachers often do not upload the reading, so each class is fitted on both with and without it.
    withheld = [replace(built, templates=[]) if built.templates else built for built in given]
    classes, trials = given + withheld, Trials(args.kind)
    today = trials.kind.calibration
    print(f"{len(prompts)} prompts, {len(given)} classes, {sum(len(built.texts) for built in given)} essays")

    fits = {}
    for prompt in prompts:
        fits[prompt] = refit(trials, [built for built in classes if built.prompt != prompt], args.fields, args.budget)
        print(f"Without {prompt}: {changes(today, fits[prompt])}", flush=True)
    for label, tested in (("given", given), ("withheld", withheld)):
        held_out = at_defaults(tested, [trials.scores(fits[built.prompt], [built])[0] for built in tested])
        held_out["mean"] = fmean(held_out[disguise] for disguise in PLANTED)
        shown = (f"{key} {held_out[key]:.3f}" for key in [*PLANTED, "mean", "false/1000", "honest/1000"])
        print(f"Held out, readings {label}: {', '.join(shown)}")
    print(f"Fitted on every prompt: {changes(today, refit(trials, classes, args.fields, args.budget))}")


if __name__ == "__main__":
    main()
