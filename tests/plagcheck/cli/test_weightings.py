"""Each weighting against a value that was published for it, or that scikit-learn gives."""

import math

import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from tests.support.command import write

FRUIT = {"a": "apple apple apple pear plum", "b": "apple fig fig", "c": "pear plum plum lime"}


def rows(plagcheck, texts, *arguments):
    write({f"class/{name}.txt": text for name, text in texts.items()})
    return plagcheck(*arguments, "class", "--format", "json").json


def term(plagcheck, texts, word, *options):
    return next(row for row in rows(plagcheck, texts, "terms", *options) if row["term"] == word)


def test_sublinear_is_the_default_and_equals_scikit_learn(plagcheck):
    vectorizer = TfidfVectorizer(sublinear_tf=True)
    cosines = vectorizer.fit_transform(FRUIT.values()) @ vectorizer.transform(["apple plum plum"]).toarray()[0]
    hits = rows(plagcheck, FRUIT, "search", "apple plum plum")
    assert {hit["document"]: hit["cosine"] for hit in hits} == pytest.approx(dict(zip(FRUIT, cosines, strict=True)))
    assert hits == sorted(hits, key=lambda hit: -hit["cosine"])


def test_sklearn_with_one_of_three_equally_rare_stems(plagcheck):
    texts = {"a": "The dogs were barking at the moon", "b": "Cats sleep"}
    hits = rows(plagcheck, texts, "search", "barked", "--weighting", "sklearn")
    assert hits == [{"document": "a", "cosine": pytest.approx(0.57735, abs=1e-5)}]


def test_lucene_with_a_term_used_twice_in_both_documents(plagcheck):
    row = term(plagcheck, {"a": "apple apple pear", "b": "apple apple fig"}, "apple", "--weighting", "lucene")
    assert list(row) == ["document", "term", "count", "df", "tf", "idf", "weight"]
    assert (row["count"], row["df"], row["weight"]) == (2, 2, pytest.approx(0.8408, abs=1e-4))


def test_classic_with_a_term_in_three_of_five_documents(plagcheck):
    texts = dict(zip("abcde", ["apple", "apple fig", "apple pear", "plum", "lime"], strict=True))
    assert term(plagcheck, texts, "apple", "--weighting", "classic")["weight"] == pytest.approx(0.2218, abs=1e-4)


def test_tidy_divides_by_all_words_and_keeps_an_apostrophe(plagcheck):
    texts = {"a": "Elinor and the sister of Elinor's friends met Elinor", "b": "and the rest"}
    row = term(plagcheck, texts, "elinor", "--weighting", "tidy", "--no-stem", "--keep-stop-words")
    assert (row["count"], row["weight"]) == (2, pytest.approx(2 / 9 * math.log(2)))


def test_counts_two_and_one_against_one_and_one(plagcheck):
    (hit,) = rows(plagcheck, {"a": "apple apple pear"}, "search", "apple pear", "--weighting", "counts")
    assert hit["cosine"] == pytest.approx(0.949, abs=1e-3)
