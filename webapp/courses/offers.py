"""A file in a download that is no student's is kept out of the check, and offered as a template."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext

from plagcheck.intake import names
from plagcheck.intake import results as found
from webapp.accounts.models import User
from webapp.audit.log import Action
from webapp.courses import filing, roster
from webapp.courses.changes import changed, lock
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Document, Kind, Submission


def offer(assignment: Assignment, intake: found.Intake) -> None:
    """Keep the download's handouts for the teacher to answer about. A file that is here already is not offered."""
    if not intake.handouts:
        return
    here = set(Document.objects.filter(submission__assignment=assignment).values_list("sha256", flat=True))
    files = {
        names.owner_key("file", names.stem(file.name), file.sha256[:16]): replace(file, refusal="")
        for file in intake.handouts
        if file.sha256 not in here
    }
    works = tuple(found.Submission(owner, names.stem(file.name), (file,)) for owner, file in files.items())
    filing.add(assignment, Kind.TEMPLATE, replace(intake, submissions=works), {}, [])
    assignment.submissions.filter(documents__owner_key__in=files).update(removed=True, offered=True)


@transaction.atomic
def answer(user: User, submission: Submission, kind: str) -> None:
    """Say that it is a template, a student's work, or with any other `kind` neither."""
    assignment = submission.assignment
    lock(assignment.pk)
    offered = assignment.submissions.filter(pk=submission.pk, offered=True)
    is_work = kind == Kind.WORK
    fields = {"kind": kind, "removed": False, "is_new": is_work} if kind in (Kind.WORK, Kind.TEMPLATE) else {}
    if not offered.update(offered=False, **fields):
        raise Refused(gettext("That question has been answered already."))
    if is_work:
        roster.enrol(assignment, kind, [(submission, "", [])])
    changed(assignment, user, Action.EDIT, changed="offered file", submission=submission.pk)
