"""Correcting who handed in what, as the pages can."""

import pytest

from tests.support.checks import add_work, essay, run_jobs
from tests.support.classes import add, download, first_versions, text
from tests.support.uploading import moodle, table, zipped


@pytest.fixture
def work(api, assignment):
    def listed(query=""):
        run_jobs()
        return {each["name"]: each for each in api("GET", f"/assignments/{assignment.pk}/submissions{query}")["items"]}

    return listed


def counted(submission):
    return sorted(file["name"] for file in submission["files"] if file["included"])


def flagged(api, assignment):
    run_jobs()
    return api("GET", f"/assignments/{assignment.pk}/pairs")["count"]


def test_merging_ends_a_pair_and_splitting_brings_it_back(api, assignment, work):
    api.upload(assignment.pk, {"Ann Lee.txt": essay(1), "Bo Chen.txt": essay(1) + " So.", "Cy Diaz.txt": essay(2)})
    ann, bo = work()["Ann Lee"], work()["Bo Chen"]
    assert flagged(api, assignment) == 1

    merged = api("POST", f"/submissions/{ann['id']}/merge", {"others": [bo["id"], ann["id"], bo["id"]]})
    assert merged == {"id": ann["id"], "name": "Ann Lee"}
    assert (counted(work()["Ann Lee"]), flagged(api, assignment)) == (["Ann Lee.txt", "Bo Chen.txt"], 0)

    [part] = api("POST", f"/submissions/{ann['id']}/split", {"files": [bo["files"][0]["id"]], "name": "Bo Chen"}, 201)
    assert (work()["Bo Chen"]["id"], work()["Bo Chen"]["students"]) == (part["id"], bo["students"])
    assert flagged(api, assignment) == 1


def test_one_id_from_elsewhere_changes_nothing(api, assignment, work):
    ann, bo = add_work(assignment, {"Ann Lee": essay(1), "Bo Chen": essay(2)}).values()
    [other] = add_work(assignment.course.assignments.create(name="Essay 2"), {"Cy Diaz": essay(3)}).values()
    before = work()

    api("POST", f"/submissions/{ann.pk}/merge", {"others": [bo.pk, other.pk]}, 404)
    api("POST", f"/submissions/{ann.pk}/merge", {"others": [ann.pk]}, 400)
    api("POST", f"/submissions/{ann.pk}/split", {"files": [bo.documents.get().pk]}, 404)
    api("PATCH", f"/submissions/{ann.pk}/files/{bo.documents.get().pk}", {"included": False}, 404)
    api.upload(assignment.pk, {"a.txt": essay(4)}, 404, submission=other.pk)
    assert "which `submission`" in api.upload(assignment.pk, {"a.txt": essay(4)}, 400, replace="true")["detail"]
    assert work() == before


def test_one_submissions_files_are_added_to_replaced_and_counted_again(api, assignment, work):
    api.upload(assignment.pk, {"Ann Lee.txt": essay(1), "Bo Chen.txt": essay(2)})
    ann = work()["Ann Lee"]

    api.upload(assignment.pk, {"appendix.txt": essay(3)}, submission=ann["id"])
    assert counted(work()["Ann Lee"]) == ["Ann Lee.txt", "appendix.txt"]
    api.upload(assignment.pk, {"final.txt": essay(4)}, submission=ann["id"], replace="true")
    assert {name: counted(each) for name, each in work().items()} == {
        "Ann Lee": ["final.txt"],
        "Bo Chen": ["Bo Chen.txt"],
    }

    api("PATCH", f"/submissions/{ann['id']}/files/{ann['files'][0]['id']}", {"included": True}, 204)
    assert counted(work()["Ann Lee"]) == ["Ann Lee.txt", "final.txt"]


@pytest.mark.parametrize(("answer", "files", "pairs"), [("no", 1, 1), ("replace", 1, 0), ("add", 2, 0)])
def test_a_doubt_is_listed_until_it_is_answered(api, assignment, work, answer, files, pairs):
    add(assignment, download("Moodle", first_versions()), {"stray.txt": text("Wei Chen", 1)})
    [doubt] = api("GET", f"/assignments/{assignment.pk}/doubts")["items"]
    assert (doubt["known"]["name"], doubt["new"]["name"], doubt["in_class"]) == ("Wei Chen", "stray", True)
    assert doubt["share"] > 0.5

    api("POST", f"/submissions/{doubt['known']['id']}/whose/{doubt['new']['id']}", {"answer": answer}, 204)
    assert (len(counted(work()["Wei Chen"])), flagged(api, assignment)) == (files, pairs)
    assert ("stray.txt" in counted(work()["Wei Chen"])) == (answer != "no")
    assert api("GET", f"/assignments/{assignment.pk}/doubts")["count"] == 0


def test_a_file_that_is_no_students_is_offered_as_a_template(api, assignment, work):
    files = {moodle(name, n): essay(n) for n, name in enumerate(["Ann Lee", "Bo Chen", "Cy Diaz"], 100)}
    api.upload(assignment.pk, {"class.zip": zipped(files | {"Instructions.txt": essay("task")})})
    [offer] = work("?kind=template").values()
    assert (offer["offered"], offer["removed"]) == (True, True)

    api("POST", f"/submissions/{offer['id']}/offer", {"answer": "template"}, 204)
    run_jobs()
    assert api("GET", f"/assignments/{assignment.pk}/check")["report"]["template_count"] == 1
    api("POST", f"/submissions/{offer['id']}/offer", {"answer": "work"}, 400)


def test_a_tables_columns_are_corrected_and_its_rows_keep_their_submissions(api, assignment, work):
    rows = [(name, essay(name, 60), essay(name + "2", 60)) for name in ("Ann Lee", "Bo Chen", "Cy Diaz")]
    content = table(["Name", "Why?", "How?"], *rows)
    api.upload(assignment.pk, {"answers.csv": content})
    ann = work()["Ann Lee"]["id"]
    [found] = api("GET", f"/assignments/{assignment.pk}/tables")["items"]
    assert [(each["header"], each["role"]) for each in found["columns"]] == [
        ("Name", "names"),
        ("Why?", "answers"),
        ("How?", "answers"),
    ]
    path = f"/tables/{found['id']}"
    assert api.request("GET", f"{path}/original").getvalue() == content.encode()
    assert "has 3" in api("POST", f"{path}/columns", {"roles": ["names", "answers"]}, 400)["detail"]
    assert "at least one" in api("POST", f"{path}/columns", {"roles": ["names", None, None]}, 400)["detail"]

    corrected = api("POST", f"{path}/columns", {"roles": ["names", None, "answers"]})
    assert [each["role"] for each in corrected["columns"]] == ["names", None, "answers"]
    assert work()["Ann Lee"]["id"] == ann
    assert api("GET", f"/submissions/{ann}")["text"].split() == rows[0][2].split()
