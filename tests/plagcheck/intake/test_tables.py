import csv

import pytest

from plagcheck.intake.results import Choices, Columns, IntakeError, SeveralAssignments
from plagcheck.reading import Limits
from plagcheck.sections import Section
from tests.support.downloads import FORM, JOSE, MIRA, csv_of, handed_in, xlsx_of, zip_of

HEADER, MIRAS_ROW, JOSES_ROW = FORM
ANSWERS = [("José Núñez", JOSE), ("Mira Okafor", MIRA)]


def answers(intake):
    return [(s.name, s.files[0].text if s.files else None) for s in intake.submissions if not s.superseded]


SAVED_AS = {
    "utf-16.txt": csv_of(FORM, "utf-16", delimiter="\t"),
    "windows.CSV": csv_of(FORM, "cp1252", delimiter=";"),
    "marked.csv": csv_of(FORM, "utf-8-sig", quoting=csv.QUOTE_ALL),
    "pipes.csv": csv_of(FORM, delimiter="|"),
    "old mac.csv": csv_of(FORM).replace(b"\r\n", b"\r").replace(b"\n", b"\r"),
    "no ending": csv_of(FORM),
    "sep.csv": b"sep=;\r\n" + csv_of(FORM, delimiter=";"),
    "upper.csv": csv_of([[f" {title.upper()} " for title in HEADER], MIRAS_ROW, JOSES_ROW]),
    "gaps.csv": csv_of([[], HEADER, [""] * 6, MIRAS_ROW, [], JOSES_ROW, [""] * 6]),
    "title.csv": csv_of([["History, week 3"], ["Name", "Essay 1"], [], *FORM], delimiter=";"),
    "margins.csv": csv_of([["", *row, ""] for row in FORM]),
    "joined.csv": csv_of([HEADER, MIRAS_ROW, HEADER, JOSES_ROW]),
    "form.xlsx": xlsx_of([["History"], [], *FORM]),
    "two sheets.xlsx": xlsx_of([["Read me"]], [HEADER, MIRAS_ROW], [HEADER, JOSES_ROW]),
    "workbook.csv": xlsx_of(FORM),
    "form.csv.zip": zip_of({"form.csv": csv_of(FORM)}),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_table_gives_the_same_answers_however_it_was_saved(upload, name):
    intake = upload({name: SAVED_AS[name]})
    assert answers(intake) == ANSWERS
    assert [s.key for s in intake.submissions] == [s.key for s in upload({"a.csv": csv_of(FORM)}).submissions]


@pytest.mark.parametrize(
    "header",
    [
        "Last name,First name,Email address,Grade/10.00,Question 1,Response 1,Right answer 1,Question 2,Response 2",
        "Nachname,Vorname,E-Mail-Adresse,Bewertung/10,Frage 1,Antwort 1,Richtige Antwort 1,Frage 2,Antwort 2",
    ],
)
def test_a_quiz_compares_only_responses_each_in_its_place(upload, header):
    rows = [
        header.split(","),
        ["Okafor", "Mira", "m@example.edu", "7", "Why?", MIRA, JOSE, "How?", "-"],
        ["Núñez", "José", "j@example.edu", "7", "Why?", "-", JOSE, "How?", JOSE],
        ["Nair", "Priya", "p@example.edu", "0", "Why?", "-", JOSE, "How?", "-"],
        ["Overall average", "", "", "5", "", "", "", "", ""],
    ]
    intake = upload({"quiz.csv": csv_of(rows)})
    assert answers(intake) == [("José Núñez", JOSE), ("Mira Okafor", MIRA), ("Priya Nair", None)]
    jose, mira = (submission.files[0].sections for submission in intake.submissions[:2])
    assert jose == (Section(0, len(JOSE), name="How?", question=2),)
    assert mira == (Section(0, len(MIRA), name="Why?", question=1, key=JOSE),)


def test_a_lone_answer_is_plain_prose(upload):
    intake = upload({"answers.csv": csv_of([["Name", "Why?"], ["Mira Okafor", MIRA], ["José Núñez", JOSE]])})
    assert [(each.files[0].text, each.files[0].sections) for each in intake.submissions] == [(JOSE, ()), (MIRA, ())]


def test_the_same_words_under_another_question_are_another_attempt(upload):
    rows = [["Email", "Why?", "How?"], ["m@example.edu", MIRA, ""], ["m@example.edu", "", MIRA]]
    first, second = upload({"answers.csv": csv_of(rows)}).submissions
    assert (first.superseded, second.superseded, second.files[0].sections[0].question) == (True, False, 2)


def test_an_anonymous_microsoft_form_is_named_by_its_own_question(upload):
    rows = [["ID", "Email", "Name", "What is your name?", "Question 1", "Feedback - Question 1"]]
    rows += [[n, "anonymous", "", name, text, MIRA] for n, (name, text) in enumerate(ANSWERS)]
    assert answers(upload({"form.xlsx": xlsx_of(rows)})) == ANSWERS


def test_ticked_options_are_not_compared_but_a_ring_of_copies_is(upload):
    options = ["The treaty was too harsh on the defeated side", "The treaty was never enforced by the winners"]
    rows = [["Name", "Pick one", "Explain"], *([f"Name {n}", options[n % 2], MIRA] for n in range(6))]
    assert upload({"form.csv": csv_of(rows)}).tables[0].columns == Columns((0,), None, (2,))


def test_a_later_row_with_the_same_email_supersedes_unless_it_is_blank(upload):
    again = [*MIRAS_ROW[:1], "MIRA@example.edu", *MIRAS_ROW[2:5]]
    intake = upload({"form.csv": csv_of([HEADER, MIRAS_ROW, [*again, JOSE], [*again, ""]])})
    assert [(s.files[0].text, s.superseded) for s in intake.submissions] == [(MIRA, True), (JOSE, False)]


def test_namesakes_without_emails_stay_apart_and_nameless_rows_are_numbered(upload):
    rows = [["Name", "Essay"], ["Wei Chen", MIRA], ["Wei Chen", MIRA], ["", JOSE]]
    assert answers(upload({"a.csv": csv_of(rows)})) == [("Row 3", JOSE), ("Wei Chen", MIRA), ("Wei Chen", MIRA)]
    assert answers(upload({"a.csv": csv_of([["Essay"], [MIRA], [JOSE]])})) == [("Row 1", MIRA), ("Row 2", JOSE)]


def test_the_teacher_can_correct_the_columns(upload):
    files = {"all.zip": zip_of({"form.csv": csv_of(FORM)})}
    (table,) = upload(files).tables
    assert (table.headers, table.example[2], table.columns) == (tuple(HEADER), "Mira", Columns((2, 3), 1, (5,)))
    again = {table.name: table.file.path.read_bytes()}
    corrected = upload(again, choices=Choices(columns={table.name: Columns((3,), 1, (4,))}))
    assert answers(corrected) == [("Núñez", "Period 2"), ("Okafor", "Period 2")]
    with pytest.raises(IntakeError, match="only 6 columns"):
        upload(again, choices=Choices(columns={table.name: Columns(answers=(6,))}))


def test_sections_tables_are_one_class_and_different_quizzes_are_asked_about(upload):
    sections = {f"{row[2]}.csv.zip": zip_of({"form.csv": csv_of([HEADER, row])}) for row in FORM[1:]}
    assert answers(upload(sections)) == ANSWERS
    with pytest.raises(SeveralAssignments):
        upload({"a.csv": csv_of(FORM), "b.csv": csv_of([[*HEADER[:5], "Another question"], MIRAS_ROW])})


def test_a_roster_is_left_out_and_a_students_own_table_is_their_work(upload):
    roster = csv_of([row[:5] for row in FORM])
    intake = upload({"roster.csv": roster, "Mira/data.csv": csv_of(FORM), "Wei.csv": "x,y\n1,2\n"})
    assert handed_in(intake) == [("Mira", ["data.csv"]), ("Wei", ["Wei.csv"])]
    assert "no column of written answers" in intake.left_out[0].refusal


def test_one_essay_is_not_taken_for_a_table(upload):
    text = 'Name, class and date\nWhen I was young, we lived by the sea for some years\n"Hello" she said'
    assert handed_in(upload({"Mira.txt": text})) == [("Mira", ["Mira.txt"])]


def far_cell():
    rows = [["Name", "Essay"], {"XFD": "x"}, *([[]] * 100_000), ["x"]]
    return xlsx_of(rows)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: csv_of(FORM) + b'x,x@example.edu,A,B,C,"cut off in the', "line 6"),
        (lambda: csv_of(FORM) + b"x,x@example.edu,A,B,C,commas, not quoted", "row 3"),
        (lambda: csv_of([HEADER, *[MIRAS_ROW] * 11]), "too large"),
        (lambda: xlsx_of(FORM)[:-100], "damaged"),
        (far_cell, "too large"),
    ],
)
def test_a_table_that_would_be_misread_is_refused_with_the_cause(upload, content, cause):
    intake = upload({"form.csv": content()}, limits=Limits(files=10))
    assert not intake.submissions
    assert cause in intake.left_out[0].refusal


CLASS = [[name, f"{name[0]}@example.edu", f"{JOSE} So says {name}."] for name in ("Ann Lee", "Bo Lee", "Cy Wu")]


def answers_by_name(intake):
    return {s.name: [file.text for file in s.files] for s in intake.submissions if not s.superseded}


@pytest.mark.parametrize(
    "rows",
    [
        CLASS,
        [[name, answer] for name, _, answer in CLASS],
        [["Фамилия и имя", "Почему?"], *([name, answer] for name, _, answer in CLASS)],
        [["Name", "Email", "Why?"], *([name, "office@example.edu", answer] for name, _, answer in CLASS)],
        [["Name", "Email", "Why?"], *([name, f"{name[-2:]}@example.edu", answer] for name, _, answer in CLASS)],
    ],
    ids=["no header", "no header or email", "another language", "the school's address", "a parent's address"],
)
def test_no_row_is_lost_or_taken_for_somebody_elses(upload, rows):
    intake = upload({"a.csv": csv_of(rows)})
    assert answers_by_name(intake) == {name: [answer] for name, _, answer in CLASS}
    emails = [s.people[0].email for s in intake.submissions if s.people[0].email]
    assert len(emails) == len(set(emails))


def test_a_row_for_each_question_is_no_second_attempt(upload):
    rows = [[name, email, f"Q{n}", f"{n}. {answer}"] for name, email, answer in CLASS for n in (1, 2)]
    intake = upload({"a.csv": csv_of([["Name", "Email", "Question", "Answer"], *rows])})
    assert answers_by_name(intake) == {name: [f"1. {answer}", f"2. {answer}"] for name, _, answer in CLASS}


def test_a_table_from_each_student_is_their_work(upload):
    intake = upload({f"{name}.csv": csv_of([["Name", "Notes"], ["Fern", answer]]) for name, _, answer in CLASS})
    assert [s.name for s in intake.submissions] == [name for name, _, _ in CLASS]


@pytest.mark.parametrize(
    ("header", "earlier", "between", "later"),
    [
        ("Timestamp", "2026/03/09 9:05:33 AM GMT+1", "2026/03/09 10:00:00 AM GMT+1", "2026/03/09 1:05:33 PM GMT+1"),
        ("Timestamp", "2/28/2026 21:05:33", "3/1/2026 8:00:00", "3/2/2026 9:05:33"),
        ("TIMESTAMP", "12/02/2026 21:05:33", "28/02/2026 08:00:00", "01/03/2026 09:05:33"),
        ("Completion time", "2026-03-05 21:05:33", "2026-03-06 08:00:00", "2026-04-04 09:05:33"),
        ("Started on", "9 March 2026  9:05 PM", "-", "14 March 2026  9:05 AM"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_the_later_attempt_counts_however_the_table_is_sorted(upload, header, earlier, between, later, step):
    rows = [
        [earlier, "mira@example.edu", "This is what I thought at first."],
        [between, "wei@example.edu", "This is all that I have to say."],
        [later, "mira@example.edu", "This is what I think by now."],
    ]
    intake = upload({"form.csv": csv_of([[header, "Email", "Why?"], *rows[::step]])})
    assert answers(intake) == [("mira@example.edu", rows[2][2]), ("wei@example.edu", rows[1][2])]
