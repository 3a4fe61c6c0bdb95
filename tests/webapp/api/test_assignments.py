from dataclasses import asdict

import pytest

from plagcheck.matching.settings import Settings
from tests.support.api import Caller
from tests.support.checks import add_work, class_texts, run_jobs
from webapp.audit.models import AuditEntry
from webapp.courses.models import Assignment, Course


def test_a_new_assignment_has_the_settings_sent_and_the_defaults_for_the_rest(api, course):
    body = {"course": "history 101", "name": " Essay 2 ", "settings": {"score_threshold": 0.7, "paraphrase": False}}
    made = api("POST", "/assignments", body, 201)

    assert (made["name"], made["course"]["id"]) == ("Essay 2", course.pk)
    assert made["settings"] == asdict(Settings(score_threshold=0.7)) | {"paraphrase": False}
    assert api("GET", f"/assignments?course={course.pk}") == {"count": 1, "items": [made]}
    assert api("GET", f"/assignments?course={course.pk + 1}")["count"] == 0


def test_a_course_can_be_named_by_digits(api, course):
    made = api("POST", "/assignments", {"course": str(course.pk), "name": "Essay"})
    assert made["course"] == {"id": course.pk + 1, "name": str(course.pk)}


def test_a_change_touches_only_what_was_sent_and_checks_again(api, scan, assignment):
    changed = api("PATCH", f"/assignments/{assignment.pk}", {"settings": {"shortest_passage": 12}})

    assert changed["name"] == "Essay 1"
    assert changed["settings"] == asdict(Settings(shortest_passage=12)) | {"paraphrase": False}
    assert api("GET", f"/assignments/{assignment.pk}/check")["state"] == "running"
    assert AuditEntry.objects.latest("pk").details == {"changed": "shortest_passage"}


def test_last_years_work_serves_as_sources(api, scan, assignment):
    body = {"course": "History 102", "name": "Essay", "earlier": [assignment.pk], "settings": {"paraphrase": False}}
    made = api("POST", "/assignments", body)
    add_work(Assignment.objects.get(pk=made["id"]), {"Newcomer": class_texts()["Student 8"]})
    api("POST", f"/assignments/{made['id']}/check", status=202)
    run_jobs()

    [pair] = api("GET", f"/assignments/{made['id']}/pairs")["items"]
    assert (pair["a"]["name"], pair["b"]["name"], pair["b"]["is_source"]) == ("Newcomer", "Student 8", True)
    assert api("GET", f"/submissions/{pair['b']['id']}")["result"]["flagged_count"] == 0  # as in its own class


def test_a_refused_assignment_leaves_nothing_behind(api):
    api("POST", "/assignments", {"course": "Law", "name": "Brief", "earlier": [999]}, 400)
    assert not Course.objects.exists()


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ({"name": "  "}, "name: String should have at least 1 character."),
        ({"name": "a\0b"}, "name: A NUL character is not allowed."),
        ({"name": "a\ud800"}, "name: "),
        ({"na\ud800me": "a"}, ""),
        ({"name": "x" * 201}, "name: String should have at most 200 characters."),
        ({"nmae": "Essay"}, "nmae: Extra inputs are not permitted."),
        ({"settings": {"treshold": 1}}, "settings.treshold: Extra inputs are not permitted."),
        ({"settings": {"score_threshold": 0}}, "settings.score_threshold: Input should be greater than or equal to"),
        ({"settings": {"score_threshold": float("nan")}}, "settings.score_threshold: "),
        ({"settings": {"shortest_passage": 10**30}}, "settings.shortest_passage: "),
        ({"settings": {"weighting": "bm25"}}, "settings.weighting: Input should be 'sublinear'"),
        ({"earlier": [2**63]}, "earlier.0: "),
        ([], "body: "),
    ],
)
def test_bad_input_is_refused_by_field(api, assignment, body, detail):
    assert api("PATCH", f"/assignments/{assignment.pk}", body, 422)["detail"].startswith(detail)


@pytest.mark.parametrize(
    ("content", "status"),
    [(b"{", 400), (b"\xff", 400), (b"[" * 100_000, 400), (b"9" * 5000, 400), (b'"%s"' % (b"x" * 3_000_000), 413)],
    ids=["cut short", "not text", "deep", "long number", "huge"],
)
def test_a_body_that_cannot_be_read_is_refused(api, content, status):
    response = api.client.post("/api/courses", content, content_type="application/json")
    assert (response.status_code, list(response.json())) == (status, ["detail"])


def test_a_mistyped_address_is_answered_in_json(api):
    assert "/api/docs" in api("POST", "/courses/", {"name": "Law"}, 404)["detail"]


def test_lists_come_in_pages(api):
    for name in "ABCDE":
        api("POST", "/courses", {"name": name})
    page = api("GET", "/courses?limit=2&offset=3")
    assert (page["count"], [course["name"] for course in page["items"]]) == (5, ["D", "E"])
    api("GET", f"/courses?offset={2**63}", status=422)


def test_a_course_is_changed_shared_and_deleted(api, course, teacher, stranger):
    other, path = Caller(stranger), f"/courses/{course.pk}"
    changed = api("PATCH", path, {"names_in_emails": True})
    assert (changed["name"], changed["names_in_emails"]) == ("History 101", True)
    assert AuditEntry.objects.latest("pk").details == {"names_in_emails": True}

    api("POST", f"{path}/teachers", {"email": stranger.email})
    other("DELETE", f"{path}/teachers/{teacher.pk}")
    api("GET", path, status=404)
    assert "at least one teacher" in other("DELETE", f"{path}/teachers/{stranger.pk}", status=400)["detail"]
    other("DELETE", path, status=204)
    assert not Course.objects.exists()


def test_the_reference_describes_the_settings_in_english_for_everybody(client):
    assert "A lower threshold finds more copies" in client.get("/api/docs", headers={"Accept-Language": "de"}).text
