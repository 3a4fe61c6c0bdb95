"""The few archived documents that are worth comparing with a class."""

from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np

from plagcheck.archive.index import Index
from plagcheck.archive.keys import NUMBER, keys_of, numbers_of, postings_of
from plagcheck.arrays import Array, batches, changes, ranges, runs
from plagcheck.matching.pairing import unpack
from plagcheck.sections import Content

# A phrase that a text shares with a document weighs 1 / the number of documents that have it.
LEAST = 1.05  # the weight that makes a candidate: more than the one rare phrase that chance often gives
BEST = 5  # candidates for each text
STRONG, MOST = 4, 50  # from this weight there may be this many, as for a patchwork of many sources
USUAL_SIZE = 20_000  # characters; a longer document shares more by chance, and its weight is lowered
AT_ONCE = 1_000_000  # characters of the class looked up together, which bounds the memory

Sizes = Callable[[list[int]], Mapping[int, int]]


def candidates(index: Index, texts: Sequence[Content], sizes: Sizes, without: Collection[int] = ()) -> list[int]:
    """The documents' numbers. `sizes` gives the characters of those that still exist; `without` are the class's own."""
    found: set[int] = set()
    for part in batches(np.array([len(text.text) + 1 for text in texts], np.int64), AT_ONCE):
        wanted = postings_of(texts[part])
        keys = keys_of(wanted)
        held = index.holders(keys[changes(keys)])
        text, document, weight = _weights(wanted, held[~np.isin(numbers_of(held), list(without))])
        promising = _ranks(text, weight) < 2 * MOST
        text, document, weight = text[promising], document[promising], weight[promising]
        known = sizes(np.unique(document).tolist())
        size = np.array([known.get(each, np.inf) for each in document.tolist()])
        weight = weight / np.sqrt((size / USUAL_SIZE).clip(min=1))
        chosen = (weight >= LEAST) & (_ranks(text, weight) < np.where(weight >= STRONG, MOST, BEST))
        found.update(document[chosen].tolist())
    return sorted(found)


def _weights(wanted: Array, held: Array) -> tuple[Array, Array, Array]:
    """Each text and document that share enough phrases, and the weight of those."""
    first = held.searchsorted(keys_of(wanted))
    holders = held.searchsorted(wanted | NUMBER, "right") - first
    pairs = np.repeat(numbers_of(wanted), holders) << 32 | numbers_of(held[ranges(first, holders)])
    distinct, which = np.unique(pairs, return_inverse=True)
    weight = np.bincount(which, 1 / np.repeat(holders, holders)).astype(float)
    return *unpack(distinct[weight >= LEAST]), weight[weight >= LEAST]


def _ranks(text: Array, weight: Array) -> Array:
    """Each entry's place among those of its text, from 0 for the heaviest."""
    order = np.lexsort((-weight, text))
    starts, lengths = runs(changes(text[order]))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.repeat(starts, lengths)
    return ranks
