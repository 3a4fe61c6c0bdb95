"""That views and downloads of student work are all logged is checked, URL by URL, in test_access.py."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from tests.support.checks import PASSWORD, essay
from tests.support.review import case_of, decide
from webapp.audit import append_only
from webapp.audit import log as audit
from webapp.audit.models import AuditEntry, AuditSubject
from webapp.privacy import erasure
from webapp.review import audit_search


def log():
    return [(entry.actor, entry.action) for entry in AuditEntry.objects.order_by("pk")]


def test_signing_in_failing_to_and_signing_out(client, teacher):
    for email, password in [("my password, in the wrong box", "x"), (teacher.email, "x"), (teacher.email, PASSWORD)]:
        client.post(reverse("accounts:sign_in"), {"username": email, "password": password})
    client.post(reverse("accounts:sign_out"))
    assert log()[-3:] == [(None, "sign_in_failed"), (teacher, "sign_in"), (teacher, "sign_out")]
    assert len(audit_search.search(teacher.email, "sign_in_failed")) == 1
    assert "wrong box" not in str(list(AuditEntry.objects.values()))


def test_every_change_is_logged_without_what_was_typed(client, scan, assignment, course, admin, stranger):
    case, typed = case_of(assignment), "Typed Words"
    pair, gone = [case.a_id, case.b_id], assignment.submissions.get(name="Student 8").pk
    steps = [
        ("decision", "review:pair", pair, {"action": "decide:referred", "note": typed, "version": 0}),
        ("assign", "review:pair", pair, {"action": f"assign:{admin.pk}", "version": 1}),
        ("outcome", "review:pair", pair, {"action": "outcome:upheld", "note": typed, "version": 2}),
        ("export", "scans:email_report", [scan.pk], {}),
        ("settings", "scans:adjust", [assignment.pk], {"score_threshold": "0.9"}),
        ("settings", "courses:add_text", [assignment.pk], {"kind": "template", "name": typed, "text": essay(9)}),
        ("settings", "courses:settings", [course.pk], {"name": typed, "names_in_emails": "on"}),
        ("settings", "privacy:privacy", [], {"days": 400}),
        ("access", "courses:add_colleague", [course.pk], {"email": stranger.email}),
        ("access", "accounts:change_role", [stranger.pk], {"role": "reviewer"}),
        ("edit", "courses:submission", [gone], {"action": "rename", "name": typed}),
        ("erase", "privacy:erase_student", [case.a.students.get().pk], {"sure": "on"}),
        ("upload", "courses:begin_upload", [assignment.pk], {"work": SimpleUploadedFile(f"{typed}.txt", b"Late")}),
        ("delete", "privacy:delete_submission", [gone], {}),
        ("delete", "privacy:delete_assignment", [assignment.pk], {}),
        ("delete", "privacy:delete_course", [course.pk], {}),
    ]
    client.force_login(admin)
    for action, name, arguments, data in steps:
        before = len(log())
        client.post(reverse(name, args=arguments), data)
        assert (admin, action) in log()[before:], name
    assert typed not in str([*AuditEntry.objects.values(), *AuditSubject.objects.values()])
    assert client.get(reverse("review:audit")).status_code == 200


@pytest.mark.parametrize("model", [AuditEntry, AuditSubject])
def test_the_database_refuses_to_change_the_log(admin, model):
    append_only.lock()
    audit.record(admin, audit.Action.ACCESS, admin)
    for change in (lambda rows: rows.update(id=99), lambda rows: rows._raw_delete("default")):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            change(model.objects.all())
    assert model.objects.count() == 1


def test_search(scan, assignment, teacher, admin):
    case = case_of(assignment)
    audit.record(admin, audit.Action.VIEW, assignment.submissions.get(name="Student 8"))
    decide(teacher, case)
    today = timezone.localdate()

    def actions(*q, **filters):
        return [entry.action for entry in audit_search.search(*q, **filters)]

    assert actions("history 1") == actions("Essay") == actions(since=today, until=today) == ["decision", "view"]
    assert actions("student 8") == actions("Ada") == actions(actor=admin.pk) == actions(action="view") == ["view"]
    assert actions(f"Submission {case.b_id}") == ["decision"]
    assert actions(until=today - timedelta(days=1)) == actions(since=today + timedelta(days=1)) == actions("%") == []


def test_an_erased_student_is_only_a_number_in_the_log(client, scan, assignment, admin):
    case = decide(admin, case_of(assignment))
    client.force_login(admin)
    assert case.a.name in client.get(reverse("review:audit")).text
    erasure.erase_student(admin, case.a.students.get())
    page = client.get(reverse("review:audit"), {"q": f"submission {case.a_id}"})
    assert [line.entry.action for line in page.context["lines"]] == ["erase", "decision"]
    assert case.a.name not in page.text
    assert f"submission {case.a_id} (deleted)" in page.text


@pytest.mark.parametrize("q", ["", "History"])
def test_paging_reaches_every_entry_once(client, course, admin, monkeypatch, q):
    monkeypatch.setattr(audit_search, "PAGE", 3)
    monkeypatch.setattr(audit_search, "RECENT", 4)
    client.force_login(admin)
    for number in range(20):
        audit.record(admin, audit.Action.VIEW, *([course] if number > 14 or number % 4 == 0 else []))
    found, older = [], ""
    while older is not None:
        context = client.get(reverse("review:audit"), {"q": q, "before": older}).context
        found += [line.entry.pk for line in context["lines"]]
        older = context["older"]
    assert found == sorted(set(found), reverse=True)
    assert len(found) == (9 if q else 21)


@pytest.mark.parametrize("page", ["report", "students"])
def test_one_entry_stands_for_a_visit_however_it_is_filtered(client, scan, teacher, admin, page, monkeypatch):
    def entries_after_a_visit(user):
        client.force_login(user)
        for query in ({}, {"score": "0.3"}, {"q": "Student"}):
            client.get(reverse(f"scans:{page}", args=[scan.assignment_id]), query)
        return AuditEntry.objects.filter(action="view").count()

    assert [entries_after_a_visit(user) for user in (teacher, admin, teacher)] == [1, 2, 2]
    monkeypatch.setattr(audit, "VISIT", audit.VISIT * 0)
    assert entries_after_a_visit(teacher) > 2
