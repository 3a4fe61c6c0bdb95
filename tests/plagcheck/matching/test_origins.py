"""Before two students are flagged, the engine asks what else explains their likeness."""

import random
import re

import numpy as np
import pytest

from plagcheck.matching.manner import Manner
from plagcheck.matching.reopening import open_pairs
from plagcheck.matching.scoring import Earned, reading_divisor, score_of
from plagcheck.matching.settings import Settings
from plagcheck.text.calibration import CALIBRATION
from tests.support.engine import flagged, honest, spin, wording
from tests.support.essays import STOCK, essay, stock_essay

BOTS = {f"bot{number}": stock_essay(number) for number in range(8)}
PASSAGE = essay("passage", 70)


def test_texts_that_share_many_stock_phrases_are_alike_and_not_flagged():
    report = wording(BOTS | honest(10))
    assert report.alike == [list(BOTS)]
    assert not [pair for pair in report.pairs if pair.flagged]
    phrases = report.alike_groups[0].phrases
    assert phrases
    for phrase in phrases:
        assert any(phrase.text.lower() in stock for stock in STOCK)
        assert phrase.used_by == sum(phrase.text.lower() in text.lower() for text in BOTS.values())


HAN = [chr(point) for point in range(0x4E00, 0x5A00)]
THAI = [consonant + vowel + tone for consonant in "กขคงจชดตทนบปพมยรลวสห" for vowel in "ิีึืุู" for tone in "่้๊๋"]
JAPANESE = [*HAN[:300], *"のにはをがでとも" * 10]


@pytest.mark.parametrize("signs", [HAN, THAI, JAPANESE], ids=["Chinese", "Thai", "Japanese"])
def test_texts_without_spaces_are_alike_too_and_a_copy_of_one_is_flagged(signs):
    def spelt(word):
        rng = random.Random(word[1])
        return "".join(rng.choices(signs, k=rng.choice([1, 2, 2])))

    texts = {name: re.sub(r"(\w+) ?", spelt, text) for name, text in (BOTS | honest(10)).items()}
    report = wording(texts)
    assert report.alike == [list(BOTS)]
    assert not [pair for pair in report.pairs if pair.flagged]
    assert min(len(phrase.text) for phrase in report.alike_groups[0].phrases) >= 7
    copied = texts["bot0"][: len(texts["bot0"]) // 5]
    assert flagged(texts | {"s00": texts["s00"] + copied}) == [("bot0", "s00")]


def test_two_such_texts_alone_have_nothing_to_explain_them():
    assert flagged({"a": BOTS["bot0"], "b": BOTS["bot1"]}) == [("a", "b")]


@pytest.mark.parametrize(
    "copy",
    [
        BOTS["bot0"],
        spin(BOTS["bot0"], 1),
        essay("host") + " " + " ".join(BOTS["bot0"].split()[100:160]),
        stock_essay("host") + " " + " ".join(BOTS["bot0"].split()[100:170]),
    ],
    ids=["whole", "spun", "into an own essay", "into another stock essay"],
)
def test_a_copy_of_such_a_text_is_still_flagged(copy):
    assert flagged(BOTS | honest(10) | {"copy": copy}) == [("bot0", "copy")]
    assert not {"bot0", "copy"} <= set(wording(BOTS | honest(10) | {"copy": copy}).alike[0])


@pytest.mark.parametrize("scattered", [False, True])
def test_a_ring_that_shares_the_same_sentences_is_flagged_and_not_alike(scattered):
    def member(seed):
        pieces = [essay(("shared", part), 18) + " " + essay((seed, part), 50) * scattered for part in range(5)]
        return essay(seed, 80) + " " + " ".join(pieces)

    report = wording({name: member(name) for name in "abcd"} | honest(10))
    assert (report.groups, report.alike) == ([list("abcd")], [])


def test_a_low_cosine_threshold_does_not_flag_alike_texts():
    report = wording(BOTS | honest(10), settings=Settings(cosine_threshold=0.1))
    among = [pair for pair in report.pairs if pair.a in BOTS and pair.b in BOTS]
    assert {(pair.flagged, pair.apart) for pair in among} == {(False, "alike")}


def test_reference_answers_explain_two_texts_that_nothing_else_would():
    texts = {"a": BOTS["bot0"], "b": BOTS["bot1"]} | honest(6)
    report = wording(texts, reference_answers={"one": BOTS["bot2"], "two": BOTS["bot3"]})
    assert not [pair for pair in report.pairs if pair.flagged]
    shown = [pair for pair in report.pairs if pair.apart == "reference answer"]
    assert sorted((pair.a, pair.b) for pair in shown) == [("a", "one"), ("a", "two"), ("b", "one"), ("b", "two")]
    assert all(pair.passages for pair in shown)


def test_a_passage_from_a_source_matches_each_student_with_the_source_alone():
    texts = {name: essay(name) + " " + PASSAGE for name in "abc"} | honest(4)
    sources = {"site": essay("before") + " " + PASSAGE}
    assert flagged(texts, sources=sources) == [("a", "site"), ("b", "site"), ("c", "site")]


def test_whole_copies_of_a_source_are_not_flagged_for_their_cosine():
    texts = dict.fromkeys("ab", essay("site")) | honest(4)
    assert flagged(texts, sources={"site": essay("site")}) == [("a", "site"), ("b", "site")]


def test_a_source_does_not_hide_what_else_two_students_share():
    texts = {name: f"{essay(name)} {PASSAGE} {essay('theirs', 60)}" for name in "ab"} | honest(4)
    [pair] = [pair for pair in wording(texts, sources={"site": PASSAGE}).pairs if (pair.a, pair.b) == ("a", "b")]
    assert pair.flagged
    assert sum(passage.words for passage in pair.passages) == pytest.approx(60, abs=3)


def test_a_pair_opened_later_is_judged_as_it_was():
    texts = BOTS | honest(4) | {"copy": BOTS["bot0"]} | {name: essay(name) + " " + PASSAGE for name in "xy"}
    sources, references = {"site": PASSAGE}, {"given": stock_essay("given")}
    report = wording(texts, sources=sources, reference_answers=references)
    judged = [pair for pair in report.pairs if pair.passages]
    assert len(judged) > 10
    for pair in judged:
        [opened] = open_pairs(report.context(), texts | sources | references, [(pair.a, pair.b)])
        assert (opened.flagged, opened.apart, opened.evidence) == (pair.flagged, pair.apart, pair.evidence)
        assert opened.score == pair.score or not pair.flagged


def test_openings_that_restate_the_task_show_what_it_was():
    task = essay("task", 24)
    texts = {f"r{number}": f"{task} {essay(('own', number))}" for number in range(4)} | honest(16)
    report = wording(texts)
    assert (report.task.text, report.task.used_by) == (task.rstrip("."), 4)
    assert flagged(texts) == []
    assert wording(texts, templates=[task]).task is None


def test_a_ring_s_opening_is_not_taken_for_the_task():
    assert wording({name: spin(essay("ring"), name, 0.02) for name in "abcd"} | honest(8)).task is None


@pytest.mark.parametrize("class_size", [2, 10, 30, 120, 2000])
def test_a_long_pasted_run_between_alike_texts_is_a_flag_in_a_class_of_any_size(class_size):
    nothing, run = np.zeros(1), np.array([CALIBRATION.long_run])
    earned = Earned(nothing, nothing, run, run, np.ones(1), np.array([False]), Manner(*[nothing] * 5))
    [[_, peculiar, _]] = earned.weighed(CALIBRATION, reading_divisor(0, class_size, CALIBRATION))
    assert score_of(peculiar, nothing, CALIBRATION) >= 0.5
