from dataclasses import replace

import numpy as np
import pytest

from plagcheck.matching import kinds, saving
from plagcheck.matching.phrases import hash_runs, phrase_hashes
from plagcheck.matching.reopening import open_pairs
from plagcheck.matching.terms import TermIndex
from plagcheck.sections import Content, Section
from plagcheck.text.prose import PROSE
from plagcheck.text.words import split_words
from tests.support.engine import flagged, wording
from tests.support.essays import class_texts, essay


def verse(text):
    return Content(text, (Section(0, len(text), "verse"),))


@pytest.fixture
def verse_is_a_kind(monkeypatch):
    def tokenize(texts, language=None, *, voters=0):
        return split_words([text.text_of("verse") for text in texts], language, voters=voters)

    monkeypatch.setitem(kinds.KINDS, "verse", replace(PROSE, name="verse", tokenize=tokenize))


def test_each_kind_is_compared_with_its_own_and_a_pair_has_the_evidence_of_all(verse_is_a_kind):
    texts = {"a": [essay(1), verse(essay(2))], "b": [verse(essay(2)), essay(1)], "c": essay(2), "d": verse(essay(3))}
    report = wording(texts)

    assert [(pair.a, pair.b) for pair in report.pairs if pair.flagged] == [("a", "b")]
    assert [(p.a_start > 0, p.b_start > 0) for p in report.pairs[0].passages] == [(False, True), (True, False)]
    assert {summary.status for summary in report.texts.values()} == {"compared"}
    assert open_pairs(report.context(), texts, [("a", "b")])[0].as_dict() == report.pairs[0].as_dict()


def test_a_list_of_documents_is_one_text():
    assert flagged({"a": [essay(1), essay(2)], "b": essay(2), "c": essay(3)}) == [("a", "b")]


def test_a_phrase_has_the_same_hash_in_every_class():
    alone, among = split_words([essay(1)]), split_words([essay(2), essay(1)])

    assert np.array_equal(phrase_hashes(alone)[:-3], phrase_hashes(among)[among.of(1)][:-3])


def test_phrases_whose_letters_add_up_alike_have_different_hashes():
    hashes = phrase_hashes(split_words(["bd dd k z", "cd dc k z"], "english"))

    assert hashes[0] != hashes[4]


def test_the_reports_term_index_is_that_of_the_class_alone():
    texts = class_texts()
    index = TermIndex.from_bytes(wording(texts, sources={"Book": "Zebras " + essay(90)}).term_index().to_bytes())

    assert index.search(essay(1)) == TermIndex.build(dict(sorted(texts.items()))).search(essay(1))
    assert not index.search("zebras")


def test_what_a_later_version_saved_is_refused_by_name():
    with pytest.raises(ValueError, match="format 99"):
        open_pairs(saving.dump(99, {}, {}), {}, [("a", "b")])


def test_a_phrase_hashes_alike_wherever_it_stands_in_a_large_class():
    hashes = hash_runs(np.resize(np.arange(1, 8, dtype=np.uint32), 100_000))
    assert len(set(hashes[:7])) == 7
    assert np.array_equal(hashes[:-3], np.resize(hashes[:7], len(hashes) - 3))
