import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support import documents
from tests.support.checks import add_work, essay, flagged_names, run_jobs
from tests.support.uploading import counted, hand_in, moodle, names, stored_files, table, teams
from webapp.audit.models import AuditEntry
from webapp.courses.models import Course, Document, Kind
from webapp.mail.models import Email
from webapp.review import cases
from webapp.review.models import Case


@pytest.fixture(autouse=True)
def _signed_in(client, teacher):
    client.force_login(teacher)


def url(name, row):
    app = "privacy" if name.startswith("delete_") else "courses"
    return reverse(f"{app}:{name}", args=[row.pk])


def flagged(assignment):
    run_jobs()
    return flagged_names(assignment.scans.current().get())


def test_every_file_that_was_not_compared_is_listed_with_its_cause(client, assignment):
    files = {"Ann Lee.txt": essay(1), "Bo Diaz.docx": documents.locked_docx(), "Cy Wu.txt": "Yes, I agree."}
    hand_in(assignment, files)
    run_jobs()

    page = client.get(url("submissions", assignment), {"show": "problems"}).text

    assert "password" in page and "too short" in page.lower()
    assert "Ann Lee" not in page


def test_an_original_is_only_ever_an_attachment(client, assignment):
    hand_in(assignment, {'Zoë "Z" <b>.html': b"<p>caf\xe9</p>"})

    response = client.get(url("download", Document.objects.get()))

    assert response.getvalue() == b"<p>caf\xe9</p>"
    assert response["Content-Disposition"].startswith("attachment; filename*=utf-8''Zo%C3%AB")
    assert (response["Content-Type"], response["X-Content-Type-Options"]) == ("application/octet-stream", "nosniff")
    assert AuditEntry.objects.filter(action="export").count() == 1


def test_names_stay_text(client, course, assignment):
    hand_in(assignment, {"<img src=x>.txt": "one", "other.txt": "two"})
    submission = assignment.submissions.get(name="<img src=x>")
    pages = [("submissions", assignment), ("submission", submission), ("students", course)]

    for name, row in [*pages, ("delete_submission", submission), ("student", submission.students.get())]:
        page = client.get(url(name, row)).text
        assert "&lt;img src=x&gt;" in page and "<img src=x>" not in page


@pytest.mark.parametrize("name", ["submissions", "materials", "students"])
def test_lists_take_a_fixed_number_of_queries(client, course, assignment, name):
    def queries(numbers):
        for kind in Kind.values:
            add_work(assignment, {f"Student {number}": "text" for number in numbers}, kind)
        with CaptureQueriesContext(connection) as captured:
            assert client.get(url(name, course if name == "students" else assignment)).status_code == 200
        return len(captured)

    assert queries(range(2)) == queries(range(2, 60))


def test_late_work_updates_the_report_and_keeps_decisions(assignment):
    hand_in(assignment, {moodle("Ann Lee", 1): essay(1), moodle("Bo Diaz", 2): essay(1), moodle("Cy Wu", 3): essay(2)})
    run_jobs()
    Case.objects.update(decision="permitted", version=1)

    hand_in(assignment, {moodle("Di Roy", 4): essay(2)})

    assert Document.objects.filter(state="waiting").count() == 1
    assert flagged(assignment) == [["Ann Lee", "Bo Diaz"], ["Cy Wu", "Di Roy"]]
    assert cases.find(assignment, *assignment.submissions.order_by("name")[:2]).decision == "permitted"


def test_merging_and_splitting_again_restores_the_pair(client, course, assignment):
    hand_in(assignment, {"Ann Lee.txt": essay(1), "Bo Diaz.txt": essay(1)})
    ann, bo = assignment.submissions.order_by("name")
    moved = bo.documents.get()

    client.post(url("submissions", assignment), {"action": "merge", "submission": [ann.pk, bo.pk]})
    assert (names(assignment), flagged(assignment)) == (["Ann Lee"], [])

    client.post(url("submission", ann), {"action": "split", "document": moved.pk})
    assert flagged(assignment) == [["Ann Lee", "Bo Diaz"]]
    assert course.students.count() == 2


def test_a_folder_taken_for_one_student_can_be_split_by_file(client, assignment):
    hand_in(assignment, {moodle("Ann Lee", 1, f"{name}.txt"): essay(1) for name in ("Bo Diaz", "Cy Wu")})

    client.post(url("submission", assignment.submissions.get()), {"action": "split_all"})

    assert flagged(assignment) == [["Bo Diaz", "Cy Wu"]]


def test_a_removed_submission_can_be_put_back(client, scan, assignment):
    ticked = {"submission": assignment.submissions.get(name="Student 1").pk}
    before = flagged(assignment)

    client.post(url("submissions", assignment), {"action": "remove", **ticked})
    assert ["Student 1", "Student 2"] not in flagged(assignment)
    client.post(url("submissions", assignment), {"action": "restore", **ticked})
    assert flagged(assignment) == before


def test_a_referred_pair_is_neither_merged_nor_deleted(client, scan, assignment):
    Case.objects.update(decision="referred", version=1)
    pair = assignment.submissions.filter(name__in=["Student 1", "Student 2"])
    merge = {"action": "merge", "submission": [submission.pk for submission in pair]}

    assert "Withdraw the referral" in client.post(url("submissions", assignment), merge, follow=True).text
    assert "was not deleted" in client.post(url("delete_assignment", assignment), follow=True).text
    assert [submission.documents.count() for submission in pair] == [1, 1]


def test_an_earlier_attempt_can_be_included(client, assignment):
    hand_in(assignment, {teams("Ann Lee", 1): "one", teams("Ann Lee", 2): "two"})
    ann = assignment.submissions.get()
    assert "Superseded" in client.get(url("submissions", assignment)).text

    client.post(url("submission", ann), {"include": ann.documents.get(superseded=True).pk})

    assert counted(ann) == ["one", "two"]


def test_columns_are_corrected_on_their_page(client, assignment):
    hand_in(assignment, {"a.csv": table(["Name", "Nickname", "Why?"], ["Ann Lee", "Annie", essay(1)])})
    page = url("columns", assignment.tables.get())

    assert "at least one column" in client.post(page, {"column_1": "names"}).text
    client.post(page, {"column_1": "names", "column_2": "answers"})

    assert names(assignment) == ["Annie"]


@pytest.mark.parametrize("first", [True, False])
def test_a_template_counts_whether_it_comes_before_or_after_the_work(client, assignment, first):
    task = essay(9)
    steps = [
        lambda: client.post(url("add_text", assignment), {"kind": "template", "text": task}),
        lambda: hand_in(assignment, {"Ann Lee.txt": task + essay(1), "Bo Diaz.txt": task + essay(2)}),
    ]
    for step in steps if first else reversed(steps):
        step()
        run_jobs()

    assert flagged(assignment) == []
    assert assignment.scans.count() == (1 if first else 2)


def test_templates_uploaded_before_the_work_send_no_report(assignment):
    hand_in(assignment, {"task.txt": essay(9)}, Kind.TEMPLATE)
    run_jobs()

    assert assignment.submissions.templates().get().text.split() == essay(9).split()
    assert not Email.objects.exists()


def test_all_sources_can_be_removed_at_once(client, assignment):
    add_work(assignment, {"Ann Lee": essay(1)})
    add_work(assignment, {"One": essay(1), "Two": essay(2)}, Kind.SOURCE)

    client.post(url("materials", assignment), {"kind": "source", "action": "remove"})
    assert flagged(assignment) == []
    client.post(url("materials", assignment), {"kind": "source", "action": "restore"})
    assert flagged(assignment) == [["Ann Lee", "One"]]


def test_a_colleague_is_added_and_the_last_teacher_cannot_leave(client, course, teacher, stranger):
    assert (
        "at least one teacher"
        in client.post(url("remove_colleague", course), {"teacher": teacher.pk}, follow=True).text
    )
    assert "Nobody has an account" in client.post(url("add_colleague", course), {"email": "x@y.org"}, follow=True).text

    client.post(url("add_colleague", course), {"email": stranger.email.upper()})
    response = client.post(url("remove_colleague", course), {"teacher": teacher.pk})

    assert (list(course.teachers.all()), response.url) == ([stranger], "/")


def test_an_assignment_is_created_in_a_course_and_renamed(client, course):
    client.post(url("course", course), {"name": "Esay"})
    client.post(url("edit_assignment", course.assignments.get()), {"name": "Essay"})

    assert course.assignments.get().name == "Essay"


def test_names_in_emails_are_off_until_asked_for(client, course):
    assert not course.names_in_emails
    client.post(url("settings", course), {"name": "History", "names_in_emails": "on"})

    assert Course.objects.get().names_in_emails


@pytest.mark.parametrize("kind", ["submission", "assignment", "course"])
def test_deleting_asks_first_and_then_takes_the_files(
    client, course, assignment, django_capture_on_commit_callbacks, kind
):
    hand_in(assignment, {"Ann Lee.txt": "one"})
    page = url(f"delete_{kind}", {"course": course, "assignment": assignment}.get(kind, assignment.submissions.get()))

    assert "cannot be undone" in client.get(page).text
    assert stored_files() == [b"one"]
    with django_capture_on_commit_callbacks(execute=True):
        client.post(page)

    assert (stored_files(), Document.objects.count()) == ([], 0)
    assert AuditEntry.objects.filter(action="delete").count() == 1
