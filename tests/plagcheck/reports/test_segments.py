from hypothesis import given, settings
from hypothesis import strategies as st

from plagcheck.matching.results import Evidence, Pair, Passage, SetAside
from plagcheck.reports.segments import Highlight, highlights, matching_parts, pair_segments, segments

spans = st.lists(st.tuples(st.integers(0, 45), st.integers(0, 45)).map(lambda span: tuple(sorted(span))), max_size=6)


def covered(spans, length):
    return [any(start <= offset < end for start, end in spans) for offset in range(length)]


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=40), spans, spans, spans)
def test_every_character_appears_once_with_exactly_its_highlights(text, passages, terms, differing):
    numbered = [Highlight(start, end, number) for number, (start, end) in enumerate(passages, 1)]
    result = segments(text, numbered, terms, differing)
    by_character = [segment for segment in result for _ in segment.text]

    assert "".join(segment.text for segment in result) == text
    assert [segment.passage is not None for segment in by_character] == covered(passages, len(text))
    assert [segment.term for segment in by_character] == covered(terms, len(text))
    assert [segment.differs for segment in by_character] == covered(differing, len(text))
    opened = sorted(highlight.number for segment in result for highlight in segment.opens)
    assert opened == [highlight.number for highlight in numbered if highlight.start < min(highlight.end, len(text))]


def test_wording_is_drawn_over_paraphrase_and_an_inner_passage_over_an_outer():
    result = segments("0123456789", [Highlight(0, 6, 1), Highlight(2, 4, 2), Highlight(5, 9, 3, "paraphrase")])
    drawn = [segment.passage and segment.passage.number for segment in result for _ in segment.text]
    assert drawn == [1, 1, 2, 2, 1, 1, 3, 3, 3, None]


def test_text_set_aside_keeps_its_reason():
    result = segments("abcdef", set_aside=[SetAside(1, 3, "quotation"), SetAside(3, 4, "template")])
    assert [(s.text, s.aside) for s in result] == [("a", None), ("bc", "quotation"), ("d", "template"), ("ef", None)]


def test_a_passage_has_one_number_on_both_sides():
    passages = [Passage(0, 5, 20, 25), Passage(10, 15, 0, 5, kind="paraphrase")]
    assert highlights(passages, "a") == [Highlight(0, 5, 1), Highlight(10, 15, 2, "paraphrase")]
    assert highlights(passages, "b") == [Highlight(20, 25, 1), Highlight(0, 5, 2, "paraphrase")]


def test_neighbouring_words_that_differ_are_one_run():
    pair = Pair("a", "b", True, 1, 1, lambda: Evidence([], 1, 1, [], [Passage(0, 19, 0, 19)]))
    result = pair_segments(pair, "a", "so, my view was go", [(0, 2), (4, 6), (7, 11), (16, 18)])
    assert [segment.text for segment in result if segment.differs] == ["so, my view", "go"]


def test_a_writers_own_sentence_within_a_passage_is_unmarked_though_a_word_of_it_matches():
    text = "We copied this. Thus, a student will not share any ideas with the others at all. And this too"
    differing = [(16, 23), (32, 79)]
    parts, changed = matching_parts(text, [Highlight(0, len(text), 1)], differing)
    assert ([text[part.start : part.end] for part in parts], changed) == (["We copied this", "And this too"], [])
