"""Which words of two texts correspond: the raw material of passages.

Seeds are shared word n-grams and skip-grams. Each is extended along its diagonal without gaps, as in BLAST.
"""

import numpy as np

from plagcheck.arrays import Array, combine, group, only_repeated, ranges, runs, tally
from plagcheck.matching.layout import Layout

PHRASE = 3  # words in a row, stop words included, that make a seed
REACH = 3  # two content words this near make a seed too, which survives swapped and dropped words between them
BESIDE = 3  # words on each side of a seed that are compared as well
MOST_REPEATS = 6  # a seed with more pairings than this is paired in order instead: first with first, and so on


def match_words(layout: Layout) -> tuple[Array, Array]:
    """Positions i in text a and j in text b of corresponding words."""
    seeds = (*_phrase_seeds(layout), *_content_seeds(layout))
    # A cell is a match as one number: its diagonal j - i in the high bits, and i in the low.
    cells = tally(np.concatenate([(j - i).astype(np.int64) << 32 | i for i, j in seeds]))[0]
    # Cells count along their diagonal, so the words in step with a seed are the cells next to it.
    gaps, steps = np.diff(cells) > 1, np.arange(1, BESIDE + 1)[:, None]
    first, last = cells[np.append(True, gaps)[: len(cells)]], cells[np.append(gaps, True)[: len(cells)]]
    beside = np.append(first - steps, last + steps)
    cells = tally(np.append(cells, beside[_matching(layout, beside)]))[0]
    return _positions(cells[_matching(layout, cells)])


def _positions(cells: Array) -> tuple[Array, Array]:
    i = cells & 0xFFFFFFFF
    return i, i + (cells >> 32)


def _matching(layout: Layout, cells: Array) -> Array:
    """Which cells match a word of text a with the same word of text b, in an answer to the same question."""
    i, j = _positions(cells)
    at = np.flatnonzero(
        (j < len(layout.terms)) & (layout.terms.take(i, mode="clip") == layout.terms.take(j, mode="clip"))
    )
    i, j = i[at], j[at]
    side, asked, answered = layout.sides[i], layout.questions[i], layout.questions[j]
    same_pair = (side & 1 == 0) & (layout.sides[j] == side + 1)
    return at[same_pair & ((asked == answered) | (asked == 0) | (answered == 0))]


def _phrase_seeds(layout: Layout) -> list[tuple[Array, Array]]:
    count = max(0, len(layout.terms) - PHRASE + 1)
    sides = layout.sides[:count]
    hashes = combine(sides >> 1, *(layout.terms[k : k + count] for k in range(PHRASE)))
    cut_short = np.flatnonzero(sides != layout.sides[PHRASE - 1 :])  # these run on into the next text
    hashes[cut_short] = combine(~cut_short, cut_short)  # and so match nothing
    i, j = pair_up(hashes, sides)
    return [(i + k, j + k) for k in range(PHRASE)]


def _content_seeds(layout: Layout) -> list[tuple[Array, Array]]:
    content = np.flatnonzero(~layout.stop & (layout.terms >= 0))
    terms, sides = layout.terms[content], layout.sides[content]
    own = -1 - sides  # past the end of its text a word has no partner: this matches nothing, and stands in
    ahead = np.repeat(own[:, None], REACH, axis=1)
    for step in range(1, REACH + 1):
        ahead[:-step, step - 1] = np.where(sides[step:] == sides[:-step], terms[step:], own[:-step])
    i, j = pair_up(combine(np.repeat(combine(sides >> 1, terms), REACH), ahead.ravel()), np.repeat(sides, REACH))
    (i, step_i), (j, step_j) = np.divmod(i, REACH), np.divmod(j, REACH)
    second = content.take(i + step_i + 1, mode="clip"), content.take(j + step_j + 1, mode="clip")
    return [(content[i], content[j]), second]


def pair_up(hashes: Array, sides: Array, most: int = MOST_REPEATS) -> tuple[Array, Array]:
    """Indexes of equal hashes, one from each side."""
    order, begins = only_repeated(*group(hashes))
    starts, lengths = runs(begins)
    # For each repeated hash: how often each side has it, whether every pairing is made, and how many are.
    in_b = np.add.reduceat(sides[order] & 1, starts)
    in_a = lengths - in_b
    crossed = in_a * in_b <= most
    counts = np.where(crossed, in_a * in_b, np.minimum(in_a, in_b))
    # The same for each pairing, and then which of its hash's pairings it is.
    start, in_a, in_b, crossed = (np.repeat(column, counts) for column in (starts, in_a, in_b, crossed))
    rank = ranges(np.zeros_like(counts), counts)
    nth_a, nth_b = np.where(crossed, np.divmod(rank, in_b), rank)
    return order[start + nth_a], order[start + in_a + nth_b]
