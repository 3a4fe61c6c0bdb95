"""Generated classes, and running checks in the test's own process."""

from tests.support.essays import class_texts, essay
from tests.support.visitor import PASSWORD
from webapp.courses.models import Document, Kind, Student, Submission
from webapp.jobs import queue, running
from webapp.scans.pipeline import start_check

__all__ = ["PASSWORD", "add_work", "check", "class_texts", "essay", "flagged_names", "run_jobs"]


def add_work(assignment, texts, kind=Kind.WORK):
    """Submissions that are already read. Within a course, one name is one student."""
    submissions = {}
    for name, text in texts.items():
        submission = submissions[name] = Submission.objects.create(assignment=assignment, name=name, kind=kind)
        Document.objects.create(
            submission=submission, name=f"{name}.txt", state=Document.State.READ, text=text, words=len(text.split())
        )
        if kind == Kind.WORK:
            submission.students.add(Student.objects.get_or_create(course=assignment.course, name=name)[0])
    return submissions


def run_jobs():
    """Do what a worker would, but let errors through."""
    while job := queue.claim("test"):
        running.perform(job)


def check(assignment, user=None):
    scan = start_check(assignment, user)
    run_jobs()
    scan.refresh_from_db()
    return scan


def flagged_names(scan):
    return sorted(sorted(names) for names in scan.pairs.filter(flagged=True).values_list("a__name", "b__name"))
