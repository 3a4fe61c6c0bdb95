from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from tests.support import checks
from tests.support.pages import parse, texts, visit, words
from webapp.scans.pipeline import start_check


def poll(client, page):
    return client.get(page.css_first("#progress").attributes["hx-get"])


def test_an_empty_assignment_asks_for_work(client, assignment):
    assert texts(visit(client, "report", assignment), ".empty a") == ["Add work"]


def test_progress_is_polled_until_the_report_is_there(client, assignment, teacher):
    checks.add_work(assignment, checks.class_texts())
    start_check(assignment, teacher)
    page = visit(client, "report", assignment)
    assert poll(client, page).status_code == 204

    assignment.scans.update(stage="reading", done=3, total=8)
    assert "Reading the files: 3 of 8" in words(parse(poll(client, page)), "#progress")

    checks.run_jobs()
    assert parse(poll(client, page)).css("#news")
    assert not visit(client, "report", assignment).css("#progress")


def test_a_check_that_no_worker_takes_says_so(client, assignment, teacher):
    start_check(assignment, teacher)
    assert "No worker" not in words(visit(client, "report", assignment))
    assignment.scans.update(created_at=timezone.now() - timedelta(minutes=1))
    assert "No worker" in words(visit(client, "report", assignment))


def test_wording_results_can_be_read_while_paraphrase_is_checked(client, assignment, scan):
    assignment.scans.update(state="running", stage="embedding")
    page = visit(client, "report", assignment)
    assert "Still looking for paraphrase" in words(page, "#progress")
    assert len(page.css(".entry")) == 2


def test_a_failed_check_says_why_keeps_the_last_report_and_can_be_retried(client, assignment, scan):
    assignment.scans.create(state="failed", error="The disk is full.")
    page = visit(client, "report", assignment)
    assert "The disk is full." in words(page, "[role=alert]")
    assert len(page.css(".entry")) == 2

    client.post(reverse("scans:retry", args=[assignment.pk]))
    checks.run_jobs()
    assert "did not finish" not in words(visit(client, "report", assignment))
