"""Every route, called by every kind of person. The rules are in the one table that the pages have too."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.api import Caller
from tests.webapp.test_access import API_ACCESS, NAMES, QUERY, SIGNED_IN, WORDS, people, things  # noqa: F401
from webapp.accounts import people as accounts
from webapp.accounts import tokens
from webapp.api.urls import api
from webapp.audit.models import AuditEntry

ROUTES = [row for row in API_ACCESS if "anonymous" not in row[2]]
METHODS = {
    operation["operationId"]: method
    for methods in api.get_openapi_schema()["paths"].values()
    for method, operation in methods.items()
}
# These are let in, and then refused on their merits.
ON_MERITS = {
    "api:choose_assignment": [400],  # nothing is asked about the upload
    "api:answer_offer": [400],  # nor about the submission
    "api:split_submission": [400],  # which has only one file
    "api:refer_alike": [409],  # and is in no alike group
    "api:close_referral": [400],  # the pair is not referred
    "api:record_students": [400],
}


def bodies(found):
    return {
        "create_course": {"name": "Law"},
        "change_course": {"name": "Law"},
        "add_teacher": {"email": "stranger@example.edu"},
        "create_assignment": {"course": found["course"], "name": "Essay 2"},
        "change_assignment": {"name": "Essay 2"},
        "add_text": {"kind": "template", "text": "Discuss."},
        "choose_assignment": {"choice": "Essay 1"},
        "change_submission": {"removed": True},
        "merge_submissions": {"others": [found["b"]]},
        "split_submission": {"files": [found["document"]]},
        "change_file": {"included": False},
        "answer_whose": {"answer": "no"},
        "answer_offer": {"answer": "template"},
        "correct_columns": {"roles": ["names", "answers"]},
        "declare_partners": {"text": "Okafor 1, Okafor 2"},
        "refer_alike": {"members": [found["a"], found["b"]]},
        "search_assignment": {"query": QUERY},
        "search_course": {"query": QUERY},
        "decide_pair": {"version": 0, "decision": "referred"},
        "decide_pairs": {"pairs": [{"a": found["a"], "b": found["b"], "version": 0}], "decision": "referred"},
        "assign_pair": {"version": 0, "reviewer": None, "note": "Anybody?"},
        "record_students": {"version": 0, "students": [{"student": found["student"], "outcome": "upheld"}]},
        "close_referral": {"version": 0, "outcome": "upheld"},
    }


def call(client, name, keys, found):
    """The status, the words in the answer, and whether it wrote or logged anything, all of which is then undone."""
    path, name = reverse(name, args=[found.get(key, key) for key in keys.split()]), name.removeprefix("api:")
    entries = AuditEntry.objects.count()
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        if name == "upload_files":
            response = client.post(path, {"files": SimpleUploadedFile("late.txt", b"Late work.")})
        elif body := bodies(found).get(name):
            response = getattr(client, METHODS[name])(path, body, content_type="application/json")
        else:
            response = client.generic(METHODS[name].upper(), path)
        logged = AuditEntry.objects.count() > entries
        transaction.set_rollback(True)
    words = set() if response.streaming else set(re.findall(r"\w+", response.content.decode(errors="replace")))
    writes = [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
    return response, words, any("apitoken" not in sql for sql in writes), logged


@pytest.mark.parametrize("who", sorted(SIGNED_IN))
def test_each_person_gets_what_is_theirs_and_nothing_else(people, things, who):  # noqa: F811
    client = Caller(people[who]).client
    for name, keys, allowed in ROUTES:
        response, words, wrote, logged = call(client, name, keys, things)
        route = f"{name} ({keys})"
        if who in allowed:
            assert response.status_code in ON_MERITS.get(name, range(200, 300)), route
        else:
            assert (response.status_code, wrote) == (404, False), route
        if who == "stranger" or who not in allowed:
            assert not words & (NAMES | WORDS), route
        if words & WORDS or "Content-Disposition" in response:
            assert logged, route
        assert "no-store" in response["Cache-Control"], route


def test_no_route_opens_without_a_live_token(people, things, admin):  # noqa: F811
    revoked, deactivated, session = Caller(people["owner"]), Caller(people["colleague"]), Client()
    assert revoked("GET", "/me")["id"] != deactivated("GET", "/me")["id"]
    tokens.revoke_token(people["owner"].api_tokens.latest("pk"))
    accounts.deactivate(admin, people["colleague"])
    session.force_login(admin)
    wrong = [Client(headers={"Authorization": value}) for value in ("Bearer", "Bearer plagcheck_é\0", "Basic eDp5")]

    for client in (Client(), revoked.client, deactivated.client, session, *wrong):
        for name, keys, _ in ROUTES:
            response, _, wrote, _ = call(client, name, keys, things)
            assert (response.status_code, response["WWW-Authenticate"], wrote) == (401, "Bearer", False), name


def test_a_token_does_not_open_the_pages(api, assignment):
    response = api.client.get(assignment.get_absolute_url())
    assert response["Location"].startswith(reverse("accounts:sign_in"))


def test_somebody_elses_assignment_cannot_be_a_source_nor_be_told_from_none(api, assignment, stranger):
    theirs = Caller(stranger)("POST", "/assignments", {"course": "Law", "name": "Brief"})["id"]
    answers = [api("PATCH", f"/assignments/{assignment.pk}", {"earlier": [pk]}, 400) for pk in (theirs, theirs + 1)]
    assert answers[0] == answers[1]
    assert not assignment.earlier.exists()
