"""Set a pair's likeness against what is usual in this class. docs/paraphrase.md tells the formula in words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress
from statistics import median

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.pairing import pack, unpack
from plagcheck.matching.paraphrase.calibration import Calibration
from plagcheck.matching.paraphrase.measures import likeness, likenesses, shared_wording
from plagcheck.matching.paraphrase.parts import Part, Parts
from plagcheck.matching.paraphrase.shortlist import SHORTLIST, Allowed
from plagcheck.matching.paraphrase.space import Space

MORE_CHANCES = 0.03  # raises the bar for long texts and for many sources, which give more chances of a coincidence
# Class sizes, and what is added to the bar. A few rivals cannot show that everybody retells one reading. In a class of
# two, the damping is fitted to the pair itself and has already lowered its likeness.
SMALL_CLASS = (2, 4, 8, 20), (0, 0.035, 0.035, 0)
NEAREST = 2 * SHORTLIST  # among which rivals are looked for
RIVALS = 3  # the next closest, whose average is a part's usual likeness
RING_LEAD = 0.15  # rivals this far above the rest are a ring of rewordings, and hide each other no further
WORDING_WEIGHT = 1.5  # the model finds the same words alike, and honest essays often use the same words
USUAL_WORDING = 0.08  # of two essays on one prompt
COPIED_WORDING = 0.5  # from here on it is a plain copy, which is for the wording check to report


class Neighbours:
    """Each part's likeness to its nearest, and what that says of a pair.

    The parts are numbered, and the private methods take arrays of those numbers.
    """

    def __init__(
        self,
        space: Space,
        pairs: Iterable[Parts],
        class_size: int,
        allowed: Allowed,
        copied: Sequence[tuple[int, int]],
        fit: Calibration,
    ) -> None:
        self._space, self._class_size, self._allowed, self._fit = space, class_size, allowed, fit
        self._copied = {frozenset(pair) for pair in copied}
        found = likenesses(space, dict.fromkeys((a, b) if a.owner < b.owner else (b, a) for a, b in pairs))
        self._pairs = {pair: number for number, pair in enumerate(found)}
        self._likeness = np.array(list(found.values()))
        self._parts = list(dict.fromkeys(chain(*found)))
        self._numbers = {part: number for number, part in enumerate(self._parts)}
        self._owners = np.array([part.owner for part in self._parts], int)
        self._copier = np.isin(self._owners, copied)
        a, b = np.array([self._numbers[part] for part in chain(*found)], int).reshape(-1, 2).T
        self._nearest, self._nearness = _nearest(len(self._parts), a, b, self._likeness)
        usual = self._nearness[(self._nearest[:, SHORTLIST - 1] >= 0) & ~self._copier, 1]
        self._class_usual = median(usual.tolist() or [fit.least_usual])
        self._usual, self._bar = self._usual_for(a, b), self._bar_for(a, b)

    def candidates(self, least: float) -> Iterator[Parts]:
        """The pairs that score at least this, handouts apart, the earlier text first. A cheap bound is tried first."""
        most = _score(self._likeness + WORDING_WEIGHT * USUAL_WORDING - self._usual, self._bar)
        pairs = compress(self._pairs, most >= least)
        return (pair for pair in pairs if self.score(*pair) >= least and not _plain_copy(*pair))

    def likeness(self, a: Part, b: Part) -> float:
        return float(self._likeness[self._pairs[a, b]])

    def score(self, a: Part, b: Part, explained: float = 0, shift: float = 0, rest: Parts | None = None) -> float:
        """`a` is of the earlier text. `explained` is the likeness that a handout accounts for.

        `shift` is added to the lead. With `rest`, only those sentences of the two count.
        """
        alike = _less_wording(likeness(self._space, *rest) if rest else self.likeness(a, b), *(rest or (a, b)))
        pair = self._pairs[a, b]
        return float(_score(alike + shift - max(self._usual[pair], explained), self._bar[pair]))

    def is_flagged(self, a: Part, b: Part) -> bool:
        """For its wording."""
        return frozenset((a.owner, b.owner)) in self._copied

    def rivals(self, part: Part, other: Part) -> list[Part]:
        """The next closest to `part`, nearest first. A copy of either, or another draft of `other`, is no rival."""
        rivals, _ = self._rivals(np.array([self._numbers[part]]), np.array([self._numbers[other]]))
        return [self._parts[rival] for rival in rivals[rivals >= 0]]

    def _bar_for(self, a: Array, b: Array) -> Array:
        parts, in_class = np.bincount(self._owners)[self._owners], self._owners < self._class_size
        for_classmate = np.interp(len(set(self._owners[in_class])), *SMALL_CLASS)
        for_source = MORE_CHANCES * (~in_class).sum() / max(1, len(parts))
        for_length = MORE_CHANCES * np.log(parts[a] * parts[b]) / 2
        return self._fit.bar + for_length + np.where(in_class[b], for_classmate, for_source)

    def _usual_for(self, a: Array, b: Array) -> Array:
        """With a source, only the student's rivals count."""
        rivals, nearness = self._rivals(a, b)
        own, is_source = self._usual_of(nearness), self._owners[b] >= self._class_size
        near_too = np.isin(pack(rivals[is_source, :RIVALS], b[is_source, None]), pack(a, b)).sum(axis=1) > 1
        own[is_source] = np.minimum(own[is_source], np.where(near_too, self._fit.most_usual_to_source, np.inf))
        return np.where(is_source, own, (own + self._usual_of(self._rivals(b, a)[1])) / 2)

    def _usual_of(self, nearness: Array) -> Array:
        usual = np.nan_to_num(nearness[:, :RIVALS], nan=self._class_usual).clip(min=self._fit.least_usual).mean(axis=1)
        return np.fmin(usual, nearness[:, SHORTLIST - 2].clip(min=self._fit.least_usual) + RING_LEAD)

    def _rivals(self, part: Array, other: Array) -> tuple[Array, Array]:
        """A row for each part and other: the part's rivals and their likenesses, as `_nearest` has them."""
        nearest = self._nearest[part]
        is_rival = (nearest >= 0) & (nearest != other[:, None])
        link, _ = is_rival.nonzero()
        rival, part_of, other_of = nearest[is_rival], part[link], other[link]
        one, two = self._owners[rival], self._owners[other_of]
        by_another = (np.minimum(one, two) >= self._class_size) | (one == two) | self._allowed(two, one)
        is_rival[is_rival.copy()] = by_another & ~self._copies(rival, part_of) & ~self._copies(rival, other_of)
        order = np.argsort(~is_rival, kind="stable")
        return (
            np.take_along_axis(np.where(is_rival, nearest, -1), order, axis=1),
            np.take_along_axis(np.where(is_rival, self._nearness[part], np.nan), order, axis=1),
        )

    def _copies(self, a: Array, b: Array) -> Array:
        copies = self._copier[a] & self._copier[b]
        distinct, which = np.unique(pack(a[copies], b[copies]), return_inverse=True)
        pairs = ((self._parts[one], self._parts[two]) for one, two in map(unpack, distinct.tolist()))
        # A large group of copies is flagged through each member's nearest few, so not all of its pairs are listed.
        found = [self.is_flagged(one, two) or _plain_copy(one, two) for one, two in pairs]
        copies[copies.copy()] = np.array(found, bool)[which]
        return copies


def _nearest(parts: int, a: Array, b: Array, likeness: Array) -> tuple[Array, Array]:
    """A row for each part: its nearest, from the first, and their likenesses. Past the last come -1 and NaN."""
    own, other, values = np.append(a, b), np.append(b, a), np.tile(likeness, 2)
    order = np.lexsort((-values, own))
    place = np.arange(len(own)) - np.searchsorted(own[order], own[order])
    order, place = order[place < NEAREST], place[place < NEAREST]
    nearest, nearness = np.full((parts, NEAREST), -1), np.full((parts, NEAREST), np.nan)
    nearest[own[order], place], nearness[own[order], place] = other[order], values[order]
    return nearest, nearness


def _less_wording(alike: float, a: Part, b: Part) -> float:
    return alike - WORDING_WEIGHT * (shared_wording(a.word_pairs, b.word_pairs) - USUAL_WORDING)


def _plain_copy(a: Part, b: Part) -> bool:
    return shared_wording(a.word_pairs, b.word_pairs) >= COPIED_WORDING


def _score(lead: Array | float, bar: Array) -> Array:
    return 1 - 0.5 ** ((np.maximum(lead, 0) / bar) ** 2)
