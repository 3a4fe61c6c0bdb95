"""Which words of two texts correspond: the raw material of passages."""

import numpy as np

from plagcheck.arrays import Array, combine, group, ranges, runs, tally
from plagcheck.matching.layout import Layout

PHRASE = 3  # words in a row, stop words included, that make a seed
REACH = 3  # two content words this near make a seed too, which survives swapped and dropped words between them
BESIDE = 3  # words on each side of a seed that are compared as well
MOST_REPEATS = 6  # a seed with more pairings than this is paired in order instead: first with first, and so on


def match_words(layout: Layout) -> tuple[Array, Array]:
    """Positions i in text a and j in text b of corresponding words, in order of i."""
    i, j = (np.concatenate(side) for side in zip(*_phrase_seeds(layout), *_content_seeds(layout), strict=True))
    i, j = _distinct(layout, i, j)
    # Words in step with a seed count too, where they are the same.
    steps = np.arange(-BESIDE, BESIDE + 1)[:, None]
    i, j = (i + steps).ravel(), (j + steps).ravel()
    inside = (i >= 0) & (j < len(layout.terms))
    return _distinct(layout, i[inside], j[inside])


def _distinct(layout: Layout, i: Array, j: Array) -> tuple[Array, Array]:
    """The true matches among these, each once. An answer is matched only with an answer to the same question."""
    cells = tally((i.astype(np.int64) << 32 | j)[layout.terms[i] == layout.terms[j]])[0]
    i, j = cells >> 32, cells & 0xFFFFFFFF
    side, asked, answered = layout.sides[i], layout.answers[i], layout.answers[j]
    true = (side & 1 == 0) & (layout.sides[j] == side + 1) & ((asked == answered) | (asked == 0) | (answered == 0))
    return i[true], j[true]


def _phrase_seeds(layout: Layout) -> list[tuple[Array, Array]]:
    count = max(0, len(layout.terms) - PHRASE + 1)
    sides = layout.sides[:count]
    i, j = _pair_up(combine(sides >> 1, *(layout.terms[k : k + count] for k in range(PHRASE))), sides)
    return [(i + k, j + k) for k in range(PHRASE)]


def _content_seeds(layout: Layout) -> list[tuple[Array, Array]]:
    content = np.flatnonzero(~layout.stop & (layout.terms >= 0))
    terms, sides = layout.terms[content], layout.sides[content]
    later = np.arange(len(content))[:, None] + np.arange(1, REACH + 1)
    # Past the end of its own text a word has no partner: something that matches nothing stands in.
    ahead = np.where(np.append(sides, [-1] * REACH)[later] == sides[:, None], terms.take(later, mode="clip"), -1)
    ahead = np.where(ahead < 0, -1 - sides[:, None], ahead)
    hashes = combine(np.repeat(combine(sides >> 1, terms), REACH), ahead.ravel())
    i, j = _pair_up(hashes, np.repeat(sides, REACH))
    second = content.take(later, mode="clip").ravel()
    return [(content[i // REACH], content[j // REACH]), (second[i], second[j])]


def _pair_up(hashes: Array, sides: Array) -> tuple[Array, Array]:
    """Indexes of equal hashes, one from each side."""
    order, begins = group(hashes)
    repeated = np.flatnonzero(~begins | ~np.append(begins[1:], True))
    order, begins = order[repeated], begins[repeated]
    starts, lengths = runs(begins)
    in_b = np.add.reduceat(sides[order] & 1, starts)
    in_a = lengths - in_b
    crossed = in_a * in_b <= MOST_REPEATS
    counts = np.where(crossed, in_a * in_b, np.minimum(in_a, in_b))
    seed = np.repeat(np.arange(len(starts)), counts)
    rank = ranges(np.zeros_like(counts), counts)
    nth_a, nth_b = np.where(crossed[seed], np.divmod(rank, in_b[seed]), rank)
    return order[starts[seed] + nth_a], order[starts[seed] + in_a[seed] + nth_b]
