"""What `Site.call` can do on a running site's database. Assignments are named by id."""

from django.apps import apps

from tests.support.checks import PASSWORD, flagged_names
from webapp.accounts.models import User
from webapp.courses.assignments import create_assignment
from webapp.courses.models import Assignment
from webapp.jobs import queue, workers
from webapp.mail import outbox
from webapp.privacy.deletion import delete_assignment
from webapp.review.decisions import decide
from webapp.scans import pipeline
from webapp.scans.models import Scan
from webapp.scans.rulings import Decision


def teacher(email):
    return (User.objects.filter(email=email).first() or User.objects.create_user(email, PASSWORD)).pk


def new_assignment(email="teacher@example.edu", paraphrase=False):
    assignment = create_assignment(User.objects.get(pk=teacher(email)), "History", "Essay")
    Assignment.objects.filter(pk=assignment.pk).update(paraphrase=paraphrase)
    return assignment.pk


def delete(pk):
    assignment = Assignment.objects.get(pk=pk)
    delete_assignment(assignment.created_by, assignment)


def refer_all(pk):
    assignment = Assignment.objects.get(pk=pk)
    decide(assignment.created_by, dict(assignment.cases.values_list("pk", "version")), Decision.REFERRED)


def rows(model, filters):
    return apps.get_model(model).objects.filter(**filters).count()


def wake(times):
    queue.wake(times)


def retry_emails():
    for email in outbox.troubled():
        outbox.retry(email)


def broker_answers():
    return workers.health().broker


def seconds_to_report(pk):
    """From the end of the upload until the newest check's report could be read; None until then."""
    scan = Scan.objects.filter(assignment=pk).last()
    return scan.published_at and (scan.published_at - scan.created_at).total_seconds()


def start_check(pk):
    return pipeline.start_check(Assignment.objects.get(pk=pk), None).pk


def outcome(pk):
    """None while the newest check is running."""
    scan = Scan.objects.filter(assignment=pk).last()
    if scan and scan.state != Scan.State.RUNNING:
        return {"state": scan.state, "compared": scan.compared_count, "flagged": flagged_names(scan)}


def worker_pids():
    return sorted(int(heartbeat.worker.rpartition(":")[2]) for heartbeat in queue.live_workers())
