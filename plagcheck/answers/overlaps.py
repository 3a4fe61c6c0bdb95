"""What answers of a sentence or a few have in common: pairs of words that few others put together there."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from plagcheck.answers.pairs import PACKING
from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import Sheets
from plagcheck.arrays import Array, changes, combine, ranges, runs, scramble
from plagcheck.kinds import Words

REACH = 2  # the second word of a pair is at most this far on, so that a swapped or dropped word spoils few pairs
MOST_HOLDERS = 12  # a word pair that more students have says nothing
# In a smaller class than usual, wording that anybody might use is more often left to just two, and so says less.
USUAL_CLASS, LARGE_CLASS, SIZE_POWER = 28, 150, 0.5
TELLING = 0.5  # how much rare wording begins to tell, in word pairs that only the two have
LEAST_RARE, LEAST_SHARE = 0.13, 1 / 3  # two answers with less of both rare wording and word pairs do not overlap
_COLUMNS = 11  # that `_shared` gives


@dataclass(frozen=True)
class Overlaps:
    """For each two answers to one question that share uncommon wording. In order of `pairs`."""

    pairs: Array
    questions: Array
    rare: Array  # how much rare wording they share, on a log scale
    matching: Array  # how many word pairs they have in common
    longer: Array  # how many the longer answer has
    holders: Array  # how many texts have that wording, the two included
    surprise: Array  # the log of how many times as many answered, up to a class of the usual size
    identical: Array  # as `Sheets.identical`
    extents: Array  # columns of start and end in the lower text, the same in the higher, and matching words

    @classmethod
    def of(cls, sheets: Sheets, words: Words, counted: Array, asked: Words, given: Array) -> Self:
        """`counted` is False for words set aside. `asked` has each question and key, `given` the sources' pairs."""
        hashes, texts = scramble(words.hashes)[words.terms], len(sheets.values)
        places = words.owners.astype(np.int64) << 32 | words.starts
        found = [np.zeros((0, 1 + _COLUMNS))]
        for question in np.flatnonzero(sheets.sorts == Sort.WRITTEN).tolist():
            rows = np.flatnonzero(sheets.starts[:, question] >= 0)
            first, after = (places.searchsorted(rows << 32 | at[rows, question]) for at in (sheets.starts, sheets.ends))
            at = ranges(first, after - first)
            pairs, left, right = _word_pairs(hashes, words.owners, at[counted[at]])
            own = ~np.isin(pairs, pairs_in(asked, [question]))
            if len(given):
                own &= given[given.searchsorted(pairs).clip(max=len(given) - 1)] != pairs
            shared = _shared(words, pairs[own], left[own], right[own], len(rows), texts)
            found.append(np.insert(shared, 1, question, axis=1))
        table = np.vstack(found)
        table = table[np.argsort(table[:, 0], kind="stable")]
        (pairs, questions), figures = table[:, :2].T.astype(np.int64, order="C"), table[:, 2:7].T.astype(np.float32)
        rare, matching, longer, holders, surprise = figures
        extents = table[:, 7:].astype(np.int32)
        identical = sheets.identical(pairs // PACKING, pairs % PACKING, questions)
        return cls(pairs, questions, rare, matching, longer, holders, surprise, identical, extents)


def pairs_in(words: Words, texts: range | list[int]) -> Array:
    """The sorted hashes of the word pairs in some texts."""
    at = ranges(words.bounds[texts], words.lengths[texts])
    return np.unique(_word_pairs(scramble(words.hashes[words.terms[at]]), words.owners[at], np.arange(len(at)))[0])


def _word_pairs(hashes: Array, owners: Array, at: Array) -> tuple[Array, Array, Array]:
    """Among the listed words: each pair's hash, its first word and its second."""
    left = np.concatenate([at[:-gap] for gap in range(1, REACH + 1)])
    right = np.concatenate([at[gap:] for gap in range(1, REACH + 1)])
    near = (owners[left] == owners[right]) & (right - left <= REACH)
    left, right = left[near], right[near]
    return combine(hashes[left], hashes[right]), left, right


def _shared(words: Words, pairs: Array, left: Array, right: Array, answers: int, texts: int) -> Array:
    """For one question, a row for each two answers that overlap: the fields of `Overlaps`, but for the question."""
    order = np.lexsort((left, pairs))
    order = order[changes(pairs[order]) | changes(words.owners[left[order]])]  # once for each answer
    _, sizes = runs(changes(pairs[order]))
    holders = np.repeat(sizes, sizes)  # for each use of a word pair, how many answers have that pair
    rarity = 1 / (holders - 1).clip(min=1) ** 2
    own, lengths = (np.bincount(words.owners[left[order]], weights, texts) for weights in (rarity, None))
    kept = (holders > 1) & (holders <= MOST_HOLDERS)
    pairs, left, right = (column[order[kept]] for column in (pairs, left, right))
    holders, rarity, owners = holders[kept], rarity[kept], words.owners[left].astype(np.int64)

    # Every two holders of each word pair, gathered by the two answers.
    later = pairs.searchsorted(pairs, "right") - np.arange(len(pairs)) - 1
    one, other = np.repeat(np.arange(len(pairs)), later), ranges(np.arange(len(pairs)) + 1, later)
    both = owners[one] * PACKING + owners[other]
    order = np.argsort(both)
    one, other, both = one[order], other[order], both[order]
    starts, counts = runs(changes(both))
    if not len(starts):
        return np.zeros((0, _COLUMNS))

    shared, (a, b) = np.add.reduceat(rarity[one], starts), np.divmod(both[starts], PACKING)
    # Wording counts the less, the more else there is in the longer answer.
    overlap = shared**2 / (np.maximum(own[a], own[b]) + 1)
    rare = np.log1p(overlap / TELLING * (min(answers, LARGE_CLASS) / USUAL_CLASS) ** SIZE_POWER)
    longer, holders = np.maximum(lengths[a], lengths[b]), np.sqrt(counts / shared) + 1
    surprise = np.log(min(answers, USUAL_CLASS) / holders).clip(min=0)
    columns = [both[starts], rare, counts, longer, holders.round(), surprise]
    for side in (one, other):
        first, last = np.minimum.reduceat(left[side], starts), np.maximum.reduceat(right[side], starts)
        columns += [words.starts[first], words.ends[last]]
    columns.append(np.minimum(counts // REACH + 2, last - first + 1))
    return np.column_stack(columns)[(rare >= LEAST_RARE) | (counts >= LEAST_SHARE * longer)]
