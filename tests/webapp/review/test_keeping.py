"""A student's record outlives the other side of their case, and goes with their own work."""

import io
import json
from datetime import date, timedelta
from zipfile import ZipFile

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.support.api import Caller
from tests.support.pages import parse, words
from tests.support.review import case_of, decide, record
from webapp.courses import merging, students
from webapp.courses.models import Assignment, Document, Submission
from webapp.privacy import deletion, erasure, retention, subject_access
from webapp.review import history, trends
from webapp.review.models import Case, CaseEvent, Record
from webapp.review.period import Period

GONE = {"outcome": "poor_practice", "sanction": "A warning", "response": "I lent it."}
KEPT = {"outcome": "upheld", "sanction": "Zero marks", "hearing_on": date(2026, 3, 4), "response": "Zebulon sent it."}
REMOVALS = {
    "erased": lambda user, work: erasure.erase_student(user, work.students.get()),
    "deleted": deletion.delete_submission,
    "expired": lambda user, work: deletion.delete_assignment(None, work.assignment),
}


@pytest.fixture
def closed(scan, teacher, reviewer):
    case = decide(teacher, case_of(scan.assignment))
    case.a.students.update(name="Zebulon Quill")
    return record(reviewer, case, GONE, KEPT)


@pytest.fixture
def kept(closed, admin):
    erasure.erase_student(admin, closed.a.students.get())
    return Record.objects.get()


@pytest.mark.parametrize("how", REMOVALS)
def test_the_other_students_record_stays_without_the_name(closed, admin, how):
    if how == "expired":  # as last term's work does
        earlier = closed.assignment.course.assignments.create(name="Last term")
        Submission.objects.filter(pk=closed.a_id).update(assignment=earlier)
    REMOVALS[how](admin, Submission.objects.get(pk=closed.a_id))
    assert list(Record.objects.values(*KEPT)) == [KEPT | {"response": "••••••• sent it."}]
    assert Record.objects.get().student == closed.b.students.get()
    assert not Case.objects.filter(pk=closed.pk).exists() and not CaseEvent.objects.exists()


@pytest.mark.parametrize("how", REMOVALS)
def test_it_goes_with_their_own_work(kept, admin, how):
    other_work = kept.assignment.course.assignments.create(name="Next").submissions.create(name="Theirs")
    other_work.students.add(kept.student)
    REMOVALS[how](admin, kept.submission)
    assert not Record.objects.exists()


def test_it_is_in_their_history_and_export(kept, admin, client):
    client.force_login(admin)
    page = words(parse(client.get(reverse("review:student", args=[kept.student_id]))), "main")
    assert all(each in page for each in ("Upheld", "Zero marks", "4 March 2026", "sent it", "has been deleted"))
    assert not any(each in page for each in ("Zebulon", "A warning", "lent it", "withdrawn"))

    [listed] = Caller(admin)("GET", f"/students/{kept.student_id}/history")["items"]
    assert (listed["case"], listed["record"]["outcome"]) == (None, "upheld")
    assert listed["assignment"]["name"] == kept.assignment.name

    subject_access.export_student(admin, kept.student, out := io.BytesIO())
    [exported] = json.loads(ZipFile(out).read("data.json"))["records"]
    assert (exported["outcome"], exported["sanction"], exported["hearing_on"]) == ("Upheld", "Zero marks", "2026-03-04")


def test_it_still_counts(kept, admin, client):
    counted = trends.count(Period.of(), kept.assignment.course_id)
    for row in (counted.total, counted.steps[-1], counted.courses[0]):
        assert [row[f"students_{name}"] for name in ("referred", "upheld", "sanctioned")] == [1, 1, 1]
        assert row["referrals"] == row["students_poor_practice"] == 0
    assert trends.count(Period.of(until=date(2001, 1, 1))).total["students"] == 0

    person = kept.student.person_id
    assert history.upheld_elsewhere(Case(assignment_id=0), [person]) == {person: 1}
    assert not history.upheld_elsewhere(Case(assignment=kept.assignment), [person])

    client.force_login(admin)
    book = ZipFile(io.BytesIO(client.get(reverse("review:term_report")).getvalue()))
    assert b"Zero marks" in book.read("xl/sharedStrings.xml")


def test_a_later_erasure_strikes_a_name_from_it(kept, admin):
    third = kept.assignment.course.students.filter(name="Student 8")
    erased = third.get().pk
    third.update(name="Ottoline Vex")
    Record.objects.update(response="Ottoline saw it.")
    erasure.erase_student(admin, kept.assignment.course.students.get(pk=erased))
    assert Record.objects.get().response == "•••••••• saw it."


def test_it_follows_a_merge_and_a_link(kept):
    again = kept.assignment.submissions.get(name="Student 8")
    united = students.unite([again.students.get(), kept.student])
    merging.retire(kept.submission, again)
    assert list(Record.objects.values_list("submission", "student")) == [(again.pk, united.pk)]


def test_retention_waits_for_its_hearing(kept):
    for model in (Assignment, Document):
        model.objects.update(created_at=timezone.now() - timedelta(days=400))
    for days_ago, is_due in ((400, True), (0, False)):
        Record.objects.update(hearing_on=timezone.localdate() - timedelta(days=days_ago))
        assert retention.nearly_due(30).exists() == is_due


def test_the_erasure_page_says_whose_records_stay_and_whose_go(closed, admin, client):
    def page(student):
        return client.get(reverse("privacy:student", args=[student.pk])).text

    client.force_login(admin)
    leaving, third = closed.a.students.get(), closed.assignment.course.students.get(name="Student 8")
    assert "keep their own outcome" in page(leaving) and "of another student" not in page(leaving)
    assert "keep their own outcome" not in page(third)
    closed.a.students.add(third)
    Record.objects.create(case=closed, student=third, outcome="dismissed")
    assert "1 outcome of another student" in page(leaving)
