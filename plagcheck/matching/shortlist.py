"""The few pairs that share enough uncommon wording to be worth aligning."""

from functools import reduce

import numpy as np

from plagcheck.arrays import Array, changes, combine, group, runs, tally
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.pairing import pack
from plagcheck.matching.phrases import LENGTH, Phrases

FEW = 3  # a phrase in up to this many texts links them all
ENOUGH = 14  # points that put a pair on the list: 2 for a phrase that is theirs alone, and 1 for any other link
LONG = 4  # phrases end to end that make a run long enough to link texts, however many have it


def shortlist(corpus: Corpus, phrases: Phrases) -> tuple[Array, Array]:
    """The pairs and their points."""
    spread = corpus.spread.take(phrases.at)
    spread *= corpus.aside.take(phrases.at) == 0
    rare = np.flatnonzero(phrases.first_in_text & (spread >= 2) & (spread <= FEW))
    texts, phrase, alone = phrases.texts.take(rare), phrases.phrase.take(rare), spread.take(rare) == 2
    links = [_links(texts, phrase, step) for step in range(1, FEW)]
    links.append(_links(texts[alone], phrase[alone], 1))
    links += _long_runs(phrases, np.flatnonzero(spread > FEW), corpus.words.owners)
    pairs, points = tally(np.concatenate(links))
    return pairs[points >= ENOUGH], points[points >= ENOUGH]


def _links(texts: Array, groups: Array, step: int) -> Array:
    """Each entry's text with the text `step` entries on, within the same group."""
    same = groups[step:] == groups[:-step]
    return pack(texts[step:][same], texts[:-step][same])


def _long_runs(phrases: Phrases, popular: Array, owners: Array) -> list[Array]:
    """Link each holder of a long run to the next and to the last, which is a source if any is.

    That keeps a ring of any size connected with a number of links that grows no faster than the ring.
    """
    numbers = np.full(phrases.total + LONG * LENGTH, -1, np.int32)
    numbers[phrases.at.take(popular)] = phrases.phrase.take(popular)
    parts = [numbers[k * LENGTH :][: phrases.total] for k in range(LONG)]
    at = np.flatnonzero(reduce(np.bitwise_or, parts) >= 0)
    order, begins = group(combine(*(part[at] for part in parts)))
    texts = owners[at[order]]
    distinct = begins | changes(texts)
    texts, begins = texts[distinct], begins[distinct]
    starts, counts = runs(begins)
    return [_links(texts, np.cumsum(begins), 1), pack(texts, np.repeat(texts[starts + counts - 1], counts))]
