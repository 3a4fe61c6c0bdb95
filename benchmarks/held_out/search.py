"""Find the constants that leave the most room under every limit."""

import random
from collections import Counter
from collections.abc import Callable, Collection

import numpy as np

from benchmarks.held_out.grid import GRID, Setting, calibration
from benchmarks.held_out.replay import Replay
from benchmarks.held_out.trials import figures
from plagcheck.arrays import Array

STARTS = 5  # descents from random settings: one may end where no group forms, and no single change makes one
RETRIES, REDRAWN = 5, 6  # further descents from the best so far, with so many of its constants drawn anew
CAUTION = 2  # a false flag counts this many times: it does harm, and comes more often on other data
# The most that is allowed of false pairs in 1,000 essays, and of real essays in an alike group.
MOST = {
    "chatbots: false": 100,
    "chatbots, no task: false": 100,
    "chatbots, small: false": 100,
    "learners: false": 1.5,
    "given: false": 2,
    "given: honest false": 4,
    "withheld: false": 2,
    "withheld: honest false": 4,
    "sources: false": 2,
    "chatbots: alike real": 0.01,
    "learners: alike real": 0.01,
    "withheld: alike real": 0.01,
}
LEAST = {
    "chatbots: found": 0.9,
    "chatbots, no task: found": 0.9,
    "chatbots, small: found": 0.9,
    "chatbots: alike": 0.7,  # the goal is 0.6, and this leaves room
    "given: lowest found": 0.97,
    "withheld: mean found": 0.97,
    "sources: found": 0.97,
    "learners, a short copy: found": 0.95,
}


def loss(found: dict[str, float]) -> float:
    """The sum of the squares of how much each figure uses of what it is allowed."""
    used = [CAUTION * found[name] / most for name, most in MOST.items() if name in found]
    used += [(1 - found[name]) / (1 - least) for name, least in LEAST.items() if name in found]
    return sum(share**2 for share in used)


class Search:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._known: dict[tuple[float, ...], Array] = {}  # the fits begin alike, and so share much of their work

    def fit(self, without: Collection[str] = ()) -> Setting:
        """Iterated local search from random settings, on every class but those of the named chatbots or prompts."""
        loss_of, rng = self.loss_without(without), random.Random(0)
        starts = [{name: rng.choice(values) for name, values in GRID.items()} for _ in range(STARTS)]
        best = min((_descend(start, loss_of) for start in starts), key=loss_of)
        for _ in range(RETRIES):
            start = best | {name: rng.choice(GRID[name]) for name in rng.sample(list(GRID), REDRAWN)}
            best = min(best, _descend(start, loss_of), key=loss_of)
        return best

    def loss_without(self, without: Collection[str]) -> Callable[[Setting], float]:
        labels = sorted({key[2:] for key in self.replay.keys})
        label_of = np.array([labels.index(key[2:]) for key in self.replay.keys])
        seen = np.array([model not in without and prompt not in without for model, prompt, *_ in self.replay.keys])

        def loss_of(setting: Setting) -> float:
            if (values := tuple(setting.values())) not in self._known:
                self._known[values] = self.replay.counts(calibration(setting)).astype(np.int32)
            counts = np.bincount(label_of, self._known[values] * seen).tolist()
            return loss(figures(Counter(dict(zip(labels, counts, strict=True)))))

        return loss_of


def _descend(setting: Setting, loss_of: Callable[[Setting], float]) -> Setting:
    """Give each constant in turn the best value of its whole range, until none moves. Of equals, take the middle."""
    before = np.inf
    while loss_of(setting) < before:
        before = loss_of(setting)
        for name, values in GRID.items():
            losses = [loss_of(setting | {name: value}) for value in values]
            best = [value for value, each in zip(values, losses, strict=True) if each == min(losses)]
            setting = setting | {name: best[len(best) // 2]}
    return setting
