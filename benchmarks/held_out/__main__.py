"""Fit the constants that keep honest students unflagged, and score them on what was left out of the fit.

    python -m benchmarks.held_out DATA [--fit-seeds N] [--seeds N] [--wording]

DATA is as for `benchmarks.origins`. Each chatbot and each tenth of the prompts is left out in turn, and its classes are
compared under the constants that the rest gave. Those that all the data gives are printed too. Nothing is written.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from benchmarks.held_out.grid import calibration
from benchmarks.held_out.replay import Replay
from benchmarks.held_out.search import Search
from benchmarks.held_out.trials import Trial, compared, figures, trials
from plagcheck.kinds import Calibration
from plagcheck.matching.kinds import KINDS
from plagcheck.text.prose import PROSE

PROMPT_FOLDS = 10
FIRST_FIT_SEED = 100  # the classes that are fitted on are dealt apart from those that are scored


def folds(among: list[Trial]) -> list[list[str]]:
    """What is left out in turn: each chatbot, and then each share of the prompts."""
    models = sorted({trial.model for trial in among if trial.model})
    prompts = sorted({trial.built.prompt for trial in among})
    shares = min(PROMPT_FOLDS, len(prompts))
    return [[model] for model in models] + [prompts[first::shares] for first in range(shares)]


def score(trial: Trial, fit: Calibration, paraphrase: bool) -> Counter[tuple[str, str]]:
    with patch.dict(KINDS, {PROSE.name: replace(PROSE, calibration=fit)}):
        report = compared(trial.built.texts, trial.built.templates, paraphrase=paraphrase)
        flagged = [frozenset((pair.a, pair.b)) for pair in report.pairs if pair.flagged]
    counts = trial.totals()
    counts.update(label for pair in flagged for label in trial.pair_labels(pair))
    counts.update(f"{label} grouped" for group in report.alike for name in group for label in trial.text_labels(name))
    return Counter({(trial.suite, label): count for label, count in counts.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fit-seeds", type=int, default=6, help="how often the classes are dealt for the fit")
    parser.add_argument("--seeds", type=int, default=10, help="how often they are dealt to be scored")
    parser.add_argument("--wording", action="store_true", help="score without the paraphrase stage, which is slow")
    args = parser.parse_args()

    fitted_on = list(trials(args.data, range(FIRST_FIT_SEED, FIRST_FIT_SEED + args.fit_seeds)))
    search, fits = Search(Replay(fitted_on)), {}
    print(f"On everything: {search.fit()}", flush=True)
    for names in folds(fitted_on):
        fits |= dict.fromkeys(names, search.fit(without=names))
        print(f"Without {', '.join(names)}: {fits[names[0]]}", flush=True)

    counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for trial in trials(args.data, range(1, args.seeds + 1)):
        counts["Each prompt left out"] += score(trial, calibration(fits[trial.built.prompt]), not args.wording)
        if trial.model:
            scored = score(trial, calibration(fits[trial.model]), not args.wording)
            counts["Each chatbot left out"] += scored
            counts[f"{trial.model} left out"] += scored
    for title, each in sorted(counts.items()):
        print(f"\n{title}", *(f"  {name:28}{value:8.3f}" for name, value in figures(each).items()), sep="\n")


if __name__ == "__main__":
    main()
