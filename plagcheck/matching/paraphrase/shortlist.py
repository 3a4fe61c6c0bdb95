"""Choose the few parts that each part is closely compared with, so that cost grows with the class, not its square."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain

import numpy as np

from plagcheck.arrays import Array, batches, in_threads
from plagcheck.matching.paraphrase.parts import Part
from plagcheck.matching.paraphrase.space import Space, centred, damping, unit

Allowed = Callable[[Array, Array], Array]

BY_GIST, BY_COURSE = 36, 10  # classmates, and as many sources, that are nearest as a whole; see `_outlines`
SHORTLIST = 8  # of those, the nearest sentence by sentence
SAMPLE = 2000  # parts that show how whole parts vary
PRIOR = 100  # parts; see `damping`
CELLS = 250_000  # similarities that one thread holds at once, unless that leaves it under `FEWEST_ROWS`
FEWEST_ROWS = 32


def shortlist(parts: Sequence[Part], class_parts: int, space: Space, allowed: Allowed) -> Iterator[tuple[Part, Part]]:
    """Each part of the class with each of its nearest. The sources' parts come after the class's."""
    owners, questions = np.array([(part.owner, part.question) for part in parts]).T
    gists, courses = _outlines(parts)

    def search(block: slice) -> list[tuple[Part, Part]]:
        found: list[tuple[Part, Part]] = []
        for part, gist, course in zip(parts[block], gists[block] @ gists.T, courses[block] @ courses.T, strict=True):
            gist[owners == part.owner] = -np.inf
            if part.question:
                gist[(questions != part.question) & (questions > 0)] = -np.inf
            near = np.union1d(_nearest(gist, class_parts, BY_GIST), _nearest(gist + course / 2, class_parts, BY_COURSE))
            others = [parts[other] for other in near[allowed(np.full(len(near), part.owner), owners[near])]]
            if len(others) > SHORTLIST:
                others = [others[other] for other in _best(_sentence_nearness(space, part, others), SHORTLIST)]
            found += ((part, other) for other in others)
        return found

    return chain(*in_threads(search, batches(np.full(class_parts, len(parts)), max(CELLS, FEWEST_ROWS * len(parts)))))


def _outlines(parts: Sequence[Part]) -> tuple[Array, Array]:
    """Two vectors for each part: its gist, and its course, which is how its beginning differs from its end."""
    gists, courses = np.empty((2, len(parts), parts[0].phrases.shape[1]), np.float32)
    for at, part in enumerate(parts):
        phrases = part.phrases.astype(np.float32)
        gists[at], courses[at] = _waves(len(phrases)) @ phrases
    for rows in gists, courses:
        rows[:] = centred(unit(rows))
        if len(parts) > BY_GIST:  # or else all are listed anyway
            rows[:] = unit(rows @ damping(rows[:: -(-len(rows) // SAMPLE)], PRIOR))
    return gists, courses


@cache
def _waves(length: int) -> Array:
    return np.stack([np.ones(length), np.cos(np.pi * (np.arange(length) + 0.5) / length)]).astype(np.float32)


def _nearest(nearness: Array, class_parts: int, count: int) -> Array:
    return np.append(_best(nearness[:class_parts], count), class_parts + _best(nearness[class_parts:], count))


def _best(values: Array, count: int) -> Array:
    best = np.argpartition(-values, count)[:count] if len(values) > count else np.arange(len(values))
    return np.sort(best[np.isfinite(values[best])])


def _sentence_nearness(space: Space, part: Part, others: list[Part]) -> Array:
    """How well each other part's sentences find a match in this one, and this one's in it."""
    similarity = space.sentences(*others) @ space.sentences(part).T
    counts = np.array([len(other.rows) for other in others])
    starts = counts.cumsum() - counts
    theirs = np.add.reduceat(similarity.max(axis=1), starts) / counts
    ours = np.maximum.reduceat(similarity, starts).mean(axis=1)
    nearness: Array = theirs + ours
    return nearness
