from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from tests.support.checks import add_work, check, class_texts, run_jobs
from tests.support.review import case_of, decide, seen
from webapp.courses.hiding import alias
from webapp.courses.models import Course, Submission
from webapp.jobs import workers
from webapp.mail.models import Email, Status
from webapp.review import decisions, figures, recording
from webapp.review.models import Case
from webapp.scans.models import Scan
from webapp.scans.rulings import Decision, Outcome

QUEUE = "/review/"


def address(tab):
    return reverse("privacy:privacy" if tab == "privacy" else f"review:{tab}")


def another_class(course, name="Essay 2"):
    assignment = course.assignments.create(name=name, paraphrase=False)
    add_work(assignment, class_texts())
    check(assignment)
    return assignment


@pytest.fixture
def law(scan):
    return another_class(Course.objects.create(name="Law"), "Brief")


def listed(client, **filters):
    return list(client.get(QUEUE, filters).context["cases"])


def test_the_queue_has_every_course_with_the_oldest_referral_first(client, assignment, law, reviewer, admin):
    first = decide(admin, case_of(law, "Student 3", "Student 4"))
    second = decide(admin, case_of(assignment))
    client.force_login(reviewer)
    one, two, *rest = listed(client)
    assert (one, two, len(rest)) == (first, second, 6)
    assert [case.score for case in rest] == sorted((case.score for case in rest), reverse=True)


def test_a_pair_with_no_shared_wording_is_not_shown_as_nought_per_cent(client, scan, reviewer):
    Case.objects.update(share=0)
    client.force_login(reviewer)
    page = client.get(QUEUE).text
    assert page.count("No shared wording") == 4
    assert ">0%<" not in page


def test_filters(client, assignment, law, reviewer):
    referred = decide(reviewer, case_of(law))
    cleared = decide(reviewer, case_of(assignment), Decision.NO_CONCERN)
    decisions.assign(reviewer, seen(referred), reviewer)
    client.force_login(reviewer)
    assert cleared not in listed(client)
    assert listed(client, status="no_concern") == [cleared]
    assert listed(client, status="awaiting") == listed(client, assignee=reviewer.pk) == [referred]
    assert len(listed(client, assignee=0)) == 6
    assert {case.assignment for case in listed(client, course=law.course_id)} == {law}
    assert listed(client, q="law 2") == [referred]
    assert len(listed(client, status="all", order="oldest")) == 8
    assert len(listed(client, status="nonsense", course="x", assignee="-1", page="99", q="\0")) == 7


@pytest.mark.parametrize("name", ["queue", "audit", "privacy"])
def test_search_ignores_letter_case_in_any_script(client, scan, course, admin, name):
    Submission.objects.filter(name="Student 1").update(name="Émile Żak (2)")
    course.students.filter(name="Student 1").update(name="Émile Żak (2)")
    decide(admin, case_of(scan.assignment, "Émile Żak (2)"))
    client.force_login(admin)
    assert "Émile Żak" in client.get(address(name), {"q": "émile żak ("}).text


def test_a_closed_referral_leads_on_to_the_next_that_is_not_somebody_elses(client, assignment, law, reviewer, admin):
    done, taken, free = (decide(admin, case) for case in Case.objects.all()[:3])
    decisions.assign(admin, seen(taken), admin)
    recording.close(reviewer, seen(done), Outcome.UPHELD)
    client.force_login(reviewer)
    assert f'href="{free.get_absolute_url()}">Next referral' in client.get(done.get_absolute_url()).text


def test_ticked_pairs_are_assigned_referred_and_closed_together(client, law, reviewer):
    client.force_login(reviewer)
    for action in (f"assign:{reviewer.pk}", "decide:referred", "outcome:dismissed"):
        ticks = [f"{case.pk}:{case.version}" for case in law.cases.all()]
        assert client.post(QUEUE, {"case": ticks, "action": action}).status_code == 302
    assert set(Case.objects.filter(outcome="dismissed", assignee=reviewer)) == set(law.cases.all())

    stale = client.post(QUEUE, {"case": ticks, "action": "outcome:upheld", "note": "Kept for me"})
    assert stale.status_code == 409
    assert 'value="Kept for me"' in stale.text
    assert "Tick at least one" in client.post(QUEUE, {"case": "x", "action": "decide:open"}).text


def test_trends_count_by_month_and_by_course(client, assignment, law, reviewer):
    law.cases.update(created_at=timezone.now().replace(day=1) - timedelta(days=40))
    recording.close(reviewer, seen(decide(reviewer, case_of(law))), Outcome.UPHELD)
    decide(reviewer, case_of(assignment), Decision.PERMITTED)
    client.force_login(reviewer)
    context = client.get(reverse("review:trends")).context
    assert [pairs for _, pairs in context["flagged"]] == [0] * 9 + [4, 0, 4]
    assert [pairs for _, pairs in context["decided"]] == [6, 1, 0, 0, 0, 0, 1]
    columns = ("name", "submissions", "pairs", "undecided", "cleared", "referrals", "upheld")
    assert [[row[column] for column in columns] for row in context["page"]] == [
        ["History 101", 8, 4, 3, 1, 0, 0],
        ["Law", 8, 4, 3, 0, 1, 1],
    ]
    one_course = client.get(reverse("review:trends"), {"course": law.course_id}).context
    assert sum(pairs for _, pairs in one_course["flagged"]) == 4


def test_the_digest_counts_the_period_and_what_is_waiting(assignment, law, reviewer):
    now = timezone.now()
    law.cases.update(created_at=now - timedelta(days=30))
    recording.close(reviewer, seen(decide(reviewer, case_of(law))), Outcome.UPHELD)
    decide(reviewer, case_of(assignment))
    assert figures.digest(now - timedelta(days=7), timezone.now()) == figures.Digest(
        checks=2, failed_checks=0, flagged=4, referred=2, outcomes=1, undecided=6, awaiting=1, unassigned=1
    )


@pytest.mark.parametrize(
    "name", ["queue", "students", "trends", "term_report", "recurring", "system", "audit", "privacy"]
)
def test_more_courses_take_no_more_queries(client, scan, course, admin, name):
    def queries():
        decisions.assign(admin, seen(*Case.objects.all()), admin)
        Scan.objects.update(state=Scan.State.FAILED)
        with CaptureQueriesContext(connection) as captured:
            assert client.get(address(name), {"q": "student"}).status_code == 200
        return len(captured)

    client.force_login(admin)
    another_class(course)
    few = queries()
    law = Course.objects.create(name="Law")
    another_class(law)
    another_class(law)
    assert queries() == few


@pytest.mark.parametrize("name", ["queue", "recurring", "audit"])
def test_names_stay_text_and_can_be_hidden(client, scan, course, admin, name):
    decide(admin, case_of(another_class(course)))
    Submission.objects.filter(name="Student 1").update(name="<i>Mira</i>")
    course.students.filter(name="Student 1").update(name="<i>Mira</i>")
    client.force_login(admin)
    assert "&lt;i&gt;Mira" in client.get(address(name)).text
    client.post(reverse("courses:hide_names"), {"hide": "yes"})
    assert "Mira" not in client.get(address(name)).text


def test_an_admin_sees_a_failed_check_and_retries_it(client, scan, admin):
    Scan.objects.update(state=Scan.State.FAILED, error="The disk was full.")
    client.force_login(admin)
    assert "a check has failed" in client.get(QUEUE).text
    assert "The disk was full." in client.get(reverse("review:system")).text
    for _ in range(2):
        client.post(reverse("review:retry_check", args=[scan.pk]))
    run_jobs()
    assert list(Scan.objects.order_by("pk").values_list("state", flat=True)) == ["failed", "done"]
    assert "The disk was full." not in client.get(reverse("review:system")).text


def test_an_admin_sees_a_failed_email_and_retries_it(client, admin):
    email = Email.objects.create(kind="digest", address=admin.email, status=Status.FAILED, error="550 No such user")
    client.force_login(admin)
    assert "550 No such user" in client.get(reverse("review:system")).text
    client.post(reverse("review:retry_emails"))
    email.refresh_from_db()
    assert email.status == Status.WAITING


def test_the_system_page_says_whether_a_worker_is_alive(client, admin):
    client.force_login(admin)
    assert "No worker is running" in client.get(reverse("review:system")).text
    workers.beat()
    page = client.get(reverse("review:system")).text
    assert "No worker is running" not in page
    assert "1 alive" in page


@pytest.mark.parametrize("name", ["queue", "audit"])
def test_with_names_hidden_a_search_takes_an_alias_and_no_name(client, scan, course, admin, name):
    case = decide(admin, case_of(scan.assignment))
    Submission.objects.filter(pk=case.a_id).update(name="Mira Okafor")
    case.a.students.update(name="Mira Okafor", email="mo@uni.example")
    client.force_login(admin)

    def finds(q):
        return len(client.get(address(name), {"q": q}).context["cases" if name == "queue" else "lines"])

    assert finds("okafor") == 1
    client.post(reverse("courses:hide_names"), {"hide": "yes"})
    assert finds("okafor") == finds("Mira Okafor") == finds("mo@uni.example") == 0
    assert finds(alias(case.a_id)) == finds(alias(case.b_id).lower()[-4:]) == 1
    assert finds("History") > 0
