import json
import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagcheck import Settings, compare
from plagcheck.checks.saving import dump_evidence, load_evidence
from plagcheck.matching.reopening import open_pairs
from tests.support.engine import answers, flagged, honest, quick, spin, wording
from tests.support.essays import PLANTED, class_texts, essay


def test_planted_copies_come_first_with_their_evidence():
    texts = class_texts(30)
    report = wording(texts)
    assert sorted([pair.a, pair.b] for pair in report.pairs[:4]) == PLANTED
    assert [pair.flagged for pair in report.pairs[:5]] == [True] * 4 + [False]
    assert report.groups == [["Student 3", "Student 4", "Student 5"]]
    assert sum(report.histogram) == 30
    assert sum(report.histogram[10:]) == 5
    alone, ring = report.pairs[0], report.pairs[1]
    assert alone.share_of_a == pytest.approx(1 / 3, abs=0.02)
    assert "Nobody else in the class has this passage" in alone.reasons[0]
    assert [passage.classmates for passage in alone.passages + ring.passages] == [0, 1]
    assert alone.rare_terms
    for term in alone.rare_terms:
        assert term.used_by == 2
        assert texts[alone.b][slice(*term.b_spans[0])].lower()[:5] == term.term[:5]


@quick
@given(st.integers(0, 1000), st.randoms(use_true_random=False))
def test_neither_order_nor_names_change_the_result(seed, rng):
    texts = class_texts(7, seed)
    names = dict(zip(rng.sample(list(texts), 7), "abcdefg", strict=True))
    shuffled = dict(rng.sample(list(texts.items()), 7))
    assert [pair.as_dict() for pair in wording(shuffled).pairs] == [pair.as_dict() for pair in wording(texts).pairs]
    renamed = wording({names[name]: text for name, text in texts.items()}).pairs
    scores = {frozenset((names[p.a], names[p.b])): p.score for p in wording(texts).pairs if p.flagged}
    assert {frozenset((p.a, p.b)): p.score for p in renamed if p.flagged} == pytest.approx(scores)


@pytest.mark.parametrize("size", [2, 10, 700])
def test_a_shared_paragraph_is_flagged_in_a_class_of_any_size(size):
    texts = honest(size)
    assert flagged(texts) == []
    texts["s01"] += " " + " ".join(texts["s00"].split()[100:150])
    assert flagged(texts) == [("s00", "s01")]


@pytest.mark.parametrize("rate", [None, 0, 0.05, 0.2])
def test_eight_copies_in_a_class_of_ten_are_all_found(rate):
    ring = {f"r{n}": essay("ring") if rate is None else spin(essay("ring"), n, rate) for n in range(8)}
    assert flagged(ring | honest(2)) == list(combinations(ring, 2))


@pytest.mark.parametrize("weighting", ["sublinear", "classic"])
def test_a_huge_ring_is_one_group_with_few_pairs(weighting):
    report = wording({f"r{n}": essay(1, 60) for n in range(300)}, settings=Settings(weighting=weighting))
    assert [len(group) for group in report.groups] == [300]
    assert len(report.pairs) < 300 * 8


@pytest.mark.parametrize("weighting", ["classic", "tidy"])
def test_identical_texts_with_no_weights_are_still_flagged(weighting):
    [pair] = wording({"a": essay(1), "b": essay(1)}, settings=Settings(weighting=weighting)).pairs
    assert (pair.flagged, pair.cosine, pair.share_of_a) == (True, 0, 1)


def test_the_same_words_in_another_order_are_flagged_for_their_cosine():
    words = essay(1).split()
    texts = honest(5) | {"shuffled": " ".join(random.Random(1).sample(words, len(words)))}
    [pair] = [pair for pair in wording(texts).pairs if pair.flagged]
    assert "cosine 1.00" in " ".join(pair.reasons)
    assert pair.rare_terms


def test_a_passage_that_a_third_student_reworded_is_not_called_the_pairs_alone():
    texts = honest(3) | {"copy": essay(1), "third": spin(essay(1)[:800], 1, 0.3) + essay("own", 100)}
    pair = wording(texts).pairs[0]
    assert ((pair.a, pair.b), pair.passages[0].classmates) == (("copy", "s01"), 1)
    assert "Nobody else" not in pair.reasons[0]


def test_a_passage_counts_every_other_member_of_its_ring():
    ring = {f"r{n}": spin(essay("ring"), n, 0.1) for n in range(6)}
    assert {passage.classmates for passage in wording(ring | honest(20)).pairs[0].passages} == {4}


def test_thresholds_decide_the_flags_and_leave_scores_alone():
    texts = class_texts()
    strict = wording(texts, settings=Settings(score_threshold=0.99))
    assert not any(pair.flagged for pair in strict.pairs)
    assert strict.pairs[0].score == wording(texts).pairs[0].score
    assert flagged(texts, settings=Settings(shortest_passage=200)) == []
    lax = wording(honest(4), settings=Settings(cosine_threshold=0.001)).pairs
    assert lax and all(pair.flagged and pair.reasons and pair.rare_terms for pair in lax)


def test_sources_are_compared_with_the_class_and_not_with_each_other():
    report = wording(honest(3), sources={"old": essay(1), "older": essay("x"), "oldest": essay("x")})
    assert [(pair.a, pair.b) for pair in report.pairs if pair.flagged] == [("s01", "old")]
    assert all(pair.a.startswith("s") for pair in report.pairs)


@pytest.mark.parametrize("rate", [None, 0.15])
@pytest.mark.parametrize("size", [12, 60])
def test_a_source_that_most_of_the_class_copied_flags_them_all(size, rate):
    leak = essay("leak", 120)
    texts = {name: f"{text}\n\n{spin(leak, name, rate) if rate else leak}" for name, text in honest(size).items()}
    assert {a for a, b in flagged(texts, sources={"leak": leak}) if b == "leak"} == set(texts)


@pytest.mark.parametrize("unknown", [None, ""])
def test_unknown_authors_are_not_one_author(unknown):
    assert flagged({"a": essay(1), "b": essay(1)}, authors={"a": unknown, "b": unknown}) == [("a", "b")]


def test_nobody_is_paired_with_their_own_work():
    texts = {"draft": essay(1), "final": essay(1), "group": essay(2), "solo": essay(2), "copy": essay(1)}
    authors = {"draft": "ann", "final": "ann", "old": "bo", "group": ["bo", "cy"], "solo": "cy", "copy": "di"}
    found = flagged(texts, sources={"old": essay(2)}, authors=authors)
    assert found == [("copy", "draft"), ("copy", "final"), ("solo", "old")]


@pytest.mark.parametrize(
    "text", ["", " \n", "Yes, I agree", "?!" * 50, "Yes, I agree. " * 9, "1 B 2 C 3 A 4 True " * 3]
)
def test_too_little_text_is_never_a_match(text):
    report = compare({"a": text, "b": text})
    assert report.pairs == []
    assert report.texts["a"].status == "too short"


@pytest.mark.parametrize("size", [0, 1])
def test_a_class_with_no_pair_gets_an_empty_report(size):
    report = compare(honest(size))
    assert (report.pairs, report.groups, len(report.texts)) == ([], [], size)


def test_each_answer_is_compared_only_with_answers_to_its_question():
    one, two, other = essay(1, 60), essay(2, 60), essay(3, 60)
    rows = {"a": [one, two], "swapped": [two, one], "copy": [other, two]}
    texts = {name: answers(row) for name, row in rows.items()}
    assert flagged(texts) == [("a", "copy")]
    assert {a for a, b in flagged(texts, sources={"key": one}) if b == "key"} == {"a", "swapped"}


@pytest.mark.parametrize("alphabet", [range(0x4E00, 0x5400), range(0x0915, 0x0939), range(0x0628, 0x063A)])
def test_a_copied_paragraph_is_found_in_other_scripts(alphabet):
    rng, gap = random.Random(1), "" if len(alphabet) > 100 else " "
    texts = {name: gap.join("".join(map(chr, rng.choices(alphabet, k=3))) for _ in range(200)) for name in "abc"}
    texts["b"] += texts["a"][100:300]
    assert flagged(texts) == [("a", "b")]


def test_a_pair_opens_later_with_the_same_evidence():
    texts = class_texts(12)
    texts["Student 1"] += f' He wrote "{essay("quoted", 20)}" there.'
    report = wording(texts, templates=[texts["Student 2"][-150:]])
    context = report.context()
    opened = open_pairs(context, texts, [(pair.a, pair.b) for pair in report.pairs])
    assert [pair.evidence for pair in opened] == [pair.evidence for pair in report.pairs]
    assert opened[0] == report.pairs[0] and opened[0].flagged
    assert open_pairs(context, texts, [(opened[0].b, opened[0].a)])[0].flipped().as_dict() == opened[0].as_dict()
    for pair in report.pairs[:4]:
        stored = json.loads(json.dumps(dump_evidence(pair.evidence)))
        assert load_evidence(pair.reasons, pair.share_of_a, pair.share_of_b, stored) == pair.evidence
    assert report.pairs[0].rare_terms[0].term.encode() not in context


def test_mistakes_in_a_call_are_named():
    with pytest.raises(TypeError, match="'a' is bytes"):
        wording({"a": b"text"})
    with pytest.raises(ValueError, match="both a text and a source"):
        wording({"a": "x"}, sources={"a": "y"})
    with pytest.raises(ValueError, match="score threshold"):
        Settings(score_threshold=float("nan"))
