"""Worksheets are cut into answers, and judged as a test is."""

import pytest

from plagcheck import compare, read
from plagcheck.answers.worksheets import cut
from tests.support import documents
from tests.support.essays import VOCABULARY, class_texts
from tests.support.exercises import NAMES, choices, copied, name

ASKED = [f"{q}. Which option fits {VOCABULARY[q]} in the passage?" for q in range(1, 31)]


def filled(number, answers, between):
    lines = (f"{question}{between}{answer}" for question, answer in zip(ASKED, answers, strict=True))
    return "\n\n".join([f"Name: {name(number)}", *lines])


@pytest.mark.parametrize("has_template", [True, False])
@pytest.mark.parametrize("between", [" ", "\n\n", "\n\nAnswer: "])
def test_a_copied_worksheet_is_the_only_flag(between, has_template):
    texts = {name(n): filled(n, row, between) for n, row in enumerate(copied(choices()))}
    templates = [filled(0, ["________"] * 30, between).replace(NAMES[0], "______")] * has_template
    report = compare(texts, templates=templates, paraphrase=False)
    assert [(pair.a, pair.b) for pair in report.pairs if pair.flagged] == [(NAMES[0], NAMES[1])]
    grid = report.pairs[0].evidence.answers
    assert sorted(row.question for row in grid) == sorted(ASKED)
    assert {texts[NAMES[0]][row.a_start : row.a_end] for row in grid} <= set("ABCD")


def test_word_and_pdf_give_the_same_answers(tmp_path):
    text = filled(0, choices()[0], "\n\n")
    (tmp_path / "a.docx").write_bytes(documents.docx(text))
    (tmp_path / "a.pdf").write_bytes(documents.typeset(text))
    texts = [read(tmp_path / file).text for file in ("a.docx", "a.pdf")]
    for own, answers in zip(texts, cut(texts, 2, ["\n\n".join(ASKED)]), strict=True):
        assert [own[answer.start : answer.end] for answer in answers] == choices()[0]


def test_a_blank_or_a_deleted_question_moves_no_other_answer():
    template = "\n\n".join(ASKED[:5])
    texts = [f"{ASKED[0]} x\n{ASKED[1]} ____\n{ASKED[3]} y\n{ASKED[4]} z"] * 2
    assert [(texts[0][s.start : s.end], s.question) for s in cut(texts, 2, [template])[0]] == [
        ("x", 1),
        ("y", 4),
        ("z", 5),
    ]


def test_essays_under_their_task_are_no_worksheets():
    task = "\n\n".join(ASKED[:4])
    texts = [f"{task}\n\n{text}" for text in class_texts().values()]
    assert not any(cut(texts, len(texts), [task]))
