from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.support.checks import add_work, check, class_texts, essay
from tests.support.review import case_of, decide, seen
from webapp.audit.models import AuditEntry
from webapp.courses.models import Assignment, Student
from webapp.mail.models import Email, Status
from webapp.privacy import retention
from webapp.privacy.models import Expiry
from webapp.review import recording
from webapp.scans.rulings import Outcome


@pytest.fixture
def after(monkeypatch):
    """Move the clock on by some days, run the retention job, and say which assignments are left."""
    now = timezone.now

    def wait(days):
        start = timezone.now() - now()
        monkeypatch.setattr(timezone, "now", lambda: now() + start + timedelta(days=days, seconds=1))
        retention.run()
        return sorted(Assignment.objects.values_list("name", flat=True))

    return wait


def warnings():
    return Email.objects.filter(kind="retention")


def test_by_default_nothing_is_ever_deleted(scan, after):
    assert after(10_000) == after(100) == ["Essay 1"]
    assert not warnings()


def test_teachers_are_warned_two_weeks_before_the_period_ends(client, scan, teacher, admin, after):
    retention.set_period(admin, 100)
    after(85)
    assert not warnings()
    after(1)
    assert after(13) == ["Essay 1"]
    assert warnings().get().user == teacher
    client.force_login(teacher)
    assert "will be deleted on" in client.get(scan.get_absolute_url()).text
    assert after(1) == []
    assert not Student.objects.exists()
    assert AuditEntry.objects.get(action="delete").actor is None


def test_work_that_is_long_overdue_still_gets_the_whole_warning(scan, admin, after):
    after(1000)
    retention.set_period(admin, 30)
    assert after(0) == after(13) == ["Essay 1"]
    assert after(1) == []


def test_nothing_is_deleted_while_the_mail_server_holds_up_the_warning(scan, admin, after, settings):
    settings.EMAIL_URL = "smtp://localhost"
    retention.set_period(admin, 30)
    assert after(16) == after(14) == ["Essay 1"]
    warnings().update(status=Status.SENT)
    assert after(0) == after(12) == ["Essay 1"]
    assert after(2) == []


def test_an_open_referral_is_spared_and_its_outcome_starts_the_period_again(scan, assignment, admin, after):
    retention.set_period(admin, 30)
    case = decide(admin, case_of(assignment))
    assert after(1000) == after(100) == ["Essay 1"]
    recording.close(admin, seen(case), Outcome.UPHELD)
    case.history.update(at=timezone.now())
    assert after(16) == after(13) == ["Essay 1"]
    assert after(1) == []


def test_the_source_of_an_open_referral_is_spared_too(scan, assignment, course, admin, after):
    later = course.assignments.create(name="Essay 2", paraphrase=False)
    later.earlier.add(assignment)
    add_work(later, {"Newcomer": class_texts()["Student 8"]})
    check(later)
    decide(admin, case_of(later, "Newcomer", "Student 8"))
    retention.set_period(admin, 30)
    assert after(1000) == after(100) == ["Essay 1", "Essay 2"]


def test_new_work_lifts_the_warning(scan, assignment, admin, after):
    retention.set_period(admin, 30)
    after(20)
    add_work(assignment, {"Latecomer": essay(99)})
    assert after(14) == ["Essay 1"]
    assert not Expiry.objects.exists()


def test_turning_retention_off_lifts_warnings_and_a_very_short_period_is_refused(client, scan, admin, after):
    retention.set_period(admin, 30)
    after(20)
    client.force_login(admin)
    client.post(reverse("privacy:privacy"), {"days": "1"})
    assert retention.period() == 30
    client.post(reverse("privacy:privacy"), {"days": ""})
    assert not Expiry.objects.exists()
    assert after(100) == ["Essay 1"]
