import numpy as np
import pytest
from scipy.sparse import coo_array
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from plagcheck.matching.terms import TermIndex
from plagcheck.matching.weighting import count_terms
from plagcheck.text.language import stems_of, stop_words_of
from tests.support.engine import wording
from tests.support.essays import essay


def analyse(text):
    words = text.lower().replace(".", "").split()
    return stems_of([word for word in words if word not in stop_words_of("english")], "english")


def test_cosines_and_nearest_neighbours_agree_with_scikit_learn_across_tiles():
    texts = {f"{number:04}": essay(number, 60) for number in range(1200)}
    expected = cosine_similarity(TfidfVectorizer(analyzer=analyse, sublinear_tf=True).fit_transform(texts.values()))
    np.fill_diagonal(expected, 0)
    listed = np.zeros_like(expected)
    for pair in wording(texts).pairs:
        listed[int(pair.a), int(pair.b)] = listed[int(pair.b), int(pair.a)] = pair.cosine
    assert listed[listed > 0] == pytest.approx(expected[listed > 0], abs=1e-6)
    assert np.sort(listed)[:, -3:] == pytest.approx(np.sort(expected)[:, -3:], abs=1e-6)


def test_a_stored_index_searches_and_lists_terms():
    texts = {"a": "The cats chase birds and cats sleep", "b": "Dogs chase the postman", "c": ""}
    index = TermIndex.from_bytes(TermIndex.build(texts).to_bytes())
    assert [hit.document for hit in index.search("chasing a cat")] == ["a", "b"]
    assert index.search("the unicorn") == []
    assert [(term.term, term.count, term.df) for term in index.terms(texts, top=1)] == [("cats", 2, 1), ("dogs", 1, 1)]
    assert index.spans("cat", texts["a"]) == [(4, 8), (25, 29)]
    assert index.terms({"c": ""}) == []


def test_the_sparse_product_for_large_classes_gives_the_same_pairs(monkeypatch):
    texts = {f"{number:04}": essay(number, 60) for number in range(600)}
    expected = [(pair.a, pair.b, pair.cosine) for pair in wording(texts).pairs]
    monkeypatch.setattr("plagcheck.matching.cosine.LARGE", 1)
    assert [(pair.a, pair.b, pair.cosine) for pair in wording(texts).pairs] == expected


def test_the_english_stop_words_are_scikit_learns_but_for_those_with_a_meaning():
    meaningful = "amount bill bottom cry describe detail empty fill fire front interest mill serious sincere system"
    assert ENGLISH_STOP_WORDS - stop_words_of("english") == {*meaningful.split(), "thick", "thin"}


@pytest.mark.parametrize("shape", [(5, 8), (1 << 15, (1 << 15) - 1), (100_000, 300_000)])
def test_terms_are_counted_in_a_matrix_of_any_size(shape):
    rng = np.random.default_rng(1)
    rows, columns = (rng.choice([0, 1, size - 1], 200).astype(np.int32) for size in shape)
    expected = coo_array((np.ones(200, int), (rows, columns)), shape=shape)
    assert (count_terms(rows, columns, shape) != expected).nnz == 0
