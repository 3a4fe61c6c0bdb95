from webapp.accounts.models import User
from webapp.audit import log as audit
from webapp.courses import signals
from webapp.courses.models import Assignment, Kind, Upload


def changed(assignment: Assignment, user: User, action: audit.Action, **details: int | str) -> None:
    """Log a change to what an assignment compares and, if there is anything to work on, update its report."""
    audit.record(user, action, assignment, **details)
    if (
        assignment.submissions.filter(kind=Kind.WORK).exists()
        or assignment.uploads.filter(state=Upload.State.RECEIVED).exists()
    ):
        signals.outdated.send(Assignment, assignment=assignment, user=user)


def lock(assignment_id: int) -> Assignment | None:
    """Take this first in any transaction that a running check must not cross. None if the assignment is gone."""
    return Assignment.objects.select_for_update(no_key=True).filter(pk=assignment_id).first()
