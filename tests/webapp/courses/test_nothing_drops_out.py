"""What a teacher has done, decided or been told stays so, whatever they do next."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from plagcheck.intake.results import Columns
from tests.support.checks import essay, flagged_names, run_jobs
from tests.support.classes import PEOPLE, add, dated_zip, download, first_versions, text
from tests.support.review import case_of, decide
from tests.support.uploading import counted, moodle, names, table
from webapp.courses import editing, materials, tables
from webapp.courses.left_out import left_out
from webapp.privacy import deletion
from webapp.scans.rulings import Decision


@pytest.fixture(autouse=True)
def signed_in(client, teacher, assignment):
    assignment.paraphrase = False
    assignment.save()
    client.force_login(teacher)


def test_an_assignment_is_checked_again_when_its_source_gains_or_loses_work(assignment, course, teacher):
    later = course.assignments.create(name="Essay 2", paraphrase=False)
    add(assignment, {"Anna Berg.txt": essay(1)})
    add(later, {"Wei Chen.txt": essay(2), "Tom Ellis.txt": essay(3)})
    materials.set_earlier(later, teacher, [assignment])
    materials.set_earlier(assignment, teacher, [later])  # and checks do not chase each other
    run_jobs()

    add(assignment, {"Lena Late.txt": essay(2)})
    assert flagged_names(later.scans.current().get()) == [["Lena Late", "Wei Chen"]]
    editing.set_removed(teacher, [assignment.submissions.get(name="Lena Late")], True)
    run_jobs()
    assert flagged_names(later.scans.current().get()) == []


def test_deleting_a_submission_takes_only_the_tables_that_hold_its_student(assignment, teacher):
    add(assignment, {"Wei Chen.txt": essay(1), "Anna Berg.txt": essay(2)})
    add(assignment, {"answers.csv": table(["Name", "Why?"], ["Ann Lee", essay(3)], ["Bo Diaz", essay(4)])})
    add(assignment, {"marks.csv": table(["Name", "Mark"], ["Chen, Wei", "7"], ["Bo Diaz", "8"])})

    def after_deleting(name):
        deletion.delete_submission(teacher, assignment.submissions.get(name=name))
        return sorted(assignment.tables.values_list("name", flat=True)), list(left_out(assignment).values())

    assert after_deleting("Anna Berg") == (["answers.csv", "marks.csv"], [["marks.csv"]])
    assert after_deleting("Wei Chen") == (["answers.csv"], [["marks.csv"]])


def test_merging_a_decided_pair_warns_and_keeps_the_history(assignment, teacher, client):
    add(assignment, {"Wei Chen.txt": essay(1), "William Chen.txt": essay(1), "Anna Berg.txt": essay(2)})
    case = case_of(assignment, "Wei Chen", "William Chen")
    decide(teacher, case, Decision.POOR_PRACTICE, "Spoke to them on Monday")
    form = {"action": "merge", "submission": [case.a_id, case.b_id]}
    page = client.post(reverse("courses:submissions", args=[assignment.pk]), form, follow=True).text
    run_jobs()

    assert "The decision and its history are kept" in page and "Removed (0)" in page
    assert case.get_absolute_url() in client.get(reverse("courses:submission", args=[case.a_id])).text
    assert "Spoke to them on Monday" in client.get(case.get_absolute_url()).text
    deletion.delete_submission(teacher, case.a)
    assert (assignment.submissions.count(), assignment.cases.count()) == (1, 0)


def test_a_merged_submission_has_the_persons_name_and_one_student(assignment, teacher):
    add(assignment, {"essay.txt": essay(1), "Wei Chen.txt": essay(2)})
    merged = editing.merge(teacher, list(assignment.submissions.order_by("pk")))
    assert (names(assignment), merged.students.get().name) == (["Wei Chen"], "Wei Chen")


def test_correcting_columns_keeps_renames_corrections_and_what_was_left_out(assignment, teacher):
    rows = [[name, name.split()[0], text(name), essay(name[::-1], 20)] for name in PEOPLE[:4]]
    add(
        assignment, {"a.csv": table(["Name", "Nickname", "Why?", "How?"], *rows)}, {"Wei Chen.txt": text("Wei Chen", 1)}
    )
    anna, jose, mira, wei = assignment.submissions.order_by("name")
    editing.rename(teacher, anna, "Annie Berg")
    editing.set_included(teacher, mira.documents.get(), False)

    tables.correct(teacher, assignment.tables.get(), Columns((1,), None, (2,)))

    assert names(assignment) == ["Annie Berg", "José", "Mira", "Wei"]
    assert (counted(mira), counted(wei), len(counted(jose))) == ([], [text("Wei Chen", 1)], 1)


def test_a_damaged_download_is_listed_until_it_comes_whole(assignment, client):
    whole = download("Moodle", first_versions())
    add(assignment, {"class.zip": whole["class.zip"][:-100]})
    assert not names(assignment) and "damaged" in client.get(assignment.get_absolute_url()).text
    add(assignment, whole)
    assert not left_out(assignment)


@pytest.mark.parametrize(("said", "students", "templates"), [("template", 9, 1), ("work", 10, 0), ("neither", 9, 0)])
def test_a_task_sheet_is_offered_as_a_template(assignment, client, said, students, templates):
    task = essay("task", 120)
    files = {moodle(f"Pupil {n}", n): f"{task * (n < 3)} {essay(n)}" for n in range(9)} | {"Aufgabe.txt": task}
    add(assignment, dated_zip(files))
    assert len(names(assignment)) == 9
    assert "Did you hand out <bdi>Aufgabe</bdi>?" in client.get(assignment.get_absolute_url()).text

    client.post(reverse("courses:submission", args=[assignment.offers.get().pk]), {"offer": said})
    scan = add(assignment, dated_zip(files))

    assert (scan.compared_count, scan.template_count, assignment.offers.count()) == (students, templates, 0)
    assert (scan.flagged_count == 0, bool(left_out(assignment))) == (said == "template", said == "neither")


@pytest.mark.parametrize("checked_between", [False, True])
def test_the_home_form_twice_fills_one_assignment(client, course, checked_between):
    for name, student in (("Essay 9", "Anna Berg"), ("essay  9", "Wei Chen")):
        file = SimpleUploadedFile(f"{student}.txt", text(student).encode())
        page = client.post("/", {"name": name, "course": course.name, "work": file}, follow=True).text
        course.assignments.update(paraphrase=False)
        if checked_between:
            run_jobs()
    run_jobs()

    assert names(course.assignments.get(name__iendswith="9")) == ["Anna Berg", "Wei Chen"]
    assert "was added to it" in page


@pytest.mark.parametrize(("layout", "number"), [("Moodle", "7041"), ("Canvas", "4821"), ("Blackboard", "u")])
def test_people_are_found_however_they_are_typed(assignment, client, admin, layout, number):
    add(assignment, download(layout, first_versions()))
    client.force_login(admin)
    pages = reverse("courses:submissions", args=[assignment.pk]), reverse("privacy:privacy")
    for url in (*pages, reverse("courses:students", args=[assignment.course_id])):
        for query, found in (("jose", "núñez"), ("Okafor, Mira", "okafor"), (f"{number}3", "berg")):
            page = client.get(url, {"q": query}).text.replace(query, "").lower()
            assert [name for name in ("núñez", "okafor", "berg") if name in page] == [found]
