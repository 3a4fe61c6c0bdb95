import pytest

from plagcheck.intake.results import Columns
from tests.support.checks import essay
from tests.support.uploading import hand_in, names, original, stored_files, table, zipped
from webapp.courses import tables
from webapp.courses.errors import Refused
from webapp.courses.models import Document
from webapp.privacy import deletion

HEADER = ["Name", "Email", "Nickname", "First question", "Second question"]
ROWS = [
    ["Ann Lee", "ann@example.edu", "Annie", essay(1, 40), essay(2, 40)],
    ["Bo Diaz", "bo@example.edu", "Bobo", essay(3, 40), ""],
]
LATE = ["Cy Wu", "cy@example.edu", "Cyril", essay(5, 40), essay(6, 40)]


def texts(assignment):
    return {submission.name: submission.text.split() for submission in assignment.submissions.work()}


@pytest.fixture(params=["loose", "zipped"])
def kept(request, assignment):
    files = {"answers.csv": table(HEADER, *ROWS)}
    hand_in(assignment, files if request.param == "loose" else {"answers.zip": zipped(files)})
    return assignment.tables.get()


def test_correcting_columns_keeps_each_rows_submission(assignment, teacher, kept):
    before = set(assignment.submissions.values_list("pk", flat=True))

    tables.correct(teacher, kept, Columns((2,), 1, (4,)))
    assert texts(assignment) == {"Annie": essay(2, 40).split(), "Bobo": []}
    tables.correct(teacher, kept, Columns((0,), None, (3,)))

    assert texts(assignment) == {"Ann Lee": essay(1, 40).split(), "Bo Diaz": essay(3, 40).split()}
    assert set(assignment.submissions.values_list("pk", flat=True)) == before
    assert assignment.course.students.count() == 2
    assert original(kept).decode() == table(HEADER, *ROWS)


def test_a_later_download_is_read_with_the_corrected_columns(assignment, teacher, kept):
    tables.correct(teacher, kept, Columns((0,), 1, (3,)))
    upload = hand_in(assignment, {"answers (1).csv": table(HEADER, LATE, *ROWS)})

    assert upload.added == 1
    assert texts(assignment)["Cy Wu"] == essay(5, 40).split()
    assert assignment.tables.get().rows.count() == 3


def test_rows_that_turn_out_to_be_one_students_attempts_become_one_submission(assignment, teacher):
    hand_in(assignment, {"answers.csv": table(HEADER, *ROWS, ["A. Lee", "ann@example.edu", "", essay(7, 40), ""])})
    tables.correct(teacher, assignment.tables.get(), Columns((0,), None, (3,)))
    assert names(assignment) == ["A. Lee", "Ann Lee", "Bo Diaz"]

    tables.correct(teacher, assignment.tables.get(), Columns((0,), 1, (3,)))

    assert len(names(assignment)) == 2
    assert Document.objects.filter(superseded=True).count() == 1


def test_columns_that_do_not_fit_change_nothing(assignment, teacher, kept):
    before = texts(assignment)
    with pytest.raises(Refused, match="only 5 columns"):
        tables.correct(teacher, kept, Columns((0,), 1, (9,)))
    assert texts(assignment) == before


def test_deleting_a_row_deletes_the_table_that_holds_it(assignment, teacher, django_capture_on_commit_callbacks):
    hand_in(assignment, {"answers.csv": table(HEADER, *ROWS)})
    with django_capture_on_commit_callbacks(execute=True):
        deletion.delete_submission(teacher, assignment.submissions.get(name="Ann Lee"))

    assert [content.decode().split() for content in stored_files()] == [texts(assignment)["Bo Diaz"]]
