"""Pictures that only a few students have, even if resized or saved again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np
import scipy

from plagcheck.answers.pairs import PACKING
from plagcheck.arrays import Array, batches
from plagcheck.reading.previews import SIDE, fingerprint
from plagcheck.sections import Mark, Role

BLUR = 0.7  # cells of the fingerprint; it hides how a picture was resized
SAME = 12  # shades of 255 by which two copies may differ at any one place
# Graphs of one experiment all look alike. Two count as one only if no other is within so many times their distance.
CLEARANCE = 4
LEAST_DETAIL = 12  # shades; a wash or a plain background has no edge that steep
MOST_HOLDERS = 5  # more, and it is a stock image
NEAREST = 12  # pictures that each is closely compared with
COARSE = 4  # cells that are averaged each way to find those


@dataclass(frozen=True)
class Figures:
    """For each picture that two texts share. In order of `pairs`."""

    pairs: Array
    holders: Array
    places: Array  # columns of its place among the pictures of the lower text, and of the higher

    @classmethod
    def of(cls, marks: Sequence[Sequence[Mark]], class_size: int, most: int) -> Self:
        """`marks` has each text's, with sources and templates last. What over `most` texts have is a stock image."""
        places: dict[bytes, dict[int, int]] = defaultdict(dict)
        for text, own in enumerate(marks):
            for place, mark in enumerate(pictures_in(own)):
                places[fingerprint(mark.label)].setdefault(text, place)
        owners, rows = list(places.values()), set()
        for copies in _copies(np.frombuffer(b"".join(places), np.uint8).reshape(-1, SIDE, SIDE)):
            holders = {text: place for copy in copies for text, place in owners[copy].items()}
            if 2 <= len(holders) <= min(most, MOST_HOLDERS) and max(holders) < class_size:
                two = combinations(sorted(holders), 2)
                rows |= {(a * PACKING + b, len(holders), holders[a], holders[b]) for a, b in two}
        table = np.array(sorted(rows), np.int64).reshape(-1, 4)
        return cls(table[:, 0], table[:, 1], table[:, 2:])


def pictures_in(marks: Sequence[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.role == Role.PICTURE]


def _copies(prints: Array) -> Iterator[list[int]]:
    """For each distinct picture that has any detail, itself and the others that are copies of it."""
    if not len(prints):
        return
    prints = scipy.ndimage.gaussian_filter(prints, (0, BLUR, BLUR))
    for number, near in enumerate(_nearest(prints)):
        own = prints[number].astype(np.int16)
        if max(np.abs(np.diff(own, axis=axis)).max() for axis in (0, 1)) >= LEAST_DETAIL:
            distances = np.abs(prints[near] - own).max(axis=(1, 2)) * (255 / np.ptp(own))
            same = distances <= SAME
            if CLEARANCE * distances[same].max(initial=0) <= distances[~same].min(initial=np.inf):
                yield sorted({number, *near[same].tolist()})
            elif same.sum() <= 2:  # its exact copies still count, unless it is one of many forms of a stock image
                yield [number]


def _nearest(prints: Array) -> Iterator[Array]:
    cells = SIDE // COARSE
    coarse = (
        prints.reshape(-1, cells, COARSE, cells, COARSE).mean(axis=(2, 4), dtype=np.float32).reshape(len(prints), -1)
    )
    coarse -= coarse.mean(axis=0)
    lengths, count = (coarse**2).sum(axis=1), min(NEAREST, len(prints))
    for part in batches(np.full(len(prints), len(prints)), 2_000_000):
        yield from np.argpartition(lengths - 2 * coarse[part] @ coarse.T, count - 1, axis=1)[:, :count]
