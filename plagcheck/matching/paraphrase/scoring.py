"""Set a pair's likeness against what is usual in this class. docs/paraphrase.md tells the formula in words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from math import log
from statistics import fmean, median

import numpy as np

from plagcheck.matching.paraphrase.measures import likeness, shared_wording
from plagcheck.matching.paraphrase.parts import Part
from plagcheck.matching.paraphrase.shortlist import SHORTLIST, Allowed
from plagcheck.matching.paraphrase.space import Space

BAR = 0.18  # the lead that scores one half; lower finds more copies and flags more honest pairs
RIVALS = 3  # the next closest, whose average is a part's usual likeness
LEAST_USUAL = 0.63  # stands in for rivals that are missing or weaker, as in a class of two
RING = 0.15  # rivals this far above the rest are a ring of rewordings, and hide each other no further
MOST_USUAL_TO_SOURCE = 0.8  # more would let a source off because many reworded it
WORDING_WEIGHT = 1.5  # the model finds the same words alike, and honest essays often use the same words
USUAL_WORDING = 0.08  # of two essays on one prompt
SMALL_CLASS = 0.0  # added to the bar, fading as the class grows: few texts show little of what is usual
MORE_PARTS = 0.03  # added to the bar each time that a text's parts, and so its chances of a coincidence, grow e-fold


class Standings:
    """Each part's likeness to its nearest, and what that says of a pair."""

    def __init__(
        self,
        space: Space,
        pairs: Iterable[tuple[Part, Part]],
        class_size: int,
        allowed: Allowed,
        copied: Sequence[tuple[int, int]],
    ) -> None:
        self._class_size, self._allowed = class_size, allowed
        self._copied = {frozenset(pair) for pair in copied}
        self.near: dict[Part, dict[Part, float]] = defaultdict(dict)
        for a, b in pairs:
            if b not in self.near[a]:
                self.near[a][b] = self.near[b][a] = likeness(space, a, b)
        self._parts = Counter(part.owner for part in self.near)
        self._nearest = cache(lambda part: sorted(self.near[part], key=self.near[part].__getitem__, reverse=True))
        seconds = [self.near[part][self._nearest(part)[1]] for part in self.near if len(self.near[part]) >= SHORTLIST]
        self._class_usual = median(seconds or [LEAST_USUAL])

    def hopeful(self, least: float) -> list[tuple[Part, Part]]:
        """The pairs that score at least this, handouts apart. The first of each is in the earlier text."""
        best_case = WORDING_WEIGHT * USUAL_WORDING - LEAST_USUAL  # spares most pairs a closer look
        return [
            (a, b)
            for a, others in self.near.items()
            for b, alike in others.items()
            if a.owner < b.owner and score_of(alike + best_case) >= least and self.score(a, b) >= least
        ]

    def rivals(self, part: Part, other: Part) -> list[Part]:
        """The next closest to `part`, nearest first. A known copy of either, or another draft of `other`, is no rival."""
        rivals = [
            rival
            for rival in self._nearest(part)[: 4 * SHORTLIST]
            if rival is not other
            and (
                rival.owner == other.owner
                or not any(frozenset((rival.owner, own.owner)) in self._copied for own in (part, other))
            )
        ]
        owners = np.array([rival.owner for rival in rivals], np.int64)
        apart = self._allowed(np.full(len(owners), other.owner), owners)
        apart |= (owners == other.owner) | (np.minimum(owners, other.owner) >= self._class_size)
        return [rival for rival, kept in zip(rivals, apart, strict=True) if kept]

    def score(self, a: Part, b: Part, explained: float = 0) -> float:
        """`a` is of the class. `explained` is the likeness that a handout accounts for."""
        alike = self.near[a][b] - WORDING_WEIGHT * (shared_wording(a.word_pairs, b.word_pairs) - USUAL_WORDING)
        if b.owner >= self._class_size:
            usual = min(self._usual(a, b), MOST_USUAL_TO_SOURCE)
        else:
            usual = (self._usual(a, b) + self._usual(b, a)) / 2
        bar = (
            BAR
            + SMALL_CLASS / len(self.near) ** 0.5
            + MORE_PARTS * log(self._parts[a.owner] * self._parts[b.owner]) / 2
        )
        return score_of(alike - max(usual, explained), bar)

    def _usual(self, part: Part, other: Part) -> float:
        values = [max(self.near[part][rival], LEAST_USUAL) for rival in self.rivals(part, other)]
        usual = fmean([*values, *[max(self._class_usual, LEAST_USUAL)] * RIVALS][:RIVALS])
        return min(usual, values[SHORTLIST - 2] + RING) if len(values) >= SHORTLIST - 1 else usual


def score_of(lead: float, bar: float = BAR) -> float:
    return float(1 - 0.5 ** ((max(lead, 0) / bar) ** 2))
