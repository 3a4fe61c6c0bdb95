"""The score: how much a pair's shared wording says, given what the rest of the class wrote."""

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.clusters import Clusters
from plagcheck.matching.corpus import PUBLIC, Corpus
from plagcheck.matching.phrases import LENGTH
from plagcheck.matching.seeds import Layout

STOP_WORD = 0.5  # points for a matched stop word; any other word has up to 1
CHANCE = 4.0  # points that a run gives up, since two honest essays of USUAL_LENGTH share a few that short
USUAL_LENGTH = 400  # words
ENOUGH = 16.0  # points that make a score of 0.5
COSINE_PART = 0.4  # what a cosine of 1 scores by itself: it ranks the pairs that share no wording, and flags none


def word_points(corpus: Corpus, layout: Layout, positions: Array) -> Array:
    """A matched word's points: fewer for a stop word, and fewer the more texts have the phrases around it."""
    at = layout.words[positions]
    spread = corpus.spread.take(at[:, None] - np.arange(LENGTH), mode="clip").astype(np.float32)
    rarity = np.where(spread == PUBLIC, 0, 1 / np.sqrt(np.maximum(spread - 1, 1))).mean(axis=1)
    points: Array = rarity * layout.sizes[positions] * np.where(layout.stop[positions], STOP_WORD, 1)
    return points


def pair_points(corpus: Corpus, layout: Layout, found: Clusters, a: Array, b: Array) -> Array:
    pair = layout.sides[found.i[found.starts]] >> 1
    points = found.total(word_points(corpus, layout, found.i), word_points(corpus, layout, found.j))
    lengths = np.sqrt(corpus.own_words[a] * corpus.own_words[b])
    chance = CHANCE + np.log(np.maximum(lengths / USUAL_LENGTH, 1))
    return np.bincount(pair, np.maximum(points - chance[pair], 0), len(a))


def score_of(points: Array, cosines: Array) -> Array:
    scores: Array = np.maximum(points / (points + ENOUGH), COSINE_PART * cosines**2).round(6)
    return scores
