import errno
import json
from datetime import timedelta

import pytest
from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from tests.support import documents
from tests.support.checks import essay, flagged_names, run_jobs
from tests.support.uploading import counted, hand_in, names, stored_files
from webapp.courses import uploads
from webapp.courses.models import Assignment, Upload
from webapp.courses.unpacking import unpack_received

TWO = [{"path": "Ann Lee/a.txt", "size": 3, "kind": "work"}, {"path": "Bo Diaz/a.txt", "size": 4, "kind": "work"}]


@pytest.fixture(autouse=True)
def _signed_in(client, teacher):
    client.force_login(teacher)


def announce(client, manifest=TWO, **fields):
    content = manifest if isinstance(manifest, bytes) else json.dumps(manifest).encode()
    return client.post("/", {"name": "Essay", "course": "Art", "manifest": SimpleUploadedFile("m", content), **fields})


def put(client, url, offset, data):
    return client.put(f"{url}?offset={offset}", data)


def test_chunks_that_come_twice_or_out_of_turn_do_no_harm(client):
    url = announce(client).json()["url"]

    sent = [(0, b"an"), (0, b"an"), (5, b"bo"), (2, b"nbobo"), (2, b"nbobo")]
    assert [put(client, url, *chunk).json()["received"] for chunk in sent] == [2, 2, 2, 7, 7]
    assert [client.post(url).status_code for _ in range(2)] == [200, 200]

    assignment = Assignment.objects.get()
    unpack_received(assignment)
    assert (names(assignment), stored_files()) == (["Ann Lee", "Bo Diaz"], [b"ann", b"bobo"])
    assert assignment.scans.count() == 1


def test_an_upload_is_not_accepted_short_or_long(client):
    url = announce(client).json()["url"]

    assert put(client, url, 0, b"12345678").status_code == 400
    assert put(client, url, "x", b"1").status_code == 400
    put(client, url, 0, b"123")
    assert "did not arrive" in client.post(url).json()["error"]
    assert not Assignment.objects.get().scans.exists()


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        ([], "at least one file"),
        ([{"path": "a.zip", "size": 3 * 2**30, "kind": "work"}], "Too large"),
        ([{"path": "a.txt", "size": 1, "kind": "work"}] * 50_001, "Too many files"),
        ([{"path": "task.txt", "size": 1, "kind": "template"}], "work too"),
        ([{"path": "a.txt", "size": -1, "kind": "work"}], "did not arrive"),
        ([{"path": None, "size": 1}], "did not arrive"),
        (b'[{"path": "a', "did not arrive"),
    ],
    ids=range(7),
)
def test_a_refusal_comes_before_any_file_and_creates_nothing(client, manifest, words):
    response = announce(client, manifest)

    assert response.status_code == 400
    assert words in response.json()["error"]
    assert not Assignment.objects.exists()


def test_a_full_disk_is_named_and_the_upload_can_carry_on(client, monkeypatch):
    url = announce(client).json()["url"]
    put(client, url, 0, b"ann")
    save = FileSystemStorage._save

    def save_then_fail(storage, name, content):
        save(storage, name, content)
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(FileSystemStorage, "_save", save_then_fail)
        response = put(client, url, 3, b"bobo")
    assert response.status_code == 507
    assert response.json()["error"].startswith("The server has no room")
    assert stored_files() == [b"ann"]

    assert put(client, url, 3, b"bobo").json() == {"received": 7}


def test_only_abandoned_uploads_are_swept_away(client, assignment, django_capture_on_commit_callbacks):
    hand_in(assignment, {"Ann Lee.txt": "kept"})
    put(client, announce(client).json()["url"], 0, b"old")
    Upload.objects.update(created_at=timezone.now() - timedelta(days=2))
    put(client, announce(client, name="Another").json()["url"], 0, b"new")

    with django_capture_on_commit_callbacks(execute=True):
        uploads.discard_abandoned()

    assert stored_files() == [b"kept", b"new"]


def test_starting_again_after_a_cancelled_upload_leaves_no_empty_assignment(client):
    announce(client)
    client.post(reverse("courses:discard_upload", args=[Upload.objects.get().pk]))
    announce(client)

    assert Assignment.objects.count() == 1


def test_the_form_works_without_scripts(client, course, settings):
    task = essay(9, 120)
    texts = {"Ann Lee": essay(1), "Bo Diaz": essay(1), "Cy Wu": task + essay(2), "Di Roy": task + essay(3)}
    work = [SimpleUploadedFile(f"{name}.txt", text.encode()) for name, text in texts.items()]
    source = SimpleUploadedFile("leaked.txt", essay(3).encode())

    response = client.post("/", {"name": "E", "course": "history 101", "work": work, "source": source, "task": task})
    course.assignments.update(paraphrase=False)
    run_jobs()

    assignment = course.assignments.get()
    assert response.url == assignment.get_absolute_url()
    assert flagged_names(assignment.scans.get()) == [["Ann Lee", "Bo Diaz"], ["Di Roy", "leaked"]]


def test_typing_the_name_of_somebody_elses_course_makes_a_new_one(client, course, admin):
    client.force_login(admin)
    announce(client, course=course.name)

    assert not course.assignments.exists()
    assert admin.courses.get().assignments.count() == 1


def test_a_cover_sheet_sent_later_to_brightspace_joins_the_essay(assignment):
    for day, name, text in [(9, "draft", "First try"), (10, "essay", "Second try"), (11, "cover sheet", "Signed")]:
        hand_in(assignment, {f"5-88 - Wei Chen - Mar {day}, 2026 905 PM - {name}.txt": text})
    assert sorted(counted(assignment.submissions.get())) == ["Second try", "Signed"]


@pytest.mark.parametrize("first", ["Ann Lee.docx", "Ann Lee.pdf"])
def test_work_saved_again_in_another_format_is_not_added_beside_itself(assignment, first):
    files = {"Ann Lee.docx": documents.docx(essay(1)), "Ann Lee.pdf": documents.pdf(essay(1))}
    hand_in(assignment, {first: files[first]})
    [(path, reason)] = hand_in(assignment, files).left_out
    assert path != first and "another format" in reason and names(assignment) == ["Ann Lee"]
