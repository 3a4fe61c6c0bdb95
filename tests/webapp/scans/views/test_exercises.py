"""A test and a lab class on the site: the grid, the view by question, tables, pictures and the exports."""

import json

import pypdfium2
import pytest
from django.urls import reverse

from tests.support.checks import check, flagged_names
from tests.support.exercises import NAMES, choices, copied, graph, lab_class, measurements, moodle_quiz
from tests.support.pages import by_name, texts, visit, words
from tests.support.uploading import hand_in


def checked(assignment, client, teacher, files):
    assignment.paraphrase = False
    assignment.save()
    hand_in(assignment, files)
    client.force_login(teacher)
    scan = check(assignment)
    assert flagged_names(scan) == [NAMES[:2]]
    return scan, *(by_name(assignment)[name] for name in NAMES[:2])


@pytest.fixture
def quiz(assignment, client, teacher):
    rows = choices()
    rows[0][0], rows[0][-1], rows[1][-1] = "<b>Ann Abara's guess</b>", "C", "only the second says this"
    return checked(assignment, client, teacher, {"quiz.csv": moodle_quiz(copied(rows))})


@pytest.fixture
def lab(assignment, client, teacher):
    return checked(assignment, client, teacher, lab_class(8, s1={"rows": measurements(0), "pictures": [graph(0, 0.8)]}))


def case_file(client, a, b, **query):
    pdf = pypdfium2.PdfDocument(client.get(reverse("exports:case_file", args=[a.pk, b.pk]), query).getvalue())
    pictures = sum(isinstance(each, pypdfium2.PdfImage) for page in pdf for each in page.get_objects())
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split()), pictures


def test_the_grid_has_each_question_with_the_most_telling_first(client, quiz):
    page = visit(client, "pair", *quiz[1:])
    rows = texts(page, "#answers tbody tr")
    assert len(rows) == 30
    assert rows[0].startswith("Which fits gap 1?Right answer: A")
    assert rows[0].count("<b>Ann Abara's guess</b>Wrong nobody else gave it") == 2
    assert "Started 2 March 2026 9:00 AM Finished 2 March 2026 9:11 AM" in words(page, "#answers thead")


def test_any_two_students_have_a_grid(client, assignment, quiz):
    assert len(visit(client, "pair", quiz[1], by_name(assignment)["Pupil 030"]).css("#answers tbody tr")) == 30


def test_the_view_by_question_names_those_who_share_a_rare_answer(client, assignment, quiz):
    assert "By question" in words(visit(client, "report", assignment))
    first = visit(client, "questions", assignment).css_first("section.card")
    assert texts(first, "h2") == ["Which fits gap 1?"]
    assert "<b>Ann Abara's guess</b> Wrong 2 Ann Abara, Bo Brandt · Open side by side" in texts(first, "tbody tr")


def test_hidden_names_are_hidden_in_answers_too(client, assignment, quiz):
    client.post(reverse("courses:hide_names"), {"hide": "yes"})
    assert "Abara" not in words(visit(client, "questions", assignment)) + words(visit(client, "pair", *quiz[1:]))


def test_a_students_copy_has_only_the_answers_that_match(client, quiz):
    whole, own = case_file(client, *quiz[1:])[0], case_file(client, *quiz[1:], copy="a")[0]
    assert "Which fits gap 30?" in own
    assert "only the second says this" in whole
    assert "only the second" not in own
    assert "9:11 AM" not in own


def test_the_export_has_the_grid_and_the_times(client, quiz):
    report = json.loads(client.get(reverse("exports:scan", args=[quiz[0].pk, "json"])).getvalue())
    assert report["pairs"][0]["answers"][0]["question"] == "Which fits gap 1?"
    assert report["submissions"][0]["finished"] == "2 March 2026 9:10 AM"


def test_tables_are_tables_and_pictures_stand_side_by_side(client, lab):
    page = visit(client, "pair", *lab[1:])
    tables = [[texts(row, "td") for row in table.css("tr")] for table in page.css(".card table.written")]
    assert tables == [measurements(0)] * 2
    assert len(page.css(".pane table.written")) == len(page.css("figure img")) == 2
    assert case_file(client, *lab[1:])[1] == 2


def test_a_picture_may_have_a_name_in_it(client, lab):
    assert case_file(client, *lab[1:], copy="a")[1] == 1
    client.post(reverse("courses:hide_names"), {"hide": "yes"})
    assert not visit(client, "pair", *lab[1:]).css("figure img")
