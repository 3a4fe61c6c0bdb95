"""The texts are model-written: for each topic a source, answers reworded from it, and answers written without it."""

import json
import random
import re
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from plagcheck import compare
from plagcheck.matching.paraphrase import embed, find_rewordings
from plagcheck.sections import Content
from tests.support.engine import answers
from tests.support.model import needs_model

pytestmark = needs_model

SAMPLES = Path(__file__).parents[4] / "benchmarks" / "samples"
TOPICS = json.loads((SAMPLES / "short_answers.json").read_text(encoding="utf-8"))
ESSAYS = json.loads((SAMPLES / "condensed.json").read_text(encoding="utf-8"))
SOURCE, REWORDED, HONEST = (TOPICS[0][key] for key in ("source", "reworded", "honest"))
COPY = REWORDED[0]


@cache
def embedded(text):
    return embed([text])[0]


def find(texts, sources=(), *, templates=(), aside=None, allowed=np.not_equal, copied=()):
    """The flagged rewordings, by their pair of indexes."""
    everything = [*texts, *sources]
    spans = [(aside or {}).get(number, []) for number in range(len(everything))]
    found = find_rewordings(
        everything,
        [embedded(Content.of(text).text) for text in everything],
        spans,
        len(texts),
        allowed,
        copied,
        templates,
    )
    return {(rewording.a, rewording.b): rewording for rewording in found if rewording.score >= 0.5}


def test_a_reworded_copy_is_flagged_with_its_sentences_side_by_side():
    found = find([SOURCE, COPY, *HONEST])

    assert list(found) == [(0, 1)]
    passages = found[0, 1].passages
    shown = [(SOURCE[p.a_start : p.a_end], COPY[p.b_start : p.b_end]) for p in passages]
    assert any("adjuvant" in a and "adjuvant" in b for a, b in shown)
    assert {passage.kind for passage in passages} == {"paraphrase"}
    said = r"(\d+) of 8 sentences say the same thing in the same order\. The next closest text has \w+\."
    assert int(re.fullmatch(said, found[0, 1].reason)[1]) == len(passages) >= 6


def test_moved_sentences_are_found_and_not_said_to_be_in_order():
    backwards = " ".join(reversed(re.split(r"(?<=\.) ", COPY)))

    assert "in another order" in find([SOURCE, backwards, *HONEST])[0, 1].reason


def test_a_class_of_two_is_enough_and_the_reason_says_that_there_is_no_rival():
    assert "no unrelated text" in find([SOURCE, COPY])[0, 1].reason


def test_most_condensed_copies_are_found_and_nothing_else():
    found = find([essay[kind] for essay in ESSAYS for kind in ("original", "condensed")])

    assert set(found) <= {(number, number + 1) for number in range(0, 2 * len(ESSAYS), 2)}
    assert len(found) >= 0.75 * len(ESSAYS)
    assert all(len({p.b_start for p in r.passages}) == len(r.passages) for r in found.values())


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic["topic"])
def test_honest_answers_are_not_flagged_in_a_class_or_in_twos(topic):
    assert not find(topic["honest"], [topic["source"]])
    assert not any(find(two) for two in combinations(topic["honest"], 2))


def test_a_source_is_not_let_off_because_many_reworded_it():
    found = find(REWORDED + HONEST, [SOURCE])

    to_source = {a for a, b in found if b == len(REWORDED + HONEST)}
    assert len(to_source) >= len(REWORDED) - 1
    assert to_source <= set(range(len(REWORDED)))


def test_sources_are_not_paired_with_each_other():
    assert not find(HONEST, [SOURCE, COPY])


def test_answers_that_retell_the_handout_are_honest():
    assert find(REWORDED + HONEST)
    assert not find(REWORDED + HONEST, templates=[SOURCE])
    assert not any(find(two, templates=[SOURCE]) for two in combinations(REWORDED, 2))


def test_what_is_set_aside_is_neither_counted_nor_shown():
    first_sentence = SOURCE.index(".") + 1

    assert not find([SOURCE, COPY, *HONEST], aside={0: [(0, len(SOURCE))]})
    passages = find([SOURCE, COPY, *HONEST], aside={0: [(0, first_sentence)]})[0, 1].passages
    assert min(passage.a_start for passage in passages) >= first_sentence


def test_a_student_is_not_paired_with_their_own_draft():
    assert not find([SOURCE, COPY, *HONEST], allowed=lambda a, b: (a != b) & (a + b != 1))


def test_plain_copies_are_left_to_the_wording_check_and_hide_no_rewording():
    found = find([COPY, *[SOURCE] * 60, *HONEST], copied=[(1, number) for number in range(2, 61)])

    assert found
    assert all(a == 0 and b <= 60 for a, b in found)


def test_the_order_of_texts_changes_no_score():
    texts = [SOURCE, *REWORDED, *HONEST]
    shuffled = random.Random(0).sample(texts, len(texts))

    def scores(order):
        return {frozenset((order[a], order[b])): (r.score, r.reason) for (a, b), r in find(order).items()}

    assert scores(texts) == scores(shuffled) != {}


def test_a_reworded_paragraph_is_found_in_an_essay_of_ones_own():
    essays = [essay["original"] for essay in ESSAYS]

    assert list(find([f"{SOURCE}\n\n{essays[0]}", f"{essays[1]}\n\n{COPY}", *essays[2:]])) == [(0, 1)]


def test_a_reworded_stretch_is_found_inside_long_texts():
    filler = [essay["original"] for essay in ESSAYS]
    a = "\n\n".join([*filler[:3], *(topic["source"] for topic in TOPICS), *filler[3:5]])
    b = "\n\n".join([*filler[5:7], *(topic["reworded"][0] for topic in TOPICS), *filler[7:]])

    (found,) = find([a, b]).values()

    assert found.reason.startswith("In the closest stretch, ")
    assert any("adjuvant" in b[passage.b_start : passage.b_end] for passage in found.passages)


def test_rows_of_answers_are_compared_question_by_question():
    rows = [[TOPICS[1]["honest"][number], "", HONEST[number]] for number in range(5)]
    assert not find([answers(row) for row in rows])

    rows[0][2], rows[1][2], rows[2][1] = SOURCE, COPY, REWORDED[1]
    found = find([answers(row) for row in rows])

    assert list(found) == [(0, 1)]
    assert found[0, 1].reason.startswith("In answer 3, ")


@pytest.mark.parametrize("texts", [[], [SOURCE], ["", "Yes."], ["The same thing again and again. " * 9] * 3])
def test_too_little_to_compare_finds_nothing(texts):
    assert not find(texts)


def test_a_check_flags_a_disguised_rewording_that_wording_alone_misses():
    texts = dict(zip("abcdefgh", [SOURCE, REWORDED[3].replace("e", "\u0435"), *HONEST], strict=True))

    def flagged(**options):
        return [(pair.a, pair.b) for pair in compare(texts, **options).pairs if pair.flagged]

    assert flagged(paraphrase=False) == []
    assert flagged() == [("a", "b")]
