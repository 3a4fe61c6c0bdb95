"""A case file of programs or of a test says only what holds for that kind, and keeps it on the page."""

import re

import pypdfium2

from tests.support.checks import run_jobs
from tests.support.exercises import choices, copied, moodle_quiz
from tests.support.programs import program, written
from tests.support.reports import pdf_text
from tests.support.uploading import hand_in
from webapp.scans.exports import export_case_file


def case_file(assignment, files):
    hand_in(assignment, files)
    run_jobs()
    pair = assignment.scans.current().get().pairs.get(flagged=True)
    return export_case_file(assignment, pair.a, pair.b).content


def test_a_line_of_code_without_spaces_wraps(assignment):
    files = {f"Student {n}/main.c": written(program(n), "c") for n in range(6)}
    names = ",".join(f"mark{letter}ofPupil" for letter in "ABCDEFGHIJKLMNOP")
    files["Student 0/main.c"] += f"\nint total() {{\n    int {names};\n    return {names.replace(',', '+')};\n}}\n"
    content = case_file(assignment, files | {"Student 6/main.c": files["Student 0/main.c"]})

    assert "markPofPupil" in pdf_text(content) and "or a cosine of" not in pdf_text(content)
    with pypdfium2.PdfDocument(content) as pdf:
        for page in pdf:
            text = page.get_textpage()
            assert max(text.get_charbox(at)[2] for at in range(text.count_chars())) < page.get_width() - 50


def test_choices_have_no_cosine(assignment):
    text = pdf_text(case_file(assignment, {"quiz.csv": moodle_quiz(copied(choices()))}))
    assert "Flagged at a score of 0.5 Shortest" in text
    assert "score cosine" not in text and "Unknown" not in text


def test_the_whole_of_a_test_has_each_answer_under_its_question(assignment):
    rows = copied(choices())
    whole = pdf_text(case_file(assignment, {"quiz.csv": moodle_quiz(rows)})).split("the whole text")[1]
    assert re.findall(r"Which fits gap (\d+)\?[\W\d]*([A-D])", whole) == [(str(n), a) for n, a in enumerate(rows[0], 1)]
