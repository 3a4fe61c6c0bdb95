import random
import re

from hypothesis import given
from hypothesis import strategies as st

from plagcheck import align
from plagcheck.matching.passages import differences
from tests.support.engine import LOOK_ALIKES, quick, spin
from tests.support.essays import essay

seeds = st.integers(0, 10**6)


def spans(passages):
    return sorted((p.a_start, p.a_end, p.b_start, p.b_end, p.words) for p in passages)


@quick
@given(seeds, st.integers(14, 120), st.text(" \n😀é", max_size=9))
def test_offsets_cut_out_the_copied_words(seed, length, before):
    copied = "Zebra " + essay(seed, length) + " yak"
    a, b = f"{before} {essay('a')} Left {copied} left {essay('b')}", f"Right {copied} right {essay('c')}"
    [passage] = align(a, b)
    for text, start, end in ((a, passage.a_start, passage.a_end), (b, passage.b_start, passage.b_end)):
        assert copied in text[start:end]
        assert end - start <= len(copied) + 40  # a stop word or two may agree by chance


@quick
@given(seeds, st.floats(0, 0.5))
def test_swapping_the_texts_swaps_the_passages(seed, rate):
    a = essay(seed)
    b = essay("b", 80) + spin(a[300:1200], seed, rate) + essay("c", 80) + a[:200]
    assert spans(align(b, a)) == sorted((bs, be, s, e, words) for s, e, bs, be, words in spans(align(a, b)))


@quick
@given(seeds)
def test_a_text_matches_its_disguised_copy(seed):
    text, rng = essay(seed), random.Random(seed)
    copy = "".join(
        c.translate(LOOK_ALIKES) + "\u200b" * (rng.random() < 0.1) if rng.random() < 0.7 else c for c in text
    )
    [passage] = align(text, copy)
    assert (passage.a_start, passage.a_end, passage.words) == (0, len(text) - 1, 250)


@quick
@given(st.text(max_size=80), st.text(max_size=80))
def test_any_strings_can_be_aligned(a, b):
    first, second = f"{a * 9} {essay(1, 28)} {a}", f"{(a + b) * 9} {essay(1, 28)} {b}"
    passages = align(first, second)
    assert passages
    for passage in passages:
        assert 0 <= passage.a_start < passage.a_end <= len(first)
        assert 0 <= passage.b_start < passage.b_end <= len(second)


def test_swapped_and_dropped_words_and_shuffled_sentences_are_followed():
    text = essay(1)
    sentences = re.split(r"(?<=\.)\s+", text)
    random.Random(1).shuffle(sentences)
    passages = align(text, spin(" ".join(sentences), 1, 0.25))
    assert sum(passage.a_end - passage.a_start for passage in passages) > 0.9 * len(text)


def test_moved_paragraphs_are_separate_passages():
    one, two, three, four = (essay(number, 60) for number in range(4))
    passages = align(" ".join([one, two, three, four]), " ".join([two, one, three, four]))
    assert [passage.words for passage in passages] == [60, 60, 120]


def test_unrelated_texts_share_nothing():
    assert align(essay(1, 5000), essay(2, 5000)) == []


def test_one_copied_sentence_is_found_between_theses():
    sentence = essay("copied", 14)
    [passage] = align(f"{essay(1, 9000)} {sentence} {essay(2, 9000)}", f"{essay(3, 9000)} {sentence}")
    assert passage.words >= 14


def test_a_sentence_repeated_is_one_passage():
    text = "The quick brown fox jumps over the lazy dog. " * 3000
    assert spans(align(text, text)) == [(0, len(text) - 2, 0, len(text) - 2, 27000)]


def test_the_words_that_differ_are_listed():
    a = "Rivers carry silt down to the wide delta, where farmers plant rice after every summer flood has gone"
    b = a.replace("wide", "broad flat").replace("summer ", "")
    in_a, in_b = differences(a, b, align(a, b))
    assert [a[start:end] for start, end in in_a] == ["wide", "summer"]
    assert [b[start:end] for start, end in in_b] == ["broad", "flat"]
