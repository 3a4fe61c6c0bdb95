"""Each program's export of a test gives the same questions, answers and marks."""

import pytest

from tests.support.downloads import csv_of, xlsx_of

ASKED = ["Capital of Peru?", "6 x 7?", "Largest planet?"]
KEY = ["Lima", "42", "Jupiter"]
GIVEN = {"Ann Abara": ["Lima", "48", "Saturn"], "Bo Brandt": KEY, "Cy Castro": ["Quito", "42", "Jupiter"]}
BEGUN, DONE = "2026-03-02 09:00:00", "2026-03-02 09:20:00"


def export(first, about, titles, cells, last=(), shuffled=False):
    rows = [[*first, *(title for q in range(3) for title in titles(q)), *last]]
    for number, (name, answers) in enumerate(GIVEN.items()):
        order = [(q + number * shuffled) % 3 for q in range(3)]
        asked = [cell for q in order for cell in cells(q, answers[q], int(answers[q] == KEY[q]))]
        rows.append([*about(number, name), *asked, *["1"] * len(last)])
    return rows


EXPORTS = {
    "Google Forms": export(
        ["Timestamp", "Name", "Total score"],
        lambda n, name: [DONE, name, "2.00 / 3"],
        lambda q: [ASKED[q], f"{ASKED[q]} [Score]", f"{ASKED[q]} [Feedback]"],
        lambda q, answer, right: [answer, f"{right}.00 / 1", "Look again at the notes from last week."],
    ),
    "Microsoft Forms": export(
        ["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Quiz feedback"],
        lambda n, name: [
            str(n),
            BEGUN,
            DONE,
            f"p{n}@example.edu",
            name,
            "2",
            "Well done, and see me after the lesson.",
        ],
        lambda q: [ASKED[q], f"Points - {ASKED[q]}", f"Feedback - {ASKED[q]}"],
        lambda q, answer, right: [answer, str(right), ""],
    ),
    "Microsoft Forms in German": export(
        ["ID", "Startzeit", "Fertigstellungszeit", "E-Mail", "Name", "Gesamtpunktzahl", "Quizfeedback"],
        lambda n, name: [str(n), BEGUN, DONE, f"p{n}@example.edu", name, "2", "Gut gemacht, und nun weiter so, bitte."],
        lambda q: [ASKED[q], f"Punkte – {ASKED[q]}", f"Feedback – {ASKED[q]}"],
        lambda q, answer, right: [answer, str(right), ""],
    ),
    "Moodle": export(
        ["Last name", "First name", "State", "Started on", "Completed", "Grade/3.00"],
        lambda n, name: [*name.split()[::-1], "Finished", BEGUN, DONE, "2.00"],
        lambda q: [f"Question {q + 1}", f"Response {q + 1}", f"Right answer {q + 1}"],
        lambda q, answer, right: [f"{ASKED[q]}\n: {answer}\n; other", answer, KEY[q]],
        shuffled=True,
    ),
    "Canvas": export(
        ["name", "id", "sis_id", "section", "submitted", "attempt"],
        lambda n, name: [name, f"{n}", f"S{n}", "Geography", DONE, "1"],
        lambda q: [f"55{q}: {ASKED[q]}", "1.0"],
        lambda q, answer, right: [answer, f"{right}.0"],
        ["n correct", "n incorrect", "score"],
    ),
    "Canvas New Quizzes": export(
        ["Name", "ID", "SISID", "SectionNames", "Submitted", "ElapsedTime", "Attempt"],
        lambda n, name: [name, f"{n}", f"S{n}", "Geography", DONE, "00:20:00", "1"],
        lambda q: ["ItemID", "ItemType", ASKED[q], "EarnedPoints", "Status"],
        lambda q, answer, right: [f"{q}", "choice", answer, f"{right}.0", "Graded"],
        ["NumberOfCorrect", "OverallScore"],
    ),
    "Blackboard": export(
        ["Username", "Last Name", "First Name"],
        lambda n, name: [f"u{n}", *name.split()[::-1]],
        lambda q: [
            f"{t} {q + 1}"
            for t in ("Question ID", "Question", "Answer", "Possible Points", "Auto Score", "Manual Score")
        ],
        lambda q, answer, right: [f"Question ID {q}", f"<p>{ASKED[q]}</p>", answer, "2", str(2 * right), ""],
        shuffled=True,
    ),
    "Blackboard by question": [
        ["Username", "Last Name", "First Name", "Question ID", "Question", "Answer", "Possible Points", "Auto Score"],
        *(
            [f"u{n}", *name.split()[::-1], f"Question ID {q}", ASKED[q], answer, "1", str(int(answer == KEY[q]))]
            for n, (name, answers) in enumerate(GIVEN.items())
            for q, answer in enumerate(answers)
        ),
    ],
}


def answers(intake):
    found = {}
    for work in intake.submissions:
        for file in work.files:
            found.setdefault(work.name, {}).update({s.name: (file.text[s.start : s.end], s) for s in file.sections})
    return found


@pytest.mark.parametrize("saved", [("quiz.csv", csv_of), ("quiz.xlsx", xlsx_of)], ids=["csv", "xlsx"])
@pytest.mark.parametrize("program", EXPORTS)
def test_only_the_answers_are_read_each_with_its_question_and_mark(upload, program, saved):
    found = answers(upload({saved[0]: saved[1](EXPORTS[program])}))
    assert {name: [own[asked][0] for asked in ASKED] for name, own in found.items()} == GIVEN
    assert len({(asked, section.question) for own in found.values() for asked, (_, section) in own.items()}) == 3
    marks = [
        section.right if section.right is not None else section.key == text
        for text, section in (found["Ann Abara"][asked] for asked in ASKED)
    ]
    assert marks == [True, False, False]


def test_times_and_the_section_come_along(upload):
    moodle, canvas = (upload({"quiz.csv": csv_of(EXPORTS[program])}).submissions[0] for program in ("Moodle", "Canvas"))
    assert [(mark.role, mark.label) for mark in moodle.files[0].marks] == [("started", BEGUN), ("finished", DONE)]
    assert canvas.section == "Geography"


def test_full_marks_are_the_key_where_there_is_only_a_total(upload):
    rows = [[DONE, name, f"{3 if own == KEY else 1} / 3", *own] for name, own in GIVEN.items()]
    found = answers(upload({"quiz.csv": csv_of([["Timestamp", "Name", "Score", *ASKED], *rows])}))
    assert [name for name, own in found.items() if own[ASKED[0]][1].right] == ["Bo Brandt"]


def test_a_list_of_marks_is_no_test(upload):
    rows = [["Name", "Essay", "Project", "Oral", "Final"], *([name, "71", "64", "80", "B"] for name in GIVEN)]
    assert not upload({"marks.csv": csv_of(rows)}).submissions
