"""The array code, on a batch of pairs, gives what the same rules give in plain loops on one pair at a time."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagcheck.matching.aligner import find_passages, find_runs
from plagcheck.matching.clusters import cluster
from plagcheck.matching.layout import Layout
from plagcheck.matching.scoring import Prevalence
from plagcheck.matching.seeds import match_words
from plagcheck.matching.settings import Settings
from plagcheck.matching.survey import survey
from plagcheck.sections import Content
from plagcheck.text.prose import PROSE
from tests.support import plain_matching as plain
from tests.support.engine import quick, spin
from tests.support.essays import SMALL_WORDS, VOCABULARY, essay

seeds = st.integers(0, 10**6)
thorough = settings(quick, max_examples=60)
FIT = PROSE.calibration


def made_up_pair(rng):
    """A text and a copy that is cut, shuffled and edited. A small vocabulary gives repeats and chance matches."""
    kinds = rng.choice([4, 12, 60])

    def word(question=0):
        term = rng.randrange(kinds)
        return plain.Word(None if rng.random() < 0.03 else term, term % 3 == 0, question)

    a = [word() for _ in range(rng.randint(12, 70))]
    b = [word() for _ in range(rng.randint(0, 4))]
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(a))
        b += [each if rng.random() < 0.85 else word() for each in a[start : start + 25] if rng.random() < 0.95]
        b += [word() for _ in range(rng.randint(0, 10))]
    for text in (a, b):
        if rng.random() < 0.3:  # answers to two questions
            cut = rng.randint(0, len(text))
            text[:] = [each._replace(question=1 + (at >= cut)) for at, each in enumerate(text)]
    return a, b


def made_up_batch(seed):
    """Some pairs, of which one is two runs about as far apart as one run allows; their layout; where texts start."""
    rng = random.Random(seed)
    pairs = [made_up_pair(rng) for _ in range(rng.randint(1, 3))]
    gap, drift = FIT.run_gap + rng.randint(-3, 1), rng.choice([0, 1, FIT.run_drift, FIT.run_drift + 1])
    one, other = ([plain.Word(term, False, 0) for term in range(start, start + 6)] for start in (0, 6))
    aside = [plain.Word(None, False, 0)]
    pairs.insert(rng.randint(0, len(pairs)), (one + aside * gap + other, one + aside * (gap - drift) + other))
    texts = [text for pair in pairs for text in pair]
    rows = [
        (side, -1 - side if word.term is None else word.term, word.stop, word.question)
        for side, text in enumerate(texts)
        for word in text
    ]
    sides, terms, stop, questions = np.array(rows, np.int32).T
    ones = np.ones(len(rows), np.float32)
    layout = Layout(np.arange(len(rows)), sides, terms, stop > 0, questions, ones, ones, np.zeros(len(pairs)), FIT)
    return pairs, layout, np.cumsum([0, *map(len, texts)]).tolist()


def moved(matches, starts, pair):
    return sorted((i + starts[2 * pair], j + starts[2 * pair + 1]) for i, j in matches)


def members(labels, items):
    """The items of each label, in the order of the labels."""
    return [[item for item, own in zip(items, labels, strict=True) if own == label] for label in sorted(set(labels))]


def matches_of(i, j):
    return list(zip(i.tolist(), j.tolist(), strict=True))


@thorough
@given(seeds)
def test_seeding(seed):
    pairs, layout, starts = made_up_batch(seed)
    expected = [match for n, pair in enumerate(pairs) for match in moved(plain.match_words(*pair), starts, n)]

    assert sorted(matches_of(*match_words(layout))) == sorted(expected) != []


@thorough
@given(seeds)
def test_runs(seed):
    pairs, layout, starts = made_up_batch(seed)
    expected = [moved(run, starts, n) for n, pair in enumerate(pairs) for run in plain.find_runs(*pair, FIT)]
    found = find_runs(layout)

    assert sorted(map(sorted, members(found.labels, matches_of(found.i, found.j)))) == sorted(expected) != []


intervals = st.tuples(st.integers(-20, 60), st.integers(0, 12)).map(lambda drawn: (drawn[0], sum(drawn)))


@settings(quick, max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 2), intervals, intervals), min_size=1, max_size=30))
def test_splitting_at_gaps(items):
    labels, in_a, in_b = (np.array(column) for column in zip(*items, strict=True))
    boxes = {number: box for number, (_, *box) in enumerate(items)}
    expected = [part for own in members(labels, list(boxes)) for part in plain.split_at_gaps(own, boxes)]

    assert sorted(members(cluster(labels, in_a.T, in_b.T), list(boxes))) == sorted(map(sorted, expected))


def made_up_class(rng):
    """The first two share passages. Others have those in whole or in part, and some in quotation marks."""
    passages = [" ".join(rng.choices(VOCABULARY[:500] + SMALL_WORDS * 9, k=rng.randint(25, 50))) for _ in range(3)]
    texts = [[essay(rng.random(), 42)] for _ in range(14)]
    for passage in passages:
        words = passage.split()
        texts[0] += [passage, essay(rng.random(), 70)]
        texts[1] += [spin(passage, rng.random(), rng.choice([0, 0.1])), essay(rng.random(), 70)]
        for text in rng.sample(texts[2:], rng.randint(0, 4)):
            start = rng.choice([0, rng.randrange(len(words))])
            part = " ".join(words[start : start + rng.choice([8, 15, 99])])
            text += [f"“{part}”" if rng.random() < 0.15 else part, essay(rng.random(), 14)]
    return {str(number): Content.of(". ".join(text)) for number, text in enumerate(texts)}


@thorough
@given(seeds)
def test_prevalence(seed):
    texts = made_up_class(random.Random(seed))
    corpus, _ = survey(PROSE, texts, len(texts), [], Settings())
    layout = Layout.of(corpus.words, corpus.aside, np.array([0, 0, 1]), np.array([1, 2, 3]), FIT)
    passages = find_passages(find_runs(layout), layout, 8)
    matches = members(passages.labels, matches_of(layout.words[passages.i], layout.words[passages.j]))
    expected = [plain.prevalence(own, corpus.spread.tolist(), FIT) for own in matches]
    found = Prevalence.of(corpus, layout, passages)

    assert found.holders.tolist() == [each.holders for each in expected] != []
    assert found.classmates.tolist() == [each.classmates for each in expected]
    assert found.known.tolist() == pytest.approx([each.known for each in expected])
    assert found.rarity.tolist() == pytest.approx([value for each in expected for value in each.rarity], abs=1e-6)
    assert found.quoted.tolist() == [value for each in expected for value in each.quoted]
