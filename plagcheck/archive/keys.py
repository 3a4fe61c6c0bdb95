"""What the index keeps of a text: a sample of its phrases, each as one number that also says whose it is.

Of code, the phrases are runs of structure, which outlast renaming.
"""

from collections.abc import Sequence

import numpy as np

from plagcheck.archive.phrasing import phrases_of
from plagcheck.arrays import Array, batches, changes, combine, in_threads, scramble
from plagcheck.code.fingerprints import run_hashes
from plagcheck.sections import CODE, PROSE, Content
from plagcheck.text.words import CHUNK

VERSION = 1  # raise it when any text would give other keys: stored indexes are then built again
ONE_IN = 3  # phrases kept, chosen by their hash; more finds shorter copies, and takes more disk
NUMBER_BITS = 28  # a posting is a phrase's key in the high bits, and a document's number in these
NUMBER = np.uint64((1 << NUMBER_BITS) - 1)


def postings_of(contents: Sequence[Content]) -> Array:
    """Sorted and distinct, with the texts numbered from 0."""

    def sample(part: slice) -> Array:
        hashes, counts = phrases_of([content.text_of(PROSE) for content in contents[part]])
        numbers = np.repeat(np.arange(part.start, part.stop, dtype=np.uint64), counts)
        if any(section.kind == CODE for content in contents[part] for section in content.sections):
            runs, programs = run_hashes(contents[part])
            hashes, numbers = (
                np.append(hashes, combine(runs)),
                np.append(numbers, (programs + part.start).astype(np.uint64)),
            )
        kept = np.flatnonzero(scramble(hashes).astype(np.uint32) % ONE_IN == 0)
        postings: Array = keys_of(hashes.take(kept)) | numbers.take(kept)
        return postings

    parts = batches(np.array([len(content.text) + 2 for content in contents], np.int64), CHUNK)
    return distinct(in_threads(sample, parts))


def keys_of(postings: Array) -> Array:
    return postings & ~NUMBER


def numbers_of(postings: Array) -> Array:
    return (postings & NUMBER).astype(np.int64)


def distinct(parts: Sequence[Array]) -> Array:
    """All the parts' postings in order, each once."""
    postings = np.concatenate([np.zeros(0, np.uint64), *parts])
    postings.sort()
    return postings[changes(postings)]
