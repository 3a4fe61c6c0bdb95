"""Cut a string into words and hash them, without making a Python object for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from plagcheck.arrays import MIX, Array, ranges, stretches
from plagcheck.text import characters as c

LONGEST_WORD = 24  # characters
SPACED_OUT = 12  # this many single letters in a row are words typed w i t h  s p a c e s, not a list of initials


@dataclass(frozen=True)
class Tokens:
    points: Array  # the text's code points
    starts: Array
    ends: Array
    hashes: Array  # of the characters exactly as written
    # Offsets:
    quotes: Array  # of marks that may open a quotation
    digits: Array
    signs: Array

    def where(self, sign: str) -> Array:
        """The offsets of a character of the kind `SIGN`."""
        return np.extract(self.points.take(self.signs) == ord(sign), self.signs)

    @cached_property
    def breaks(self) -> Array:
        """The offsets of the ends of lines."""
        return np.sort(np.append(self.where("\n"), self.where("\r")))

    @cached_property
    def figures(self) -> Array:
        """The words that begin with a digit."""
        words = self.starts.searchsorted(self.digits, "right") - 1
        return np.extract(self.starts[words] == self.digits, words)


def tokenize(text: str, respaced: Sequence[Array] = ()) -> Tokens:
    """`text` must begin and end with white space, so that every character has two neighbours.

    Each of `respaced` is a row of starts and one of ends: the words of a stretch whose spaces are not to be believed.
    """
    points = c.code_points(text)
    kinds = c.kinds_of(points)
    special = np.flatnonzero(kinds > c.LETTER)
    kind = kinds.take(special)
    digits, signs = special[kind == c.DIGIT], np.extract(kind == c.SIGN, special)
    inside = _inside_words(kinds, special, kind)
    inside[_unseen_spaces(points, kinds, inside, special[kind == c.SILENT])] = False
    inside[_within_figures(points, kinds, digits)] = True
    starts, ends = stretches(inside)
    starts, ends = _join_spaced_letters(points, starts, ends)
    cuts = _cuts(kinds, inside, special[kind >= c.HAN])
    if len(cuts):
        starts, ends = np.sort(np.append(starts, cuts)), np.sort(np.append(ends, cuts))
    if respaced:
        starts, ends = _replace_words(starts, ends, respaced)
    quotes = special[(kind == c.QUOTE) | ((kind == c.APOSTROPHE) & ~inside[special - 1])]
    return Tokens(points, starts, ends, hash_spans(points, starts, ends), quotes, digits, signs)


def _replace_words(starts: Array, ends: Array, respaced: Sequence[Array]) -> tuple[Array, Array]:
    first, after = starts.searchsorted(np.array([(words[0, 0], words[1, -1]) for words in respaced]).T)
    kept = np.delete(np.stack([starts, ends]), ranges(first, after - first), axis=1)
    starts, ends = np.sort(np.hstack([kept, *respaced]))
    return starts, ends


def _is_alphanumeric(kinds: Array) -> Array:
    alphanumeric: Array = (kinds == c.LETTER) | (kinds == c.DIGIT)
    return alphanumeric


def _inside_words(kinds: Array, special: Array, kind: Array) -> Array:
    """True for each character of a word. Marks and invisible characters belong to the word that they follow."""
    inside: Array = kinds == c.LETTER
    inside[special[(kind == c.DIGIT) | (kind >= c.HAN)]] = True
    silent = special[kind == c.SILENT]
    before = np.maximum.accumulate(np.where(kinds[silent - 1] == c.SILENT, 0, silent - 1))
    inside[silent] = inside[before]
    apostrophes = special[kind == c.APOSTROPHE]
    inside[apostrophes] = inside[apostrophes - 1] & _is_alphanumeric(kinds[apostrophes + 1])
    return inside


def _unseen_spaces(points: Array, kinds: Array, inside: Array, silent: Array) -> Array:
    """Hair and zero-width spaces that stand between words: they cut an impossibly long one into ordinary ones."""
    thin = silent[(points[silent] - np.uint32(0x200A) < 2) & _is_alphanumeric(kinds[silent - 1])]
    if not len(thin):
        return silent[:0]
    starts, ends = stretches(inside)
    word = starts.searchsorted(thin, "right") - 1
    length = (ends - starts)[word]
    spaces: Array = thin[(length > LONGEST_WORD) & (length >= 4 * np.bincount(word)[word])]
    return spaces


def _within_figures(points: Array, kinds: Array, digits: Array) -> Array:
    """The marks in 3.14 and 1,200, which are one word each."""
    after = digits + 1
    marks = after[(points[after] == ord(".")) | (points[after] == ord(","))]
    return np.extract(kinds[marks + 1] == c.DIGIT, marks)


def _join_spaced_letters(points: Array, starts: Array, ends: Array) -> tuple[Array, Array]:
    first, last = stretches(ends - starts == 1)
    long = last - first >= SPACED_OUT
    if not long.any():
        return starts, ends
    at = ranges(first[long], (last - first - 1)[long])
    joined = at[(starts[at + 1] == ends[at] + 1) & (points[ends[at]] == ord(" "))]  # each to the next
    return np.delete(starts, joined + 1), np.delete(ends, joined)


def _cuts(kinds: Array, inside: Array, unspaced: Array) -> Array:
    """Where words end in scripts without spaces: at each Han character, run of kana, and Thai syllable."""
    if not len(unspaced):
        return unspaced
    visible = np.flatnonzero(kinds != c.SILENT)
    kind = kinds[visible]
    before, here, after = kind[:-2], kind[1:-1], kind[2:]
    script_changes = np.minimum(before, c.THAI) != np.minimum(here, c.THAI)
    syllable = (here == c.THAI_LEAD) | ((here == c.THAI) & (after == c.THAI_TAIL) & (before != c.THAI_LEAD))
    cut = (script_changes & (np.maximum(before, here) >= c.HAN)) | (here == c.HAN) | syllable
    cuts: Array = visible[1:-1][cut]
    return np.extract(inside[cuts] & inside[cuts - 1], cuts)


@lru_cache(maxsize=2)
def _powers(bits: int) -> tuple[Array, Array]:
    inverse = np.uint64(pow(int(MIX), -1, 1 << 64))
    return np.full(1 << bits, MIX).cumprod(), np.full(1 << bits, inverse).cumprod()


def hash_spans(points: Array, starts: Array, ends: Array) -> Array:
    """A polynomial hash of each span, as a difference of running sums. No span starts at 0."""
    powers, inverses = _powers(max(19, len(points).bit_length()))
    sums = points.astype(np.uint64)
    sums *= powers[: len(points)]
    np.cumsum(sums, out=sums)
    before = starts - 1
    hashes: Array = sums.take(ends - 1)
    hashes -= sums.take(before)
    hashes *= inverses.take(before)
    return hashes


def hash_strings(strings: list[str]) -> Array:
    """Hashes that are the same in every process, so they can be stored."""
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    ends = np.cumsum(lengths) + 1
    return hash_spans(c.code_points(" " + "".join(strings)), ends - lengths, ends)
