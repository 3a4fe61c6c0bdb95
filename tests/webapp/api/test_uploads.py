import errno
import tracemalloc

from django.core.files.uploadedfile import TemporaryUploadedFile
from django.core.handlers.wsgi import WSGIRequest
from django.test import RequestFactory
from django.urls import resolve

from tests.support import documents
from tests.support.checks import class_texts, essay, run_jobs
from tests.support.essays import zipped
from tests.support.uploading import teams
from webapp.courses.models import Upload
from webapp.courses.uploads import CHUNK_SIZE


def handed_in(api, assignment, kind="work"):
    run_jobs()
    listed = api("GET", f"/assignments/{assignment.pk}/submissions?kind={kind}")["items"]
    return {submission["name"]: submission for submission in listed}


def test_a_zip_and_loose_files_are_listed_by_who_handed_them_in(api, assignment):
    late = documents.docx(essay("late"))
    files = {"class.zip": zipped(class_texts()), "Mira Okafor.docx": late, "Bo Chen.docx": documents.locked_docx()}
    upload = api.upload(assignment.pk, files)
    assert upload["state"] == "received"

    work = handed_in(api, assignment)
    assert len(work) == 10
    assert api("GET", f"/uploads/{upload['id']}")["added"] == 10
    assert work["Bo Chen"]["result"]["status"] == "unread"
    assert "password" in work["Bo Chen"]["files"][0]["reason"]
    mira = work["Mira Okafor"]
    assert (mira["result"]["status"], mira["students"][0]["name"]) == ("compared", "Mira Okafor")
    assert api("GET", f"/submissions/{mira['id']}")["text"].split() == essay("late").split()
    assert api.request("GET", f"/files/{mira['files'][0]['id']}").getvalue() == late


def test_sending_the_same_again_adds_nothing(api, assignment):
    for _ in range(2):
        api.upload(assignment.pk, {"class.zip": zipped(class_texts())})
        assert len(handed_in(api, assignment)) == 8
    listed = api("GET", f"/assignments/{assignment.pk}/uploads")["items"]
    assert [(upload["added"], upload["repeated"]) for upload in listed] == [(8, 0), (0, 8)]
    assert "unpacked already" in api("DELETE", f"/uploads/{listed[0]['id']}", status=400)["detail"]


def test_templates_are_set_aside_and_sources_compared(api, assignment):
    handout, task, leaked = essay("handout"), essay("task"), essay("leaked")
    api.upload(assignment.pk, {"handout.txt": handout}, kind="template")
    api("POST", f"/assignments/{assignment.pk}/texts", {"kind": "template", "name": "Task", "text": task}, 201)
    api.upload(assignment.pk, {"leaked.txt": leaked}, kind="source")
    work = {f"Writer {n}": essay(n) + "\n\n" + more for n, more in enumerate([handout + task] * 2 + [leaked, "", ""])}
    api.upload(assignment.pk, {"class.zip": zipped(work)})

    assert list(handed_in(api, assignment, "template")) == ["handout", "Task"]
    [pair] = api("GET", f"/assignments/{assignment.pk}/pairs")["items"]
    assert (pair["a"]["name"], pair["b"]["name"]) == ("Writer 2", "leaked")


def test_paths_keep_a_students_files_together(api, assignment):
    paths = ["Mira Okafor/one.txt", "Mira Okafor/two.txt", "Bo Chen/one.txt"]
    files = {f"{number}.txt": essay(number) for number in range(3)}
    api.upload(assignment.pk, files, 400, paths=paths[:2])
    api.upload(assignment.pk, files, paths=paths, grouping="folders")
    assert {name: len(s["files"]) for name, s in handed_in(api, assignment).items()} == {"Bo Chen": 1, "Mira Okafor": 2}


def test_a_download_of_several_assignments_asks_which(api, assignment):
    download = {teams("Ann Lee"): essay(1), teams("Ann Lee", 1, "Essay 2"): essay(2)}
    pk = api.upload(assignment.pk, {"teams.zip": zipped(download, suffix="")})["id"]
    run_jobs()
    assert api("GET", f"/assignments/{assignment.pk}/check")["state"] == "asking"
    assert api("GET", f"/uploads/{pk}")["choices"] == ["Essay 1", "Essay 2"]

    api("POST", f"/uploads/{pk}/choice", {"choice": "Essay 2"}, 202)
    assert list(handed_in(api, assignment)) == ["Ann Lee"]
    assert api("GET", f"/assignments/{assignment.pk}/check")["state"] == "done"


def test_a_refused_upload_says_why_and_stores_nothing(api, assignment, monkeypatch):
    monkeypatch.setenv("PLAGCHECK_MAX_UPLOAD_MB", "1")
    assert "Too large" in api.upload(assignment.pk, {"a.txt": "x" * 2**21}, 400)["detail"]
    assert "one ZIP" in api.upload(assignment.pk, {f"{n}.txt": "x" for n in range(101)}, 413)["detail"]
    assert "Unknown field “knid”" in api.upload(assignment.pk, {"a.txt": "x"}, 400, knid="template")["detail"]
    assert api.upload(assignment.pk, {}, 422)["detail"] == "files: Field required."
    assert api.upload(assignment.pk, {"a.txt": "x"}, 422, kind="handout")["detail"].startswith("kind: ")
    broken = api.client.generic("POST", f"/api/assignments/{assignment.pk}/uploads", "x", "multipart/form-data")
    assert "multipart" in broken.json()["detail"]
    assert not Upload.objects.exists()


def test_a_full_temporary_folder_is_named(api, assignment, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(TemporaryUploadedFile, "__init__", no_room)
    assert "no room" in api.upload(assignment.pk, {"a.txt": "x" * 3_000_000}, 507)["detail"]


def test_a_large_file_is_not_held_in_memory(api, assignment, tmp_path):
    size, path = 12 * CHUNK_SIZE, f"/api/assignments/{assignment.pk}/uploads"
    with (tmp_path / "request").open("w+b") as body:
        body.write(b'--b\r\nContent-Disposition: form-data; name="files"; filename="big.zip"\r\n\r\n')
        body.seek(size, 1)
        body.write(b"\r\n--b--\r\n")
        stream = {"wsgi.input": body, "CONTENT_LENGTH": body.tell(), "CONTENT_TYPE": "multipart/form-data; boundary=b"}
        body.seek(0)
        request = WSGIRequest(
            RequestFactory().post(path, headers={"Authorization": f"Bearer {api.token}"}).META | stream
        )
        tracemalloc.start()
        response = resolve(path).func(request, id=assignment.pk)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        request.close()

    assert (response.status_code, Upload.objects.get().received) == (202, size)
    assert peak < size / 2
