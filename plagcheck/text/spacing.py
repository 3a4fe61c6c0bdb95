"""Find text whose spaceswereremoved, or whose wo rds we re sp lit."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from statistics import median_low
from typing import NamedTuple

import numpy as np

from plagcheck.arrays import MIX, Array
from plagcheck.text.chunks import Chunk
from plagcheck.text.language import stop_words_of
from plagcheck.text.segmenting import LONGEST_WORD, Span, Stretches, mend
from plagcheck.text.vocabulary import Vocabulary

# Looking closely is slow, so rare forms must first crowd together as they do not in prose.
RARE = 2  # uses in the class, and one more for each 100,000 words
SIGNS = 8  # so many signs of a disguise must be near each other
SPLIT_WITHIN = 50  # words, for words that make a known one with their neighbour
LONG, LONGER, CROWDED = 7, 1.9, 0.6  # long forms: letters, their mean against the class's, share of the text
UNHEARD_OF = 30  # letters; one such form is sign enough
AROUND = 12  # words on each side are looked at too
MOST_LETTERS = 15_000  # looked at in one text; it has been found out long before


class _Suspect(NamedTuple):
    text: int
    spans: list[Span]  # of its words as written


def respaced(texts: Sequence[str], chunks: Sequence[Chunk], vocabulary: Vocabulary) -> dict[int, Stretches]:
    """For each disguised text, the true words of each disguised stretch."""
    numbers, counts = vocabulary.numbers, vocabulary.counts
    hashes = np.zeros(len(counts), np.uint64)
    hashes[np.concatenate(numbers)] = np.concatenate([chunk.hashes for chunk in chunks])
    uses = np.bincount(vocabulary.terms, counts).take(vocabulary.terms)  # capitals or an ending make no word rare
    is_rare, known = uses <= RARE + counts.sum() // 100_000, _Sieve(hashes)
    lengths = np.concatenate([chunk.lengths for chunk in chunks]).tolist()
    usual = median_low([len(text) / words - 1 for text, words in zip(texts, lengths, strict=True) if words] or [0])
    firsts = accumulate((len(chunk.lengths) for chunk in chunks), initial=0)
    suspects = [
        suspect
        for chunk, own, first in zip(chunks, numbers, firsts, strict=False)
        for suspect in _suspects(chunk, first, np.flatnonzero(is_rare[own].take(chunk.forms)), known, usual)
    ]
    if not suspects:
        return {}
    by_text = {text: [each.spans for each in own] for text, own in groupby(suspects, key=lambda each: each.text)}
    return mend(texts, by_text, vocabulary.written, counts.tolist(), stop_words_of(vocabulary.language))


class _Sieve:
    """Whether hashes are among those given. A table of bits rules out nearly all before the search."""

    def __init__(self, hashes: Array) -> None:
        self._sorted = np.sort(hashes)
        self._shift = np.uint64(64 - (16 * len(hashes) + 1).bit_length())
        self._bits = np.zeros(1 << (64 - int(self._shift)), bool)
        self._bits[hashes * MIX >> self._shift] = True

    def holding(self, hashes: Array) -> Array:
        maybe = np.flatnonzero(self._bits[hashes * MIX >> self._shift])
        at = self._sorted.searchsorted(hashes[maybe]).clip(max=len(self._sorted) - 1)
        return maybe[self._sorted[at] == hashes[maybe]]


def _suspects(chunk: Chunk, first: int, rare: Array, known: _Sieve, usual: float) -> Iterator[_Suspect]:
    before, after = np.hstack([_split_stretches(chunk, rare, known), _joined_stretches(chunk, rare, usual)])
    if not len(before):
        return
    steps = np.bincount((before - AROUND).clip(0), minlength=len(chunk.starts) + AROUND + 2)
    steps[: after.max() + AROUND + 1] -= np.bincount(after + AROUND)
    at = np.flatnonzero(steps.cumsum()[: len(chunk.starts)] > 0)
    owners = chunk.owners(at)
    cuts = np.flatnonzero((np.diff(at) > 1) | (np.diff(owners) > 0)) + 1
    room: dict[int, int] = defaultdict(lambda: MOST_LETTERS)
    for words, text in zip(np.split(at, cuts), owners[np.append(0, cuts)].tolist(), strict=True):
        letters = (chunk.ends[words] - chunk.starts[words]).cumsum()
        words = words[letters <= room[text]]
        room[text] -= int(letters[-1])
        if len(words):
            spans = list(zip(chunk.starts[words].tolist(), chunk.ends[words].tolist(), strict=True))
            yield _Suspect(first + text, spans)


def _split_stretches(chunk: Chunk, rare: Array, known: _Sieve) -> Array:
    """Rows of first words, and of the words after the last. Two forms' hashes give that of the two joined."""
    left = np.append(rare[rare > 0] - 1, rare[rare + 1 < len(chunk.starts)])
    starts, ends = chunk.starts.take(left), chunk.ends.take(left)
    one, other = chunk.hashes.take(chunk.forms.take([left, left + 1]))
    shifts = np.full(LONGEST_WORD, MIX).cumprod().take(ends - starts - 1, mode="clip")
    joining = known.holding(one + shifts * other)
    signs = np.unique(left[joining][chunk.starts[left[joining] + 1] - ends[joining] == 1])
    stretches = np.stack([signs[: 1 - SIGNS], signs[SIGNS - 1 :] + 2])
    return stretches[:, stretches[1] - stretches[0] <= SPLIT_WITHIN]


def _joined_stretches(chunk: Chunk, rare: Array, usual: float) -> Array:
    """As `_split_stretches`. `usual` is the mean length of the class's words."""
    lengths = chunk.ends[rare] - chunk.starts[rare]
    signs, huge = rare[lengths >= LONG], rare[lengths >= UNHEARD_OF]
    sums = np.append(0, lengths[lengths >= LONG].cumsum())
    first, last, letters = signs[: 1 - SIGNS], signs[SIGNS - 1 :], sums[SIGNS:] - sums[:-SIGNS]
    crowded = (letters >= CROWDED * (chunk.ends[last] - chunk.starts[first])) & (last - first < 3 * SIGNS)
    crowded &= letters >= LONGER * SIGNS * usual
    return np.stack([np.append(first[crowded], huge), np.append(last[crowded], huge) + 1])
