"""Choose the few parts that each part is closely compared with, so that cost grows with the class, not its square."""

from collections.abc import Callable, Sequence

import numpy as np

from plagcheck.arrays import Array, batches
from plagcheck.matching.paraphrase.parts import Part
from plagcheck.matching.paraphrase.space import Space, Whitening, unit

Allowed = Callable[[Array, Array], Array]

LONGLIST = 40  # classmates, and as many sources, that are nearest as a whole
SHORTLIST = 8  # of those, the nearest sentence by sentence
SAMPLE = 2000  # parts that show how whole parts vary
PRIOR_PARTS = 100
CELLS = 2_000_000  # similarities held at once


def shortlist(parts: Sequence[Part], class_parts: int, space: Space, allowed: Allowed) -> Array:
    """Rows of two part numbers, the lower first. Sources, which come after the class, are not paired together."""
    owners, questions = np.array([(part.owner, part.question) for part in parts]).T
    lengths = np.array([len(part.rows) for part in parts])
    gists = unit(np.array([part.phrases.sum(axis=0, dtype=np.float32) for part in parts]))
    gists = Whitening.fit(gists[:: -(-len(gists) // SAMPLE)], PRIOR_PARTS)(gists)
    pairs: list[tuple[int, int]] = []
    for block in batches(np.full(class_parts, len(parts)), CELLS):
        for part, nearness in enumerate(gists[block] @ gists.T, block.start):
            nearness[owners == owners[part]] = -np.inf
            if questions[part]:
                nearness[(questions != questions[part]) & (questions > 0)] = -np.inf
            others = np.append(_best(nearness[:class_parts]), class_parts + _best(nearness[class_parts:]))
            if len(others):
                others = others[allowed(np.full(len(others), owners[part]), owners[others])]
            if len(others) > SHORTLIST:
                others = others[_best(_sentence_nearness(space, part, others, lengths[others]), SHORTLIST)]
            pairs += [(min(part, other), max(part, other)) for other in others.tolist()]
    return np.array(sorted(set(pairs)), np.int64).reshape(-1, 2)


def _best(values: Array, count: int = LONGLIST) -> Array:
    best = np.argpartition(-values, count)[:count] if len(values) > count else np.arange(len(values))
    return best[np.isfinite(values[best])]


def _sentence_nearness(space: Space, part: int, others: Array, lengths: Array) -> Array:
    """How well each other part's sentences find a match in this one, and this one's in it."""
    similarity = space.sentences(*others.tolist()) @ space.sentences(part).T
    starts = lengths.cumsum() - lengths
    theirs = np.add.reduceat(similarity.max(axis=1), starts)
    ours = np.maximum.reduceat(similarity, starts).sum(axis=1)
    nearness: Array = np.minimum(theirs, ours) / (lengths * similarity.shape[1]) ** 0.375
    return nearness
