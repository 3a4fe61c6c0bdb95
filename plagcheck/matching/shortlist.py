"""The few pairs that share enough uncommon wording to be worth aligning, from an inverted index of phrases."""

import numpy as np

from plagcheck.arrays import Array, changes, combine, group, ranges, runs, tally
from plagcheck.matching.aside import SOME_SOURCES
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.pairing import pack
from plagcheck.matching.phrases import LENGTH, Phrases

FEW = 3  # a phrase in up to this many texts links them all
CHAINED = 30  # in up to this many, it links each to the next, which keeps a ring connected without listing its pairs
LONG = 3  # phrases end to end that do the same however many texts have them
FEWEST_LINKS = 10  # links that put a pair on the list; a phrase that is theirs alone makes two


def shortlist(corpus: Corpus, phrases: Phrases) -> tuple[Array, Array]:
    """The pairs, and how many links each has."""
    spread = corpus.spread.take(phrases.at)
    spread *= corpus.aside.take(phrases.at) == 0
    popular = np.flatnonzero(spread > CHAINED)
    shared = np.flatnonzero(phrases.first_in_text & (spread >= 2))
    texts, phrase, spread = phrases.texts.take(shared), phrases.phrase.take(shared), spread.take(shared)
    links = [_links(texts, phrase, spread <= most, step) for most, step in ((2, 1), (CHAINED, 1), (FEW, 2))]
    links += [_to_sources(texts, phrase, corpus.class_size), _long_runs(phrases, popular, corpus.words.owners)]
    pairs, counts = tally(np.concatenate(links))
    return pairs[counts >= FEWEST_LINKS], counts[counts >= FEWEST_LINKS]


def _links(texts: Array, groups: Array, chosen: Array, step: int) -> Array:
    """Each chosen entry's text with the text `step` entries on, within the same group."""
    at = np.flatnonzero((groups[step:] == groups[:-step]) & chosen[step:])
    return pack(texts.take(at), texts.take(at + step))


def _to_sources(texts: Array, phrase: Array, class_size: int) -> Array:
    """Everybody who has a phrase with the few sources that have it. Sources come last in a phrase's list."""
    of_sources = np.flatnonzero(texts >= class_size)
    starts, counts = runs(changes(phrase[of_sources]))
    few = np.repeat(counts <= SOME_SOURCES, counts)
    sources, first_source = of_sources[few], np.repeat(of_sources[starts], counts)[few]
    first = np.searchsorted(phrase, phrase[sources])
    return pack(texts[ranges(first, first_source - first)], np.repeat(texts[sources], first_source - first))


def _long_runs(phrases: Phrases, popular: Array, owners: Array) -> Array:
    numbers = np.full(phrases.total + LONG * LENGTH, -1, np.int32)
    at = phrases.at.take(popular)
    numbers[at] = phrases.phrase.take(popular)
    for ahead in range(LENGTH, LONG * LENGTH, LENGTH):
        at = at[numbers[at + ahead] >= 0]
    at.sort()
    order, begins = group(combine(*(numbers[at + ahead] for ahead in range(0, LONG * LENGTH, LENGTH))))
    texts = owners[at[order]]
    return _links(texts, np.cumsum(begins), changes(texts), 1)
