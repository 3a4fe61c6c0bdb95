"""Who is flagged in a test, and why."""

import random

import pytest

from plagcheck import compare
from plagcheck.checks.saving import dump_evidence, load_evidence
from plagcheck.matching.reopening import open_pairs
from tests.support.essays import essay
from tests.support.exercises import NAMES, choices, copied, name, sentences, sheets

COPY = [(NAMES[0], NAMES[1])]


def check(rows, key="", **options):
    return compare(sheets(rows, key), paraphrase=False, **options)


def flagged(report):
    return sorted((pair.a, pair.b) for pair in report.pairs if pair.flagged)


@pytest.mark.parametrize("key", ["A", ""])
@pytest.mark.parametrize("seed", range(3))
def test_a_copy_of_wrong_choices_is_the_only_flag(seed, key):
    assert flagged(check(copied(choices(60, 40, seed)), key)) == COPY


@pytest.mark.parametrize("key", ["A", ""])
@pytest.mark.parametrize("seed", range(3))
def test_a_third_of_300_with_full_marks_are_not_flagged(seed, key):
    report = check(choices(300, 40, seed, full_marks=100), key)
    assert not [pair for pair in flagged(report) if {name(n) for n in range(200, 300)} & set(pair)]
    assert all(text.status == "compared" for text in report.texts.values())


def test_two_strong_students_who_miss_the_hardest_question_are_no_pair():
    rows = choices(60, 40, full_marks=2)
    hardest = min(range(40), key=lambda q: sum(row[q] == "A" for row in rows))
    rows[-1] = rows[-2] = [*["A"] * hardest, "B", *["A"] * (39 - hardest)]
    assert flagged(check(rows, "A")) == []


def test_two_versions_of_a_test_under_the_same_headers_explain_most_agreement():
    rng = random.Random(0)
    shuffles = [dict(zip("ABCD", rng.sample("ABCD", 4), strict=True)) for _ in range(40)]
    second = [[shuffle[answer] for shuffle, answer in zip(shuffles, row, strict=True)] for row in choices(40, 40, 1)]
    assert len(flagged(check(choices(60, 40) + second))) <= 1  # of the 780 pairs who agree against the majority


def test_the_reason_counts_wrong_answers_and_the_grid_starts_with_them():
    rows = choices(40, 20)
    rows[0] = ["0.183", "3.16", "metalic", "-613.5", "41.27", *["A"] * 15]
    rows[1] = [".1830", "3,16", "Metalic", "−613.5", "41.27", *["A"] * 14, ""]
    rows[2][4] = "41.27"
    pair = check(rows, "A").pairs[0]
    assert (pair.a, pair.b, pair.flagged) == (*COPY[0], True)
    assert pair.reasons[0] == "They gave the same wrong answer to 5 questions; for 4 of them nobody else did."
    grid = pair.evidence.answers
    assert {row.question for row in grid[:5]} == {f"Question {q}" for q in range(1, 6)}
    assert sorted((row.a_right, row.b_others) for row in grid[:5]) == [(False, 0)] * 4 + [(False, 1)]
    assert (grid[-1].question, grid[-1].a_right, grid[-1].b_start, grid[-1].weight) == ("Question 20", True, -1, 0)


def test_the_same_evidence_scores_less_among_more_pairs():
    rows = copied(choices(40, 40))
    more = [random.Random(n).sample(["x", "y", ""], 1) * 3 + [""] * 37 for n in range(400)]
    assert check(rows + more, "A").pairs[0].score < check(rows, "A").pairs[0].score


def test_a_ring_is_flagged_whole():
    report = check(copied(copied(copied(choices(60, 40)), copier=2), copier=3), "A")
    assert len(flagged(report)) == 6
    assert report.groups == [NAMES]


def test_long_options_are_the_teachers_words():
    wording = {(q, option): essay((q, option), 14) for q in range(12) for option in "ABCD"}
    rows = [[wording[each] for each in enumerate(row)] for row in choices(30, 12, full_marks=4)]
    assert flagged(check(rows)) == []


def test_one_shared_sentence_is_no_flag_but_two_are():
    rows = sentences()
    rows[1][0] = rows[0][0]
    assert flagged(check(rows)) == []
    rows[1][3] = rows[0][3].replace(" ", " really ", 1)
    report = check(rows)
    assert flagged(report) == COPY
    assert "written answers to 2 questions" in " ".join(report.pairs[0].reasons)
    assert len(report.pairs[0].passages) == 2


def test_what_was_handed_out_or_is_in_a_source_counts_for_nothing():
    rows = copied(sentences(), share=0.6)
    assert flagged(check(rows)) == COPY
    assert flagged(check(rows, templates=[" ".join(rows[0])])) == []
    assert COPY[0] not in flagged(check(rows, sources={"Textbook": " ".join(rows[0]) + essay(5)}))


def test_an_essay_among_choices_keeps_its_passages():
    rows = [[*row, essay(number)] for number, row in enumerate(choices(20, 10))]
    rows[1][-1] = essay("own", 100) + " " + rows[0][-1][:700]
    report = check(rows)
    assert flagged(report) == COPY
    assert [passage.kind for passage in report.pairs[0].passages if passage.words > 50] == ["wording"]


def test_a_students_own_attempts_are_never_a_pair():
    assert flagged(check(copied(choices()), "A", authors=dict.fromkeys(COPY[0], "ann"))) == []


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_a_tiny_class_is_compared_and_choices_alone_flag_nobody_in_a_pair(size):
    report = check([["A", "B", "C", "D"]] * size, "A")
    assert flagged(report) == []


def test_every_pair_reopens_and_is_stored_as_it_was_listed():
    rows = copied([a + b for a, b in zip(choices(20, 20), sentences(), strict=True)], share=1)
    texts, report = sheets(rows), check(rows)
    opened = open_pairs(report.context(), texts, [(pair.a, pair.b) for pair in report.pairs])
    assert [pair.as_dict() for pair in opened] == [pair.as_dict() for pair in report.pairs]
    best = report.pairs[0]
    assert open_pairs(report.context(), texts, [(best.b, best.a)])[0].evidence.flipped() == best.evidence
    assert load_evidence(best.reasons, best.share_of_a, best.share_of_b, dump_evidence(best.evidence)) == best.evidence


def test_a_habit_that_a_seventh_of_a_large_class_has_explains_most_agreement():
    rows = choices(1000, 40)
    habits = [[answer + str(number % 7) * (answer != "A") for answer in row] for number, row in enumerate(rows)]
    assert len(flagged(check(habits, "A"))) <= 30  # of 71,000 pairs who have every mistake in the same form


def test_one_short_answer_that_is_the_same_to_the_letter_is_no_flag():
    rows = sentences(30)
    rows[0][0] = rows[1][0] = "it is a cat of no use to me or you"
    assert flagged(check(rows)) == []


def test_short_identical_answers_are_shown_as_the_reason():
    rows = sentences(30)
    rows[0][:3] = rows[1][:3] = ["Osmosys", "Diffusian", "Turgur"]
    pair = check(rows).pairs[0]
    assert (pair.flagged, len(pair.passages)) == (True, 3)
    assert "written answers to 3 questions" in pair.reasons[0]


def test_a_ring_shares_several_answers_and_a_textbook_gives_each_to_others():
    ring, recited = sentences(30, 6), sentences(30, 6)
    for question in range(3):
        for student in (1, 2, 3):
            ring[student][question] = ring[0][question]
    for question in range(2):
        for student in (1, 10 + question, 20 + question):
            recited[student][question] = recited[0][question]
    assert check(ring).groups == [NAMES]
    assert flagged(check(recited)) == []
