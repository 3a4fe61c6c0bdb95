"""The wording that pairs share: its passages, how much of each text it is, and its points."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from plagcheck.arrays import Array, batches, in_threads
from plagcheck.matching.aligner import EXACT, find_passages, find_runs
from plagcheck.matching.clusters import Clusters
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.layout import Layout
from plagcheck.matching.phrases import LENGTH
from plagcheck.matching.results import Passage
from plagcheck.matching.scoring import Earned, Prevalence

BATCH = 100_000  # words aligned at once: few enough to stay in the processor's cache


@dataclass(frozen=True)
class Shared:
    points: float
    peculiar: float  # the points if both texts are stock: those that one outside origin would not explain
    plain: float  # the points if one is: others have parts of any passage of it, which must not hide a copy
    share_of_a: float
    share_of_b: float
    passages: list[Passage] = field(default_factory=list)
    phrases: list[list[int]] = field(default_factory=list)  # exact runs outside them: first word in a, in b, length


def shared_wording(corpus: Corpus, a: Array, b: Array, sourced: Array | None = None) -> list[Shared]:
    """Two words that are both marked in `sourced` do not match each other."""
    parts = batches(corpus.words.lengths[a] + corpus.words.lengths[b], BATCH)
    aligned = in_threads(lambda part: _align(corpus, a[part], b[part], sourced), parts)
    return [shared for batch in aligned for shared in batch]


def _align(corpus: Corpus, a: Array, b: Array, sourced: Array | None) -> list[Shared]:
    layout = Layout.of(corpus.words, corpus.aside, a, b, corpus.kind.calibration)
    runs = find_runs(layout)
    if sourced is not None:
        runs = runs.keep(~(sourced[layout.words[runs.i]] & sourced[layout.words[runs.j]]))
    passages = find_passages(runs, layout, corpus.settings.shortest_passage)
    matched = np.zeros(len(layout.words), bool)
    matched[passages.i] = matched[passages.j] = True
    inside = matched[runs.i] & matched[runs.j]
    amounts = np.bincount(layout.sides[matched], layout.sizes[matched], 2 * len(a)).reshape(-1, 2)
    shares = (amounts / corpus.own_words[np.stack([a, b], axis=1)].clip(min=1)).clip(max=1).round(4)
    prevalence = Prevalence.of(corpus, layout, passages)
    with_source = b >= corpus.class_size
    earned = Earned.of(corpus, layout, passages, runs.keep(inside), prevalence, shares.max(axis=1), with_source)
    points = earned.weighed(corpus.kind.calibration, corpus.reading_divisor)
    found = [Shared(*figures) for figures in np.column_stack([points, shares]).tolist()]
    for pair, passage in _passages(corpus, layout, passages, prevalence.classmates, a, b):
        found[pair].passages.append(passage)
    for pair, *phrase in _phrases(layout, runs.keep(~inside)).tolist():
        found[pair].phrases.append(phrase)
    return found


def _passages(
    corpus: Corpus, layout: Layout, found: Clusters, others: Array, a: Array, b: Array
) -> Iterator[tuple[int, Passage]]:
    (a_first, a_last), (b_first, b_last) = found.extents
    texts, starts, ends, at = corpus.words.texts, corpus.words.starts, corpus.words.ends, layout.words
    offsets = (starts[at[a_first]], ends[at[a_last]], starts[at[b_first]], ends[at[b_last]])
    figures = (found.size(layout.sizes).round(), others, found.is_exact(EXACT))
    rows = np.stack([layout.pair_of(a_first), *offsets, *figures], axis=1).astype(np.int64)
    for pair, a_start, a_end, b_start, b_end, words, classmates, exact in rows[np.lexsort((b_first, a_first))].tolist():
        if not exact:  # the first and last words of a reworded passage are as likely to be changed as any
            a_start, a_end = corpus.kind.round_out(texts[a[pair]], a_start, a_end)
            b_start, b_end = corpus.kind.round_out(texts[b[pair]], b_start, b_end)
        yield pair, Passage(a_start, a_end, b_start, b_end, words, classmates)


def _phrases(layout: Layout, found: Clusters) -> Array:
    (a_first, a_last), (b_first, _) = found.extents
    columns = layout.pair_of(a_first), layout.words[a_first], layout.words[b_first], a_last - a_first + 1
    phrases: Array = np.stack(columns, axis=1)[found.is_exact(1) & (a_last - a_first + 1 >= LENGTH)]
    return phrases
