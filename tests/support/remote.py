"""What `Site.call` can do on a running site's database. Assignments are named by id."""

from pathlib import Path

from django.core.files import File

from tests.support.checks import PASSWORD, flagged_names
from webapp.accounts.models import User
from webapp.courses import uploads
from webapp.courses.assignments import create_assignment
from webapp.courses.models import Assignment
from webapp.scans import jobs, pipeline
from webapp.scans.models import Scan


def new_assignment(email="teacher@example.edu", paraphrase=False):
    user = User.objects.filter(email=email).first() or User.objects.create_user(email, PASSWORD)
    assignment = create_assignment(user, "History", "Essay")
    Assignment.objects.filter(pk=assignment.pk).update(paraphrase=paraphrase)
    return assignment.pk


def upload(pk, path):
    assignment = Assignment.objects.get(pk=pk)
    with Path(path).open("rb") as file:
        uploads.add_files(assignment, assignment.created_by, [(Path(path).name, File(file))])


def start_check(pk):
    return pipeline.start_check(Assignment.objects.get(pk=pk), None).pk


def outcome(pk):
    """None while the newest check is running."""
    scan = Scan.objects.filter(assignment=pk).last()
    if scan and scan.state != Scan.State.RUNNING:
        return {"state": scan.state, "compared": scan.compared_count, "flagged": flagged_names(scan)}


def _pid(worker):
    return int(worker.rpartition(":")[2])


def worker_pids():
    return sorted(_pid(heartbeat.worker) for heartbeat in jobs.live_workers())


def working_on(pk, stage):
    """The process ids of the workers that hold a job of this stage."""
    return [_pid(job.worker) for job in jobs.claimed().filter(scan__assignment=pk, scan__stage=stage)]
