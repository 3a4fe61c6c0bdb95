from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.checks import add_work, check, flagged_names, run_jobs
from tests.support.essays import PLANTED, class_texts, essay
from webapp.jobs import queue, registry, running, workers
from webapp.jobs.models import Job
from webapp.mail.models import Email
from webapp.scans.models import Pair, Scan
from webapp.scans.pipeline import rows, start_check, state


@pytest.fixture
def comparing(assignment):
    """A job that a worker has claimed, to compare the class."""
    add_work(assignment, class_texts())
    start_check(assignment, None)
    running.perform(queue.claim("test"))
    return queue.claim("test")


@pytest.fixture
def meanwhile(monkeypatch):
    """Have something happen, once, between a comparison and the storing of its report."""

    def arrange(event):
        def prepare_then_event(*arguments):
            monkeypatch.undo()
            prepared = rows.prepare(*arguments)
            event()
            return prepared

        monkeypatch.setattr(rows, "prepare", prepare_then_event)

    return arrange


def expire_leases():
    queue.claimed().update(leased_until=timezone.now() - timedelta(seconds=1))
    workers.sweep()


def test_a_job_is_claimed_once(comparing):
    workers.sweep()

    assert comparing.name == "comparing"
    assert queue.claim("other") is None


def test_a_worker_whose_lease_ran_out_may_not_write(comparing):
    expire_leases()
    successor = queue.claim("other")

    with pytest.raises(queue.Lost):
        running.perform(comparing)
    assert not Pair.objects.exists()

    running.perform(successor)
    assert flagged_names(Scan.objects.get(state="done")) == PLANTED


def test_a_job_that_keeps_killing_its_worker_fails_visibly_and_can_be_retried(comparing, assignment):
    for _ in range(running.MOST_FAILURES):
        expire_leases()
        queue.claim("next")

    failed = Scan.objects.get()
    assert (failed.state, Job.objects.count()) == ("failed", 0)
    assert "comparing the wording. The worker kept stopping" in failed.error
    assert Email.objects.get().kind == "check failed"
    assert flagged_names(check(assignment)) == PLANTED


@pytest.mark.django_db(transaction=True)
def test_an_error_is_tried_again_and_leaves_the_last_report_on_show(scan, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(rows, "prepare", full)
    second = start_check(scan.assignment, None)
    runs = 0
    while Job.objects.update(due_at=timezone.now()):
        running.run(queue.claim("test"))
        runs += 1

    second.refresh_from_db()
    assert runs == 1 + running.MOST_FAILURES
    assert (second.state, "disk is full" in second.error) == ("failed", True)
    assert flagged_names(Scan.objects.current().get(pk=scan.pk)) == PLANTED


def test_a_job_that_failed_lets_others_go_first(comparing, course):
    other = start_check(course.assignments.create(name="Other"), None)
    expire_leases()

    assert queue.claim("next").owner == other.pk


def test_a_worker_that_is_stopped_on_purpose_costs_no_attempt(comparing):
    workers.dismiss("test", crashed=False)

    assert queue.claim("other").failures == 0


def test_asking_twice_makes_one_check(assignment):
    assert start_check(assignment, None) == start_check(assignment, None)
    assert Job.objects.count() == 1


def test_work_added_during_a_check_joins_it(comparing, assignment, meanwhile):
    meanwhile(lambda: (add_work(assignment, {"Student 9": class_texts()["Student 8"]}), start_check(assignment, None)))

    running.perform(comparing)
    run_jobs()

    assert flagged_names(Scan.objects.get(state="done")) == [*PLANTED, ["Student 8", "Student 9"]]
    assert Email.objects.count() == 1


def test_work_deleted_during_a_check_does_not_come_back(comparing, assignment, meanwhile):
    meanwhile(assignment.submissions.get(name="Student 1").delete)

    running.perform(comparing)
    run_jobs()

    assert flagged_names(Scan.objects.get(state="done")) == PLANTED[1:]


def test_a_small_class_overtakes_a_huge_one(course):
    huge = Scan.objects.create(assignment=course.assignments.create(name="Huge"))
    state.enter(huge, Scan.Stage.READING, [[number] for number in range(100)])
    queue.claim("busy with the first batch")
    small = course.assignments.create(name="Small", paraphrase=False)
    add_work(small, {"One": essay(1), "Two": essay(2)})
    start_check(small, None)

    for _ in ("unpack", "compare"):
        running.perform(queue.claim("test"))

    assert (small.scans.get().state, huge.jobs.count()) == ("done", 100)


@pytest.mark.django_db
def test_a_periodic_job_runs_once_an_interval_however_many_workers_start(monkeypatch, settings):
    Job.objects.create(name="gone since an upgrade")
    only = {"clear sessions": registry.periodic()["clear sessions"]}
    monkeypatch.setattr(registry, "periodic", lambda: only)
    workers.schedule()
    run_jobs()
    workers.schedule()
    run_jobs()

    job = Job.objects.get()
    assert job.attempt == 1
    assert job.due_at > timezone.now() + timedelta(minutes=59)


def test_every_periodic_job_runs(scan, settings):
    settings.REDIS_URL = "redis://127.0.0.1/"  # never contacted; it says that there is no embedded broker to tidy
    workers.schedule()
    run_jobs()

    assert set(Job.objects.filter(attempt=1).values_list("name", flat=True)) == set(registry.periodic())


def test_health_counts_only_workers_that_were_heard_from(comparing):
    workers.beat()
    assert (workers.health().broker, len(workers.health().workers), workers.health().running) == (True, 1, 1)

    queue.live_workers().update(seen_at=timezone.now() - timedelta(minutes=5))

    assert workers.health().workers == []
