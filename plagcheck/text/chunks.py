"""Read a few texts at once into words, and what may be set aside."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from plagcheck.arrays import Array, number
from plagcheck.text.apparatus import find_apparatus, find_formulas, possible_apparatus, possible_formulas
from plagcheck.text.quotations import find_quotations
from plagcheck.text.references import find_references, possible_lines
from plagcheck.text.tokens import tokenize

# A text gets so many hints, and one more for so many characters: a file of marks costs little more than prose.
MOST_HINTS, HINT_SPACING = 1000, 8
Respaced = Mapping[int, list[list[tuple[int, int]]]]  # by text, the true words of each stretch that `spacing` mended
Finder = Callable[[str, list[int]], Iterator[tuple[int, int]]]


@dataclass(frozen=True)
class Chunk:
    texts: Sequence[str]
    lengths: Array  # words in each text
    # For each word:
    starts: Array
    ends: Array
    forms: Array  # an index into the arrays below
    # For each distinct form:
    hashes: Array
    counts: Array
    firsts: Array  # the first word that is written so
    # As `Words.asides`:
    asides: dict[str, Array]

    def owners(self, words: Array) -> Array:
        """The text that each of the words is in."""
        return self.lengths.cumsum().searchsorted(words, "right")

    def written(self, words: Array) -> list[str]:
        texts, columns = self.texts, (self.owners(words), self.starts[words], self.ends[words])
        return [texts[text][start:end] for text, start, end in zip(*(each.tolist() for each in columns), strict=True)]


def read_chunk(texts: Sequence[str], first_text: int, respaced: Respaced | None = None) -> Chunk:
    # Two characters between texts keep figures and spaced letters from joining across them.
    origins = np.cumsum([2, *(len(text) + 2 for text in texts)])
    own = [(text - first_text, stretches) for text, stretches in (respaced or {}).items()]
    moved = [
        np.array(words).T + origins[text] for text, stretches in own if 0 <= text < len(texts) for words in stretches
    ]
    tokens = tokenize("\n\n" + "\n\n".join(texts) + "\n", moved)
    lengths = np.diff(np.searchsorted(tokens.starts, origins))
    origin = np.repeat(origins[:-1], lengths)
    starts, ends = (tokens.starts - origin).astype(np.int32), (tokens.ends - origin).astype(np.int32)
    forms, first, counts = number(tokens.hashes)
    commas = tokens.where(",")
    finders: dict[str, tuple[Finder, Array]] = {
        "quotation": (find_quotations, np.sort(np.append(tokens.quotes, commas[:-1][np.diff(commas) == 1]))),
        "references": (find_references, possible_lines(tokens)),
        "apparatus": (find_apparatus, possible_apparatus(tokens)),
        "formula": (find_formulas, possible_formulas(tokens)),
    }
    asides = {kind: tokens.starts.searchsorted(_find(*how, texts, origins)) for kind, how in finders.items()}
    return Chunk(texts, lengths, starts, ends, forms, tokens.hashes.take(first), counts.astype(np.int32), first, asides)


def _find(finder: Finder, hints: Array, texts: Sequence[str], origins: Array) -> Array:
    """The spans that a finder gives in each text, from the offsets at which it should look."""
    bounds = np.searchsorted(hints, origins)
    offsets = (hints[bounds[0] : bounds[-1]] - np.repeat(origins[:-1], np.diff(bounds))).tolist()
    bounds, hinted = bounds - bounds[0], np.flatnonzero(np.diff(bounds))
    lasts = np.minimum(bounds[1:], bounds[:-1] + MOST_HINTS + (np.diff(origins) - 2) // HINT_SPACING)
    rows = np.stack([hinted, origins[hinted], bounds[hinted], lasts[hinted]], axis=1).tolist()
    spans = [
        (origin + start, origin + end)
        for text, origin, first, last in rows
        for start, end in finder(texts[text], offsets[first:last])
    ]
    return np.array(spans, np.int64).reshape(-1, 2).T
