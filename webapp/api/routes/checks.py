from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import Field

from webapp.accounts.roles import signed_in
from webapp.api.errors import REFUSED
from webapp.api.shapes import PathId
from webapp.audit.log import Action
from webapp.courses import access
from webapp.courses.changes import changed
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment
from webapp.scans.models import Scan
from webapp.scans.progress import checks_of

router = Router(tags=["Checks"])


class Progress(Schema):
    stage: Scan.Stage
    done: int
    total: int = Field(description="Steps in this stage; 0 when that is not known.")


class Report(Schema):
    published_at: datetime
    language: str
    paraphrase_checked: bool
    notices: list[str]
    compared_count: int
    not_compared_count: int = Field(description="Submissions.")
    unread_count: int = Field(description="Files, also of submissions that were compared.")
    template_count: int
    source_count: int
    flagged_count: int = Field(description="Pairs.")
    group_count: int


class Check(Schema):
    state: Literal["none", "running", "asking", "done", "failed"] = Field(
        description="Poll while it is `running`. `asking`: an upload awaits a choice, and is not yet in the report."
    )
    progress: Progress | None = Field(description="While it is running.")
    error: str = Field(description="Why it failed.")
    report: Report | None = Field(description="While a check runs, this is the last one's, or covers wording only.")


@router.get("/assignments/{id}/check", response={200: Check, **REFUSED})
def get_check(request: HttpRequest, id: PathId) -> dict[str, Any]:
    """Where the newest check has got to, and the totals of the report."""
    return _status(access.get_assignment(request.user, id))


@router.post("/assignments/{id}/check", response={202: Check, **REFUSED})
def start_check(request: HttpRequest, id: PathId) -> Status[dict[str, Any]]:
    """Check again, as after a failure. Every upload and change starts a check by itself."""
    assignment = access.get_assignment(request.user, id)
    changed(assignment, signed_in(request), Action.RETRY)
    if not assignment.scans.exists():
        raise Refused("There is no work to check yet. Upload some, which starts a check.")
    return Status(202, _status(assignment))


def _status(assignment: Assignment) -> dict[str, Any]:
    checks = checks_of(assignment)
    state = checks.newest.state if checks.newest else "none"
    return {
        "state": "asking" if state == Scan.State.DONE and assignment.questions.exists() else state,
        "progress": checks.newest if checks.running else None,
        "error": checks.newest.error if checks.newest else "",
        "report": checks.current,
    }
