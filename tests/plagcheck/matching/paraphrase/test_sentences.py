from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagcheck.matching.paraphrase.sentences import LONGEST, SHORTEST, split_sentences
from plagcheck.sections import BETWEEN

FIRST, SECOND = "The river rose all through the night", "By morning the bridge was gone"


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize("between", [". ", ".\n", "? ", '!" ', ".", ".\u200b ", "\n\n", "\r\n\r\n", "\n\n\n"])
def test_sentences_end_however_people_end_them(between):
    first, second = sentences(FIRST + between + SECOND)

    assert first.startswith(FIRST)
    assert second == SECOND


@pytest.mark.parametrize(
    "middle", ["with Dr. Huang", "in the U.S. Senate", "by 3.5 metres", "and\nwrapped", "e.g. here"]
)
def test_abbreviations_figures_and_wrapped_lines_end_nothing(middle):
    text = f"{FIRST} {middle} {SECOND}."

    assert sentences(text) == [text]


def test_a_greeting_is_left_out_and_a_short_sentence_joins_its_neighbour():
    assert sentences(f"Dear Sir,\n\nWhy? {FIRST}. {SECOND}. Alas.") == [f"Why? {FIRST}.", f"{SECOND}. Alas."]


def test_a_run_on_sentence_is_cut_at_its_pauses():
    pieces = sentences(" and ".join([FIRST] * 20))

    assert len(pieces) > 2
    assert all(piece.startswith("and The river") for piece in pieces[1:])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([FIRST, "x" * 300, " " * 200, "\n", ". ", ", ", "é", "。", BETWEEN]) | st.text()))
def test_sentences_are_in_order_of_a_readable_size_and_within_one_answer(pieces):
    text = "".join([FIRST, BETWEEN, *pieces])

    spans = split_sentences(text)

    assert spans
    assert all(SHORTEST <= end - start <= LONGEST for start, end in spans)
    assert all(before[1] <= after[0] for before, after in pairwise(spans))
    assert not any(BETWEEN in text[start:end] for start, end in spans)


def test_a_row_of_dots_is_no_sentence():
    assert split_sentences("1.1 Method" + " ." * 60 + " 2") == []
