from webapp.accounts.models import User
from webapp.courses.models import Assignment, Kind, Upload
from webapp.review import audit
from webapp.scans import pipeline


def changed(assignment: Assignment, user: User, action: audit.Action, **details: int | str) -> None:
    """Log a change to what an assignment compares and, if there is anything to work on, update its report."""
    audit.record(user, action, assignment, **details)
    if (
        assignment.submissions.filter(kind=Kind.WORK).exists()
        or assignment.uploads.filter(state=Upload.State.RECEIVED).exists()
    ):
        pipeline.start_check(assignment, user)
