"""Choose the few parts that each part is closely compared with, so that cost grows with the class, not its square."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

import numpy as np

from plagcheck.arrays import Array, batches, in_threads, ranges
from plagcheck.matching.paraphrase.parts import Part, Parts, part_batches
from plagcheck.matching.paraphrase.space import Space
from plagcheck.matching.paraphrase.vectors import damping, lengths, run_sums, unit

Allowed = Callable[[Array, Array], Array]
Near = tuple[Part, list[Part]]

BY_GIST, BY_COURSE = 36, 10  # classmates, and as many sources, that are nearest as a whole; see `_outlines`
SHORTLIST = 8  # of those, the nearest sentence by sentence
SAMPLE = 2000  # parts that show how whole parts vary
PRIOR = 100  # parts; see `damping`
CELLS = 250_000  # similarities that one thread holds at once, unless that leaves it under `FEWEST_ROWS`
FEWEST_ROWS = 32


def nearest_as_a_whole(parts: Sequence[Part], class_parts: int, allowed: Allowed) -> list[Near]:
    """For each part of the class. The sources' parts come after the class's."""
    owners, questions = np.array([(part.owner, part.question) for part in parts]).T
    gists, courses = _outlines(parts)

    def search(block: slice) -> list[Near]:
        gist, asked = gists[block] @ gists.T, questions[block, None]
        gist[(owners[block, None] == owners) | ((asked != questions) & (asked > 0) & (questions > 0))] = -np.inf
        with_course = gist + courses[block] / 2 @ courses.T
        near = _nearest(gist, class_parts, BY_GIST) | _nearest(with_course, class_parts, BY_COURSE)
        own, other = near.nonzero()
        kept = allowed(owners[block][own], owners[other])
        others = np.split(other[kept], np.searchsorted(own[kept], np.arange(1, len(gist))))
        return [(part, [parts[n] for n in row.tolist()]) for part, row in zip(parts[block], others, strict=True)]

    blocks = batches(np.full(class_parts, len(parts)), max(CELLS, FEWEST_ROWS * len(parts)))
    return list(chain(*in_threads(search, blocks)))


def shortlist(space: Space, nearest: list[Near]) -> list[Parts]:
    """Each part with those of its nearest that are nearest sentence by sentence too."""
    space.place(each for part, others in nearest for each in (part, *others))
    blocks = (nearest[start : start + FEWEST_ROWS] for start in range(0, len(nearest), FEWEST_ROWS))
    return list(chain(*in_threads(partial(_by_sentences, space), blocks)))


def _by_sentences(space: Space, nearest: list[Near]) -> list[Parts]:
    found: list[Parts] = []
    for part, others in nearest:
        if len(others) > SHORTLIST:
            best = np.argpartition(-_sentence_nearness(space, part, others), SHORTLIST)[:SHORTLIST]
            others = [others[other] for other in sorted(best.tolist())]
        found += ((part, other) for other in others)
    return found


def _sentence_nearness(space: Space, part: Part, others: list[Part]) -> Array:
    """How well each other part's sentences find a match in this one, and this one's in it."""
    similarity = space.sentences.similarity(others, part).T.copy()  # long rows reduce faster
    counts = np.array([len(other.rows) for other in others])
    starts = counts.cumsum() - counts
    theirs = np.add.reduceat(similarity.max(axis=0), starts) / counts
    return theirs + np.maximum.reduceat(similarity, starts, axis=1).sum(axis=0) / len(similarity)


def _outlines(parts: Sequence[Part]) -> Array:
    """Two vectors for each part: its gist, and its course, which is how its beginning differs from its end."""
    outlines, done = np.empty((2, len(parts), parts[0].phrases.shape[1]), np.float32), 0
    for some in part_batches(parts):
        outlines[:, done : done + len(some)] = unit(np.stack(_gists_and_courses(some)))
        done += len(some)
    for rows in outlines:
        rows -= rows.mean(axis=0)
        if len(parts) > BY_GIST:  # or else all are listed anyway
            rows[:] = rows @ damping([rows[:: -(-len(rows) // SAMPLE)]], PRIOR)
            rows /= lengths(rows)
    return outlines


def _gists_and_courses(parts: list[Part]) -> tuple[Array, Array]:
    phrases = np.concatenate([part.phrases for part in parts]).astype(np.float32)
    counts = np.array([part.size for part in parts])
    along = (ranges(np.zeros_like(counts), counts) + 0.5) / np.repeat(counts, counts)  # from 0 to 1 within its part
    return run_sums(phrases, counts), run_sums(phrases, counts, np.cos(np.pi * along, dtype=np.float32))


def _nearest(nearness: Array, class_parts: int, count: int) -> Array:
    """True for the `count` highest of each row among the class, and as many among the sources."""
    chosen = np.isfinite(nearness)
    for side in slice(class_parts), slice(class_parts, None):
        if (rest := nearness[:, side].shape[1] - count) > 0:
            np.put_along_axis(chosen[:, side], np.argpartition(nearness[:, side], rest)[:, :rest], False, axis=1)
    return chosen
