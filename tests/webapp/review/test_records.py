"""Each student's own outcome, and all that has to follow it."""

import io
import json
from datetime import date, timedelta
from zipfile import ZipFile

import pytest
from django.urls import reverse
from django.utils import timezone, translation

from tests.support.api import Caller
from tests.support.checks import add_work, check, class_texts
from tests.support.pages import parse, words
from tests.support.reports import pdf_text
from tests.support.review import case_of, decide, record, seen
from tests.webapp.review.test_saving import filled, post
from webapp.audit.models import AuditEntry
from webapp.courses import editing, students
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Course, Document, Student
from webapp.privacy import erasure, retention
from webapp.review import recording, recurring
from webapp.review.models import CaseEvent, Record
from webapp.scans.exports import export_case_file
from webapp.scans.exports.files import export_matches
from webapp.scans.rulings import Decision, Outcome

COPIER = {"outcome": "upheld", "sanction": "Zero marks", "hearing_on": date(2026, 3, 4), "response": "I panicked."}
COPIED = {"outcome": "dismissed", "hearing_on": date(2026, 3, 9), "response": "My laptop was open."}
OF_THE_COPIER = ("pheld", "Zero marks", "4 March", "2026-03-04", "panicked", "Sanction")


@pytest.fixture
def case(scan, teacher):
    return decide(teacher, case_of(scan.assignment))


@pytest.fixture
def closed(case, reviewer):
    return record(reviewer, case, COPIER, COPIED)


@pytest.fixture
def law(case):
    """Another course, with the same people."""
    brief = Course.objects.create(name="Law").assignments.create(name="Brief", paraphrase=False)
    add_work(brief, class_texts())
    for student in case.assignment.course.students.all():
        brief.course.students.filter(name=student.name).update(person=student.person)
    check(brief)
    return brief


def outcomes(case):
    return dict(Record.objects.filter(case=case).values_list("student__name", "outcome"))


def printed(case, **options):
    return " ".join(pdf_text(export_case_file(case.assignment, case.a, case.b, **options).content).split())


def test_a_referral_closes_when_each_student_has_an_outcome(case, reviewer, teacher, delivered):
    delivered()
    assert (record(reviewer, case, b=COPIED).outcome, delivered()) == ("", [])
    with pytest.raises(Refused, match="keeps its decision"):
        decide(teacher, case, Decision.NO_CONCERN)
    assert record(reviewer, case, a=COPIER).outcome == Outcome.UPHELD and case.closed_at
    assert outcomes(case) == {"Student 1": "upheld", "Student 2": "dismissed"}
    [email] = delivered()
    assert "different outcomes" in " ".join(email.get_body("plain").get_content().split())
    assert (record(reviewer, case, a={"outcome": ""}).outcome, case.closed_at) == ("", None)


def test_a_dismissal_lifts_a_sanction_and_the_history_keeps_it(closed, reviewer):
    with pytest.raises(Refused, match="cannot have a sanction"):
        record(reviewer, closed, b={"sanction": "A warning"})
    record(reviewer, closed, a={"outcome": "dismissed"})
    assert not closed.records.exclude(sanction="").exists()
    assert {event.summary: event.note for event in closed.history.all()}["Sanction removed"] == "Before: Zero marks"


def test_the_history_is_worded_for_its_reader_and_not_for_whoever_acted(case, reviewer):
    with translation.override("de"):
        record(reviewer, case, a=COPIER)
        assert any("März" in event.summary for event in case.history.all())
    assert {"Hearing set for 4 March 2026", "Outcome: upheld"} < {event.summary for event in case.history.all()}


def test_only_a_reviewer_records_and_the_log_has_no_typed_words(closed, teacher):
    with pytest.raises(Refused, match="Only a reviewer"):
        record(teacher, closed, a={"outcome": "dismissed"})
    entry = AuditEntry.objects.get(action="outcome", subjects__kind="student", subjects__key=closed.a.students.get().pk)
    assert entry.details == {"changed": "outcome, sanction, hearing_on, response", "outcome": "upheld"}


def test_a_pairs_outcome_becomes_a_students_own_only_when_it_is_chosen(client, case, reviewer):
    recording.close(reviewer, seen(case), Outcome.UPHELD)
    client.force_login(reviewer)
    address, copier = reverse("review:pair", args=[case.a_id, case.b_id]), case.a.students.get().pk
    for change, as_pair in (({"note": "Filed."}, 2), ({f"{copier}-outcome": "upheld"}, 1)):
        form = filled(parse(client.get(case.get_absolute_url())), "#outcome-form")
        assert "is closed" in words(post(client, address, form | change), ".note.success")
        assert case.records.filter(for_the_pair=True).count() == as_pair


def test_the_queue_does_not_overrule_a_student_who_was_cleared(client, case, reviewer):
    record(reviewer, case, b=COPIED)
    client.force_login(reviewer)
    reply = client.post("/review/", {"case": f"{case.pk}:{case.version}", "action": "outcome:upheld"})
    assert (reply.status_code, outcomes(case)) == (400, {"Student 2": "dismissed"})


def test_the_form_refuses_nonsense_keeps_what_was_typed_and_takes_a_double_click(client, case, reviewer):
    client.force_login(reviewer)
    address, key = reverse("review:pair", args=[case.a_id, case.b_id]), case.a.students.get().pk
    form = filled(parse(client.get(case.get_absolute_url())), "#outcome-form") | {f"{key}-response": "<b>One\r\nTwo"}
    page = post(client, address, form | {f"{key}-hearing_on": "0026-03-04"})
    assert "Hearing" in words(page, ".note.error") and not Record.objects.exists()
    again = filled(page, "#outcome-form") | {f"{key}-hearing_on": "2026-03-04"}
    for _ in range(2):
        assert "stays open" in words(post(client, address, again), ".note.success")
    assert list(case.records.values_list("response", "hearing_on")) == [("<b>One\nTwo", date(2026, 3, 4))]
    assert case.history.exclude(student=None).count() == 2
    assert "4 Mar 2026" in words(parse(client.get(reverse("review:students"))))


def test_saving_with_names_hidden_keeps_the_words_that_are_hidden(client, closed, reviewer):
    client.force_login(reviewer)
    client.post(reverse("courses:hide_names"), {"hide": "yes"})
    page, key = parse(client.get(closed.get_absolute_url())), closed.a.students.get().pk
    assert "panicked" not in page.html and "Zero marks" not in page.html
    form = filled(page, "#outcome-form") | {f"{key}-outcome": "poor_practice"}
    post(client, reverse("review:pair", args=[closed.a_id, closed.b_id]), form)
    assert closed.records.filter(outcome="poor_practice", sanction="Zero marks", response="I panicked.").exists()


def test_the_panel_has_both_records_and_a_student_only_their_own(closed):
    whole, copy = printed(closed), printed(closed, copy_for=closed.b)
    assert all(each in whole for each in ("Upheld", "Zero marks", "4 March 2026", "I panicked.", "My laptop was open."))
    assert all(each in copy for each in ("Referred, dismissed", "9 March 2026", "My laptop was open."))
    assert [each for each in OF_THE_COPIER if each in copy] == []


def test_one_students_matches_give_their_own_outcome(closed):
    text = " ".join(pdf_text(export_matches(closed.b).content).split())
    assert "dismissed" in text and "pheld" not in text


def test_each_member_of_a_group_has_a_record_and_the_groups_copy_has_none(closed, reviewer):
    member = Student.objects.create(course=closed.assignment.course, name="Noor")
    closed.a.students.add(member)
    recording.record(reviewer, seen(closed), {member.pk: {"outcome": "dismissed"}})
    assert outcomes(closed) == {"Student 1": "upheld", "Student 2": "dismissed", "Noor": "dismissed"}
    copy = printed(closed, copy_for=closed.a)
    assert [each for each in (*OF_THE_COPIER, "ismissed") if each in copy] == []


def test_a_students_export_has_only_their_own_record(client, closed, admin):
    client.force_login(admin)
    export = client.get(reverse("privacy:export_student", args=[closed.b.students.get().pk]))
    data = ZipFile(io.BytesIO(export.getvalue())).read("data.json").decode()
    assert [each for each in OF_THE_COPIER if each in data] == []
    assert json.loads(data)["submissions"][0]["decisions"][0]["outcome"] == "Dismissed"
    assert json.loads(data)["records"][0]["response"] == "My laptop was open."


def test_reviewers_see_a_history_across_courses_and_teachers_do_not(client, closed, law, reviewer, teacher):
    history = reverse("review:student", args=[law.course.students.get(name="Student 1").pk])
    client.force_login(reviewer)
    page = words(parse(client.get(history)))
    assert all(each in page for each in ("History 101", "Upheld", "Zero marks", "Law")) and "laptop" not in page
    panel = words(parse(client.get(case_of(law).get_absolute_url())), "#decision")
    assert "History 101" in panel and panel.count("Upheld on 1 other assignment") == 1
    assert [closed, case_of(law)] in [each.cases for each in recurring.describe(recurring.ranked())]
    never_flagged = law.course.students.get(name="Student 8")
    assert client.get(reverse("review:student", args=[never_flagged.pk])).status_code == 404
    assert not client.get(reverse("review:students"), {"q": "Student 8"}).context["page"]

    law.course.teachers.add(teacher)
    client.force_login(teacher)
    assert client.get(history).status_code == 404
    panel = words(parse(client.get(case_of(law).get_absolute_url())), "#decision")
    assert "History 101" not in panel and "pheld" not in panel
    assert "Zero marks" in words(parse(client.get(closed.get_absolute_url())), "#decision")


def test_an_erasure_takes_the_record_and_strikes_the_name_from_others(closed, assignment, admin):
    closed.a.students.update(name="Zebulon Quill")
    other = decide(admin, case_of(assignment, "Student 3", "Student 4"))
    record(admin, other, a={"response": "Zebulon sent it.", "sanction": "As Quill had"})
    erasure.erase_student(admin, closed.a.students.get())
    left = str([*Record.objects.values(), *CaseEvent.objects.values()])
    assert "sent it" in left and not any(each in left for each in ("Zebulon", "Quill", "panicked"))


def test_retention_waits_for_a_hearing(closed, reviewer):
    long_ago = timezone.now() - timedelta(days=400)
    for model, field in ((Assignment, "created_at"), (Document, "created_at"), (CaseEvent, "at")):
        model.objects.update(**{field: long_ago})
    Record.objects.update(hearing_on=long_ago.date())
    assert retention.nearly_due(30).exists()
    Record.objects.update(hearing_on=timezone.localdate() + timedelta(days=5))
    assert not retention.nearly_due(30).exists()


def test_merged_cases_keep_every_students_record(scan, assignment, teacher, reviewer):
    one, two = (decide(teacher, case_of(assignment, "Student 3", name)) for name in ("Student 4", "Student 5"))
    record(reviewer, one, {"outcome": "dismissed", "response": "First."}, {"outcome": "dismissed"})
    record(reviewer, two, {"outcome": "upheld", "response": "Second."}, {"outcome": "poor_practice"})
    for side, name in ((one.b, "Ann Ash"), (two.b, "Ben Birch")):
        editing.rename(teacher, side, name)
    editing.merge(teacher, [one.b, two.b])
    assert outcomes(one) == {"Student 3": "upheld", "Ann Ash": "dismissed", "Ben Birch": "poor_practice"}
    assert one.records.get(outcome="upheld").response == "First.\n\nSecond."


@pytest.mark.parametrize("correction", ["link", "unlink", "rename"])
def test_a_record_follows_a_correction_of_who_is_who(case, course, teacher, reviewer, correction):
    student = case.a.students.get()
    if correction == "link":  # the older of the two is kept
        later = Student.objects.create(course=course, name="S. One")
        case.a.students.set([later])
    record(reviewer, case, COPIER, COPIED)
    if correction == "link":
        students.link(teacher, [student, later])
    elif correction == "unlink":
        add_work(course.assignments.create(name="Quiz"), {"Student 1": "Yes."})
        students.unlink(teacher, student, case.a)
    else:
        editing.rename(teacher, case.a, "Mira Okafor")
    author = case.a.students.get()
    assert case.records.get(sanction="Zero marks").student == author
    assert case.history.filter(student=author).count() == 4


def test_the_api_records_students_and_keeps_the_pairs_outcome(case, law, reviewer):
    api, path = Caller(reviewer), f"/pairs/{case.a_id}/{case.b_id}"
    copier, copied = (each["student"]["id"] for each in api("GET", path)["review"]["students"])
    given = [{"student": copier, **COPIER, "hearing_on": "2026-03-04"}, {"student": copied, "outcome": "dismissed"}]
    api("POST", f"{path}/records", {"version": 1, "students": [given[0], given[0]]}, 400)
    api("POST", f"{path}/records", {"version": 1, "students": [{"student": 10**9, "outcome": "upheld"}]}, 409)
    review = api("POST", f"{path}/records", {"version": 1, "students": given})
    assert (review["version"], review["outcome"]) == (2, "upheld")
    assert [[each[field] for field in COPIER] for each in review["students"]] == [
        ["upheld", "Zero marks", "2026-03-04", "I panicked."],
        ["dismissed", "", None, ""],
    ]
    api("POST", f"{path}/records", {"version": 1, "students": given}, 409)
    history = api("GET", f"/students/{copier}/history")["items"]
    assert [(each["case"]["course"]["name"], each["record"]["outcome"]) for each in history] == [
        ("Law", None),
        ("History 101", "upheld"),
    ]
    reopened = api("POST", f"{path}/outcome", {"version": 2, "outcome": None})
    assert [reopened["outcome"], *(each["outcome"] for each in reopened["students"])] == [None] * 3
