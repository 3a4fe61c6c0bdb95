import pytest
from django.http import Http404
from django.urls import reverse

from tests.support.checks import add_work, essay
from tests.support.uploading import hand_in, table
from webapp.courses import access, materials
from webapp.courses.errors import Refused
from webapp.courses.models import Course

PAGES = {
    "course": ["course", "settings", "students", "privacy:delete_course"],
    "assignment": ["submissions", "materials", "edit_assignment", "privacy:delete_assignment"],
    "submission": ["submission", "privacy:delete_submission"],
    "student": ["student"],
    "document": ["download"],
    "table": ["columns", "download_table"],
}
ACTIONS = {
    "course": ["add_colleague", "remove_colleague"],
    "assignment": ["begin_upload", "add_text", "set_earlier"],
    "upload": ["upload", "choose", "discard_upload"],
}


@pytest.fixture
def urls(course, assignment):
    upload = hand_in(assignment, {"a.csv": table(["Name", "Why?"], ["Ann Lee", essay(1)])})
    submission = assignment.submissions.get()
    rows = [course, assignment, upload, submission, submission.documents.get(), course.students.get()]
    keys = {row._meta.model_name: row.pk for row in [*rows, assignment.tables.get()]}
    return lambda names: [
        reverse(name if ":" in name else f"courses:{name}", args=[keys[kind]]) for kind in names for name in names[kind]
    ]


@pytest.mark.parametrize("who", ["teacher", "colleague", "admin"])
def test_teachers_of_the_course_and_admins_see_every_page(client, request, urls, who):
    client.force_login(request.getfixturevalue(who))

    assert {client.get(url).status_code for url in urls(PAGES)} == {200}
    assert "History 101" in client.get("/").text


@pytest.mark.parametrize("who", ["stranger", "reviewer"])
def test_anybody_else_finds_nothing(client, request, urls, who):
    client.force_login(request.getfixturevalue(who))

    assert {client.get(url).status_code for url in urls(PAGES)} == {404}
    assert {client.post(url).status_code for url in urls(PAGES) + urls(ACTIONS)} == {404}
    assert "History 101" not in client.get("/").text


def test_hidden_names_stay_hidden(client, teacher, urls):
    client.force_login(teacher)
    client.post(reverse("courses:hide_names"), {"hide": "yes"})

    pages = {kind: [name for name in names if "download" not in name] for kind, names in PAGES.items()}
    assert [url for url in urls(pages) if "Ann Lee" in client.get(url).text] == []


def test_a_reviewer_has_the_queues_pairs_only(scan, reviewer, stranger):
    one, two, three = (scan.assignment.submissions.get(name=f"Student {number}").pk for number in (1, 2, 3))

    assert access.get_pair(reviewer, two, one)[0] == scan.assignment
    for user, pair in [
        (reviewer, (one, three)),
        (stranger, (one, two)),
        (reviewer, (one, one)),
        (reviewer, (one, 10**30)),
    ]:
        with pytest.raises(Http404):
            access.get_pair(user, *pair)


def test_earlier_work_must_be_the_teachers_own_but_a_colleague_may_keep_it(assignment, teacher, colleague):
    private = Course.objects.create(name="Last year")
    private.teachers.add(teacher)
    earlier = private.assignments.create(name="Old essay")
    old, new = add_work(earlier, {"Ann": "old"})["Ann"], add_work(assignment, {"Bo": "new"})["Bo"]

    with pytest.raises(Refused):
        materials.set_earlier(assignment, colleague, [earlier])
    with pytest.raises(Http404):
        access.get_pair(colleague, new.pk, old.pk)

    materials.set_earlier(assignment, teacher, [earlier])
    materials.set_earlier(assignment, colleague, [earlier])
    assert access.get_pair(colleague, old.pk, new.pk)[0] == assignment
    with pytest.raises(Http404):
        access.get_submission(colleague, old.pk)
