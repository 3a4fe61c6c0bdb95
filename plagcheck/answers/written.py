"""The evidence in answers of a sentence or a few: pairs of words that hardly anybody else put together there."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import Sheets
from plagcheck.arrays import Array, changes, combine, ranges, runs, scramble
from plagcheck.kinds import Words

REACH = 2  # the second word of a pair is at most this far on, so that a swapped or dropped word spoils few pairs
MOST_HOLDERS = 12  # a word pair that more students have says nothing
# How much overlap begins to tell, in a class of the usual size. In a smaller one more is needed, since wording that
# anybody might use is more often left to just two.
TELLING, USUAL_CLASS, LARGE_CLASS = 0.45, 28, 150
SIZE_POWER = 0.5
# The most evidence that one answer gives is too little for a flag: one shared sentence may be from the textbook.
MOST = 5.5
LEAST = 0.01  # evidence below this is not kept


@dataclass(frozen=True)
class Overlaps:
    """For each two answers to one question that share rare wording. In order of `pairs`."""

    pairs: Array  # the lower text's number times the number of texts, plus the higher
    questions: Array
    evidence: Array
    holders: Array  # how many texts have that wording, the two included
    extents: Array  # columns of start and end in the lower text, the same in the higher, and matching words

    @classmethod
    def of(cls, sheets: Sheets, words: Words, counted: Array, asked: Words, given: Array) -> Self:
        """`counted` is False for words set aside. `asked` has each question and key, `given` the sources' pairs."""
        hashes, texts = scramble(words.hashes)[words.terms], len(sheets.values)
        places = words.owners.astype(np.int64) << 32 | words.starts
        found = [np.zeros((0, 9))]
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
        whole = table.astype(np.int64)
        return cls(whole[:, 0], whole[:, 1], table[:, 2], whole[:, 3], whole[:, 4:].astype(np.int32))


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
    """For one question, a row for each two answers that overlap: pair, evidence, holders, and the extents."""
    order = np.lexsort((left, pairs))
    order = order[changes(pairs[order]) | changes(words.owners[left[order]])]  # once for each answer
    _, sizes = runs(changes(pairs[order]))
    holders = np.repeat(sizes, sizes)  # for each use of a word pair, how many answers have that pair
    rarity = 1 / (holders - 1).clip(min=1) ** 2
    own = np.bincount(words.owners[left[order]], rarity, texts)
    kept = (holders > 1) & (holders <= MOST_HOLDERS)
    pairs, left, right = (column[order[kept]] for column in (pairs, left, right))
    holders, rarity, owners = holders[kept], rarity[kept], words.owners[left].astype(np.int64)

    # Every two holders of each word pair, gathered by the two answers.
    later = pairs.searchsorted(pairs, "right") - np.arange(len(pairs)) - 1
    one, other = np.repeat(np.arange(len(pairs)), later), ranges(np.arange(len(pairs)) + 1, later)
    both = owners[one] * texts + owners[other]
    order = np.argsort(both)
    one, other, both = one[order], other[order], both[order]
    starts, counts = runs(changes(both))
    if not len(starts):
        return np.zeros((0, 8))

    shared = np.add.reduceat(rarity[one], starts)
    # Wording counts the less, the more else there is in the longer answer.
    overlap = shared * shared / (np.maximum(own[owners[one[starts]]], own[owners[other[starts]]]) + 1)
    telling = TELLING * (USUAL_CLASS / min(answers, LARGE_CLASS)) ** SIZE_POWER
    evidence = np.log1p((overlap / telling) ** 2).clip(max=MOST)
    columns = [both[starts], evidence, np.sqrt(counts / shared).round() + 1]
    for side in (one, other):
        first, last = np.minimum.reduceat(left[side], starts), np.maximum.reduceat(right[side], starts)
        columns += [words.starts[first], words.ends[last]]
    return np.column_stack([*columns, np.minimum(counts // REACH + 2, last - first + 1)])[evidence >= LEAST]
