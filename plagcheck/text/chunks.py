"""Read a few texts at once into words, and what may be set aside."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from plagcheck.arrays import Array, number
from plagcheck.text.apparatus import find_apparatus, find_formulas, possible_apparatus
from plagcheck.text.quotations import find_quotations
from plagcheck.text.references import find_references, possible_lines
from plagcheck.text.tokens import tokenize

# A text gets so many hints, and one more for so many characters: a file of marks costs little more than prose.
MOST_HINTS, HINT_SPACING = 1000, 8
Respaced = Mapping[int, list[list[tuple[int, int]]]]  # by text, the true words of each stretch that `spacing` mended
Finder = Callable[[str, list[int]], Iterator[tuple[int, int]]]


@dataclass(frozen=True)
class Chunk:
    lengths: Array  # words in each text
    # For each word:
    starts: Array
    ends: Array
    forms: Array  # an index into the arrays below
    # For each distinct form:
    hashes: Array
    counts: Array
    spans: Array  # where it is first written: rows of text, start and end
    # As `Words.asides`:
    asides: dict[str, Array]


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
    spans = np.stack([first_text + np.searchsorted(origins, origin[first]), starts[first], ends[first]], dtype=np.int32)
    commas = np.flatnonzero(tokens.points == ord(","))
    lines = possible_apparatus(tokens.points, tokens.starts)
    finders: dict[str, tuple[Finder, Array]] = {
        "quotation": (find_quotations, np.sort(np.append(tokens.quotes, commas[:-1][np.diff(commas) == 1]))),
        "references": (find_references, possible_lines(tokens.points, tokens.starts, tokens.ends)),
        "apparatus": (find_apparatus, lines),
        "formula": (find_formulas, lines),
    }
    asides = {kind: tokens.starts.searchsorted(_find(*how, texts, origins)) for kind, how in finders.items()}
    return Chunk(lengths, starts, ends, forms, tokens.hashes[first], counts.astype(np.int32), spans, asides)


def _find(finder: Finder, hints: Array, texts: Sequence[str], origins: Array) -> Array:
    """The spans that a finder gives in each text, from the offsets at which it should look."""
    bounds, origin = np.searchsorted(hints, origins), origins.tolist()
    offsets = (hints[bounds[0] : bounds[-1]] - np.repeat(origins[:-1], np.diff(bounds))).tolist()
    spans = [
        (origin[text] + start, origin[text] + end)
        for text, (first, last) in enumerate(pairwise((bounds - bounds[0]).tolist()))
        if first < last
        for start, end in finder(
            texts[text], offsets[first : min(last, first + MOST_HINTS + len(texts[text]) // HINT_SPACING)]
        )
    ]
    return np.array(spans, np.int64).reshape(-1, 2).T
