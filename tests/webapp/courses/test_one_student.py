"""One student, one submission: work that comes late, twice or corrected."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.support import documents
from tests.support.checks import essay, flagged_names, run_jobs
from tests.support.classes import LAYOUTS, PEOPLE, add, dated_zip, download, first_versions, text
from tests.support.uploading import counted, moodle, names, table
from webapp.courses import editing, materials
from webapp.courses.models import Course

WEI, CORRECTED = text("Wei Chen"), text("Wei Chen", 1)
EVERY_LAYOUT = pytest.mark.parametrize("layout", [*LAYOUTS, "table"])


@pytest.fixture(autouse=True)
def signed_in(client, teacher, assignment):
    assignment.paraphrase = False
    assignment.save()
    client.force_login(teacher)


def wei(assignment):
    return assignment.submissions.work().get(name__in=["Wei Chen", "chenwei"])


def in_doubt(scan):
    return [sorted(each) for each in scan.pairs.filter(apart="possibly one student").values_list("a__name", "b__name")]


def answer(client, assignment, said):
    pair = assignment.scans.current().get().pairs.get(apart="possibly one student")
    sides = [pair.a_id, pair.b_id]
    url = reverse("courses:whose", args=sides if pair.b_is_source else sorted(sides))
    assert url in client.get(assignment.get_absolute_url()).text
    client.post(url, {"answer": said})
    run_jobs()
    return assignment.scans.current().get()


@EVERY_LAYOUT
def test_a_corrected_file_supersedes_and_the_same_download_does_not_undo_that(assignment, layout):
    everybody = download(layout, first_versions())
    scan = add(assignment, everybody, {"CHEN_Wei_4_2.txt": CORRECTED}, everybody)

    assert (len(names(assignment)), assignment.course.students.count(), scan.flagged_count) == (4, 4, 0)
    assert counted(wei(assignment)) == [CORRECTED]


@pytest.mark.parametrize("layout", ["Moodle", "Canvas"])
@pytest.mark.parametrize("label", ["Lena Late", "essay", "lena"])
def test_a_late_file_and_then_the_download_that_holds_it(assignment, layout, label):
    late = {f"{label}.txt": text("Lena Late")}
    scan = add(assignment, download(layout, first_versions()), late, download(layout, first_versions(PEOPLE)))

    assert (len(names(assignment)), scan.flagged_count, in_doubt(scan)) == (5, 0, [])
    assert {"Lena Late", "latelena"} & set(names(assignment))


@pytest.mark.parametrize("layout", ["loose", "Moodle"])
def test_the_very_same_file_under_another_persons_name_is_a_copy(assignment, layout):
    scan = add(assignment, download(layout, first_versions()), {"Tom Ellis.txt": WEI})
    assert flagged_names(scan) == [["Tom Ellis", "Wei Chen"]]


@pytest.mark.parametrize("layout", ["loose", "Moodle", "Canvas"])
def test_a_readable_file_replaces_a_locked_one(assignment, layout):
    everybody = download(layout, first_versions() | {"Wei Chen": (0, documents.locked_docx())})
    scan = add(assignment, everybody, {"Wei Chen.docx": documents.docx(WEI)}, everybody)

    assert (scan.compared_count, scan.not_compared_count, scan.unread_count) == (4, 0, 0)


def test_a_locked_file_replaces_no_readable_one(assignment):
    scan = add(assignment, download("Moodle", first_versions()), {"Wei Chen.docx": documents.locked_docx()})
    assert (scan.compared_count, scan.not_compared_count, scan.unread_count) == (4, 0, 1)


@pytest.mark.parametrize(
    ("label", "content"),
    [("essay", CORRECTED), ("Driverless cars", CORRECTED), ("Wei Chen", essay("other"))],
    ids=["no name", "a title", "another text"],
)
@pytest.mark.parametrize("said", ["replace", "add"])
def test_in_doubt_the_teacher_is_asked(assignment, client, label, content, said):
    scan = add(assignment, download("Moodle", first_versions()), {f"{label}.txt": content})
    assert (in_doubt(scan), scan.flagged_count, assignment.cases.count()) == ([sorted([label, "Wei Chen"])], 0, 0)
    assert scan.compared_count == 5
    assert "Is this <bdi>Wei Chen</bdi>’s?" in client.get(assignment.get_absolute_url()).text

    assert in_doubt(answer(client, assignment, said)) == []
    assert counted(wei(assignment)) == [WEI] * (said == "add") + [content]
    assert assignment.course.students.count() == 4


def test_a_name_twice_is_flagged_once_the_teacher_says_that_they_are_two(assignment, client):
    rows = [*((name, text(name)) for name in PEOPLE), ("Wei Chen", CORRECTED)]
    scan = add(assignment, {"form.csv": table(["Name", "Why?"], *rows)})
    assert (in_doubt(scan), scan.flagged_count) == ([["Wei Chen", "Wei Chen"]], 0)

    assert flagged_names(answer(client, assignment, "no")) == [["Wei Chen", "Wei Chen"]]


def test_the_email_counts_the_open_questions_and_names_nobody(assignment, client, teacher):
    def email():
        return client.get(reverse("mail:email", args=[teacher.emails.latest("pk").pk])).text

    add(assignment, download("Moodle", first_versions()), {"essay.txt": CORRECTED})
    assert "1 pair of submissions may be one student’s own work" in email()
    assert "no pairs flagged" in email() and "Wei Chen" not in email()

    answer(client, assignment, "no")
    assert "one student’s own work" not in email()


def test_a_file_in_doubt_is_still_compared_with_the_class(assignment):
    work = first_versions() | {"Mira Okafor": (0, f"{WEI[:600]} {essay('own', 100)}")}
    scan = add(assignment, download("Moodle", work), {"essay.txt": CORRECTED})
    assert flagged_names(scan) == [["Mira Okafor", "Wei Chen"], ["Mira Okafor", "essay"]]


def test_a_stray_file_is_flagged_with_neither_of_two_who_have_its_text(assignment):
    scan = add(assignment, download("Moodle", first_versions() | {"Mira Okafor": (0, WEI)}), {"essay.txt": CORRECTED})
    assert (flagged_names(scan), len(in_doubt(scan))) == ([["Mira Okafor", "Wei Chen"]], 2)


@pytest.mark.parametrize("layout", ["loose", "Canvas"])
def test_a_shortened_name_is_in_doubt(assignment, layout):
    scan = add(assignment, download(layout, first_versions()), {"Ann Berg.txt": text("Anna Berg", 1)})
    assert (scan.flagged_count, len(in_doubt(scan))) == (0, 1)


def test_namesakes_with_two_ids_are_two_and_a_file_with_their_name_is_in_doubt(assignment):
    scan = add(assignment, dated_zip({moodle("Wei Chen", 1): WEI, moodle("Wei Chen", 2): WEI}))
    assert (flagged_names(scan), in_doubt(scan)) == ([["Wei Chen", "Wei Chen"]], [])
    scan = add(assignment, {"Wei Chen.txt": CORRECTED})
    assert (scan.flagged_count, len(in_doubt(scan))) == (1, 2)


@pytest.mark.parametrize("label", ["essay ({})", "Student {}", "Climate Change {}", "{}"])
def test_a_class_of_files_that_are_called_alike_is_flagged_as_ever(assignment, label):
    scan = add(assignment, {f"{label.format(n)}.txt": essay(max(n, 2)) for n in range(1, 9)})
    assert (len(names(assignment)), scan.flagged_count, in_doubt(scan)) == (8, 1, [])


def test_what_the_teacher_splits_off_is_somebody_elses(assignment, teacher):
    add(assignment, download("Moodle", first_versions()), {"Wei Chen.txt": CORRECTED})
    first = wei(assignment)
    editing.split(teacher, first, list(first.documents.filter(name="Wei Chen.txt")), "Wei Chen")

    assert flagged_names(add(assignment, {"Wei Chen.txt": CORRECTED})) == [["Wei Chen", "Wei Chen"]]
    assert counted(first) == [WEI]


@pytest.mark.parametrize("pack", [dict, dated_zip])
def test_one_corrected_part_and_then_the_whole_download(assignment, pack):
    one, two = (moodle("Wei Chen", 1, f"part {n}.txt") for n in (1, 2))
    whole = {one: WEI, two: essay(2), moodle("Anna Berg", 2): essay(3)}
    add(assignment, dated_zip(whole), pack({one: CORRECTED}), dated_zip(whole | {one: CORRECTED}))

    assert counted(wei(assignment)) == [essay(2), CORRECTED]


@EVERY_LAYOUT
@pytest.mark.parametrize(("order", "days"), [("newer older newer", (None, None)), ("newer older older", (1, 2))])
def test_the_newest_download_counts(assignment, layout, order, days):
    older = download(layout, first_versions(), days[0])
    newer = download(layout, first_versions() | {"Wei Chen": (1, CORRECTED)}, days[1])
    add(assignment, *({"older": older, "newer": newer}[which] for which in order.split()))

    assert wei(assignment).text.split() == CORRECTED.split()


def test_canvas_text_in_place_of_a_file_and_back(assignment):
    copied, others = text("Mira Okafor"), {"okaformira_48211_9917400_essay.txt": text("Mira Okafor")}
    add(assignment, dated_zip(others | {"chenwei_48210_9917401_essay.txt": WEI}))
    scan = add(assignment, dated_zip(others | {"chenwei_48210_text.html": f"<p>{copied}</p>"}))
    assert (flagged_names(scan), wei(assignment).text.split()) == ([["chenwei", "okaformira"]], copied.split())

    add(assignment, dated_zip(others | {"chenwei_48210_9917409_essay.txt": CORRECTED}))
    assert counted(wei(assignment)) == [CORRECTED]


@pytest.mark.parametrize(("others", "expected"), [("replace", [essay(9)]), ("keep", [WEI, essay(9)])])
def test_a_submissions_page_adds_or_replaces_its_files(assignment, client, others, expected):
    everybody = download("Moodle", first_versions())
    add(assignment, everybody)
    form = {"submission": wei(assignment).pk, "others": others}
    file = SimpleUploadedFile("Anna Berg.txt", essay(9).encode())
    client.post(reverse("courses:begin_upload", args=[assignment.pk]), form | {"work": file})
    add(assignment, everybody)

    assert (counted(wei(assignment)), len(names(assignment))) == (expected, 4)


def test_a_late_folder_is_its_students(assignment):
    add(assignment, download("Moodle", first_versions()), {"Lena Late/Driverless cars.txt": text("Lena Late")})
    assert names(assignment) == sorted(PEOPLE)


@pytest.mark.parametrize("layouts", [("Moodle", "Moodle"), ("Canvas", "Moodle"), ("loose", "loose")])
def test_a_student_who_repeats_the_course_is_one_person_until_unlinked(assignment, teacher, client, layouts):
    last_year = Course.objects.create(name="Last year")
    last_year.teachers.add(teacher)
    earlier = last_year.assignments.create(name="Essay 1", paraphrase=False)
    add(earlier, download(layouts[0], first_versions(PEOPLE[:3])))
    materials.set_earlier(assignment, teacher, [earlier])
    work = {"Wei Chen": (0, CORRECTED), "Anna Berg": (0, text("Mira Okafor")), "Lena Late": (0, text("Lena Late"))}
    scan = add(assignment, download(layouts[1], work))
    if layouts[0] == "loose":  # one file name in two years may be a title
        scan = answer(client, assignment, "add")
    assert (scan.flagged_count, in_doubt(scan)) == (1, [])

    now, then = wei(assignment).students.get(), wei(earlier).students.get()
    assert now.person == then.person
    for form, flags in (({"unlink_course": then.pk}, 2), ({"student": then.pk}, 1)):
        client.post(reverse("courses:student", args=[now.pk]), form)
        run_jobs()
        assert assignment.scans.current().get().flagged_count == flags
    client.post(reverse("courses:student", args=[now.pk]), {"name": "William Chen"})
    assert "William Chen" in names(assignment) and "William Chen" in names(earlier)
