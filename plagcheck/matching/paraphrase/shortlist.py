"""Choose the few parts that each part is closely compared with, so that cost grows with the class, not its square."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from plagcheck.arrays import Array, batches
from plagcheck.matching.paraphrase.parts import Part
from plagcheck.matching.paraphrase.space import Space, centred, damping, unit

Allowed = Callable[[Array, Array], Array]

LONGLIST = 48  # classmates, and as many sources, that are nearest as a whole
SHORTLIST = 8  # of those, the nearest sentence by sentence
SAMPLE = 2000  # parts that show how whole parts vary
PRIOR = 100  # parts; see `damping`
CELLS = 2_000_000  # similarities held at once


def shortlist(parts: Sequence[Part], class_parts: int, space: Space, allowed: Allowed) -> Iterator[tuple[Part, Part]]:
    """Each part of the class with each of its nearest. The sources' parts come after the class's."""
    owners, questions = np.array([(part.owner, part.question) for part in parts]).T
    gists = _gists(parts)
    for block in batches(np.full(class_parts, len(parts)), CELLS):
        for at, nearness in enumerate(gists[block] @ gists.T, block.start):
            part = parts[at]
            nearness[owners == part.owner] = -np.inf
            if part.question:
                nearness[(questions != part.question) & (questions > 0)] = -np.inf
            near = np.append(_best(nearness[:class_parts]), class_parts + _best(nearness[class_parts:]))
            others = [parts[other] for other in near[allowed(np.full(len(near), part.owner), owners[near])]]
            if len(others) > SHORTLIST:
                others = [others[other] for other in _best(_sentence_nearness(space, part, others), SHORTLIST)]
            yield from ((part, other) for other in others)


def _gists(parts: Sequence[Part]) -> Array:
    """One vector for each part."""
    gists = centred(unit(np.array([part.phrases.sum(axis=0, dtype=np.int32) for part in parts])))
    if len(parts) <= LONGLIST:
        return gists  # all are listed anyway
    return unit(gists @ damping(gists[:: -(-len(gists) // SAMPLE)], PRIOR))


def _best(values: Array, count: int = LONGLIST) -> Array:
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
