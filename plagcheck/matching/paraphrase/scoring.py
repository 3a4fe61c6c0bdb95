"""Set a pair's likeness against what is usual in this class. docs/paraphrase.md tells the formula in words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log
from statistics import fmean, median

import numpy as np

from plagcheck.matching.paraphrase.calibration import Calibration
from plagcheck.matching.paraphrase.measures import likeness, likenesses, shared_wording
from plagcheck.matching.paraphrase.parts import Part
from plagcheck.matching.paraphrase.shortlist import SHORTLIST, Allowed
from plagcheck.matching.paraphrase.space import Space

MORE_CHANCES = 0.03  # raises the bar for long texts and for many sources, which give more chances of a coincidence
# Class sizes, and what is added to the bar. A few rivals cannot show that everybody retells one reading. In a class of
# two, the damping is fitted to the pair itself and has already lowered its likeness.
SMALL_CLASS = (2, 4, 8, 20), (0, 0.035, 0.035, 0)
RIVALS = 3  # the next closest, whose average is a part's usual likeness
RING_LEAD = 0.15  # rivals this far above the rest are a ring of rewordings, and hide each other no further
WORDING_WEIGHT = 1.5  # the model finds the same words alike, and honest essays often use the same words
USUAL_WORDING = 0.08  # of two essays on one prompt
COPIED_WORDING = 0.5  # from here on it is a plain copy, which is for the wording check to report


class Neighbours:
    """Each part's likeness to its nearest, and what that says of a pair."""

    def __init__(
        self,
        space: Space,
        pairs: Iterable[tuple[Part, Part]],
        class_size: int,
        allowed: Allowed,
        copied: Sequence[tuple[int, int]],
        fit: Calibration,
    ) -> None:
        self._space, self._class_size, self._allowed, self._fit = space, class_size, allowed, fit
        self._copied = {frozenset(pair) for pair in copied}
        self._copiers = {text for pair in copied for text in pair}
        near: dict[Part, dict[Part, float]] = defaultdict(dict)
        distinct: dict[frozenset[Part], tuple[Part, Part]] = {}
        for pair in pairs:
            distinct.setdefault(frozenset(pair), pair)
        found = likenesses(space, distinct.values())
        for a, b in distinct.values():
            near[a][b] = near[b][a] = found[a, b]
        self._near = {part: dict(sorted(row.items(), key=lambda item: -item[1])) for part, row in near.items()}
        self._parts = Counter(part.owner for part in near)
        self._students = sum(owner < class_size for owner in self._parts)
        self._share_of_sources = sum(part.owner >= class_size for part in near) / max(1, len(near))
        rows = (list(row.values()) for part, row in self._near.items() if part.owner not in self._copiers)
        self._class_usual = median([row[1] for row in rows if len(row) >= SHORTLIST] or [fit.least_usual])

    def candidates(self, least: float) -> Iterator[tuple[Part, Part]]:
        """The pairs that score at least this, handouts apart, the earlier text first. Cheap bounds are tried first."""
        least_usual = self._fit.least_usual
        for a, row in self._near.items():
            for b, alike in row.items():
                if (
                    a.owner < b.owner
                    and _score((most := alike + WORDING_WEIGHT * USUAL_WORDING) - least_usual, self._fit.bar) >= least
                    and self._score_of(most, a, b) >= least
                    and not _plain_copy(a, b)
                    and self.score(a, b) >= least
                ):
                    yield a, b

    def likeness(self, a: Part, b: Part) -> float:
        return self._near[a][b]

    def score(
        self, a: Part, b: Part, explained: float = 0, shift: float = 0, rest: tuple[Part, Part] | None = None
    ) -> float:
        """`a` is of the class. `explained` is the likeness that a handout accounts for.

        `shift` is added to the lead. With `rest`, only those sentences of the two count.
        """
        alike = _less_wording(likeness(self._space, *rest) if rest else self._near[a][b], *(rest or (a, b)))
        return self._score_of(alike + shift, a, b, explained)

    def _score_of(self, alike: float, a: Part, b: Part, explained: float = 0) -> float:
        bar = self._fit.bar + MORE_CHANCES * log(self._parts[a.owner] * self._parts[b.owner]) / 2
        if b.owner >= self._class_size:
            usual = self._usual(a, b)
            if sum(b in self._near[rival] for rival in self.rivals(a, b)[:RIVALS]) > 1:
                usual = min(usual, self._fit.most_usual_to_source)  # the next closest are near this source too
            bar += MORE_CHANCES * self._share_of_sources
        else:
            usual = (self._usual(a, b) + self._usual(b, a)) / 2
            bar += float(np.interp(self._students, *SMALL_CLASS))
        return _score(alike - max(usual, explained), bar)

    def rivals(self, part: Part, other: Part) -> list[Part]:
        """The next closest to `part`, nearest first. A copy of either, or another draft of `other`, is no rival."""
        rivals = [rival for rival in list(self._near[part])[: 2 * SHORTLIST] if rival is not other]
        owners = np.array([rival.owner for rival in rivals], np.int64)
        both_sources = np.minimum(owners, other.owner) >= self._class_size
        apart = both_sources | (owners == other.owner) | self._allowed(np.full(len(owners), other.owner), owners)
        return [
            rival
            for rival, by_another in zip(rivals, apart, strict=True)
            if by_another and not self._copies(rival, part) and not self._copies(rival, other)
        ]

    def _copies(self, a: Part, b: Part) -> bool:
        if a.owner not in self._copiers or b.owner not in self._copiers:
            return False
        # A large group of copies is flagged through each member's nearest few, so not all of its pairs are listed.
        return frozenset((a.owner, b.owner)) in self._copied or _plain_copy(a, b)

    def _usual(self, part: Part, other: Part) -> float:
        values = [self._near[part][rival] for rival in self.rivals(part, other)]
        values = [
            max(value, self._fit.least_usual) for value in [*values, *[self._class_usual] * (RIVALS - len(values))]
        ]
        usual = fmean(values[:RIVALS])
        return min(usual, values[SHORTLIST - 2] + RING_LEAD) if len(values) >= SHORTLIST - 1 else usual


def _less_wording(alike: float, a: Part, b: Part) -> float:
    return alike - WORDING_WEIGHT * (shared_wording(a.word_pairs, b.word_pairs) - USUAL_WORDING)


def _plain_copy(a: Part, b: Part) -> bool:
    return shared_wording(a.word_pairs, b.word_pairs) >= COPIED_WORDING


def _score(lead: float, bar: float) -> float:
    return float(1 - 0.5 ** ((max(lead, 0) / bar) ** 2))
