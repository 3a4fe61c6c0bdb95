"""The wording that pairs share: its passages, how much of each text it is, and its points."""

from dataclasses import dataclass

import numpy as np

from plagcheck.arrays import Array, batches, in_threads, tally
from plagcheck.matching.aligner import find_runs, join_runs
from plagcheck.matching.clusters import Clusters
from plagcheck.matching.corpus import PUBLIC, Corpus
from plagcheck.matching.phrases import LENGTH
from plagcheck.matching.results import Passage
from plagcheck.matching.scoring import pair_points
from plagcheck.matching.seeds import Layout

BATCH = 60_000  # words aligned at once: few enough to stay in the processor's cache


@dataclass(frozen=True)
class Shared:
    points: float
    share_of_a: float
    share_of_b: float
    passages: list[Passage]
    phrases: list[tuple[int, int, int]]  # exact runs too short to be passages: first word in a, in b, and length


def shared_wording(corpus: Corpus, a: Array, b: Array) -> list[Shared]:
    parts = batches(corpus.words.lengths[a] + corpus.words.lengths[b], BATCH)
    return [shared for batch in in_threads(lambda part: _align(corpus, a[part], b[part]), parts) for shared in batch]


def _align(corpus: Corpus, a: Array, b: Array) -> list[Shared]:
    layout = Layout.of(corpus.words, corpus.aside, a, b)
    runs = find_runs(layout)
    passages = join_runs(runs, layout)
    passages = passages.keep((passages.size(layout.sizes) >= corpus.settings.shortest_passage)[passages.labels])
    matched = np.zeros(len(layout.words), bool)
    matched[passages.i] = matched[passages.j] = True
    shown = matched[runs.i] & matched[runs.j]
    points = pair_points(corpus, layout, runs.keep(shown), a, b)
    amounts = np.bincount(layout.sides[matched], layout.sizes[matched], 2 * len(a)).reshape(-1, 2)
    shares = (amounts / np.maximum(corpus.own_words[np.stack([a, b], axis=1)], 1)).clip(max=1).round(4)
    found = [Shared(p, *share, [], []) for p, share in zip(points.tolist(), shares.tolist(), strict=True)]  # type: ignore
    for pair, passage in _passages(corpus, layout, passages):
        found[pair].passages.append(passage)
    for pair, phrase in _phrases(layout, runs.keep(~shown)):
        found[pair].phrases.append(phrase)
    return found


def _passages(corpus: Corpus, layout: Layout, found: Clusters) -> list[tuple[int, Passage]]:
    (a_first, a_last), (b_first, b_last) = found.extents
    starts, ends, at = corpus.words.starts, corpus.words.ends, layout.words
    offsets = (starts[at[a_first]], ends[at[a_last]], starts[at[b_first]], ends[at[b_last]])
    columns = (
        layout.sides[a_first] >> 1,
        *offsets,
        found.size(layout.sizes).round(),
        _classmates(corpus, layout, found),
    )
    rows = np.stack(columns, axis=1).astype(np.int64)[np.argsort(a_first, kind="stable")]
    return [(pair, Passage(*figures)) for pair, *figures in rows.tolist()]


def _classmates(corpus: Corpus, layout: Layout, found: Clusters) -> Array:
    """How many other texts have each passage: the count that three quarters of its shared phrases reach."""
    ahead = np.minimum(np.arange(len(found.i)) + LENGTH - 1, len(found.i) - 1)
    whole = (found.i[ahead] - found.i == LENGTH - 1) & (found.j[ahead] - found.j == LENGTH - 1)
    spread = corpus.spread[layout.words[found.i]]
    whole &= spread != PUBLIC
    ranked = np.append(np.sort(found.labels[whole] << 32 | spread[whole]) & 0xFFFFFFFF, 0)
    counts = np.bincount(found.labels[whole], minlength=len(found.starts))
    return np.where(counts > 0, ranked[np.cumsum(counts) - counts + counts // 4] - 2, 0).clip(min=0)


def _phrases(layout: Layout, found: Clusters) -> list[tuple[int, tuple[int, int, int]]]:
    (a_first, a_last), (b_first, b_last) = found.extents
    lengths = tally(found.labels)[1]
    exact = (lengths >= LENGTH) & (a_last - a_first + 1 == lengths) & (b_last - b_first + 1 == lengths)
    rows = np.stack([layout.sides[a_first] >> 1, layout.words[a_first], layout.words[b_first], lengths], axis=1)
    return [(pair, (first, second, length)) for pair, first, second, length in rows[exact].tolist()]
