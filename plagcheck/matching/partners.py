"""Who else has a passage, judged by the flagged pairs. Rewording hides them from a count of its phrases."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.groups import FULLY_LISTED
from plagcheck.matching.judge import Judge
from plagcheck.matching.listing import listing_order
from plagcheck.matching.pairing import unpack
from plagcheck.matching.results import Passage
from plagcheck.matching.scoring import MUCH

NO_PARTNERS = np.empty((4, 0), np.int32)


def partner_table(judge: Judge) -> Array:
    """A column for each side of each flagged pair's passages, sorted: the text, its partner, the start and the end."""
    columns = sorted(_sides(judge))
    return np.array(columns, np.int32).T.copy() if columns else NO_PARTNERS


def _sides(judge: Judge) -> Iterator[tuple[int, int, int, int]]:
    pairs = judge.flagged()
    scores, cosines, flagged, _ = judge.verdicts(pairs)
    seen: Counter[int] = Counter()
    for pair in pairs[listing_order(pairs, scores, cosines, flagged)].tolist():
        a, b = unpack(pair)
        seen.update((a, b))
        for passage in judge.shared[pair].passages if pair in judge.shared else ():
            if seen[a] <= FULLY_LISTED:
                yield a, b, passage.a_start, passage.a_end
            if seen[b] <= FULLY_LISTED:
                yield b, a, passage.b_start, passage.b_end


def count_partners(table: Array, a: int, b: int, passage: Passage) -> int:
    """How many texts besides `a` and `b` are flagged with either of them for much of this passage."""
    others = set()
    for text, start, end in (a, passage.a_start, passage.a_end), (b, passage.b_start, passage.b_end):
        shared: Counter[int] = Counter()
        for partner, first, last in table[1:, slice(*table[0].searchsorted([text, text + 1]))].T.tolist():
            shared[partner] += max(0, min(end, last) - max(start, first))
        others |= {partner for partner, length in shared.items() if length >= MUCH * max(1, end - start)}
    return len(others - {a, b})
