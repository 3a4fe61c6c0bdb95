"""When a stage runs out of time, the check goes on without the submission at fault."""

from collections.abc import Callable
from functools import partial, wraps

from plagcheck.checks.deadlines import TOO_SLOW, AtFault, Overdue
from plagcheck.reading import Limits
from webapp.courses.models import Assignment, Document, Kind
from webapp.fields import has_code
from webapp.jobs.models import Job
from webapp.scans.models import Scan
from webapp.scans.pipeline import state
from webapp.scans.works import submissions_for


def handled(stage: Callable[[Job], None]) -> Callable[[Job], None]:
    """The submission's files are listed as too slow, so that no later stage or check waits for them again."""

    @wraps(stage)
    def run(job: Job) -> None:
        try:
            stage(job)
        except Overdue as error:
            state.fail(job, error.args[0])
        except AtFault as fault:
            with state.finishing(job, then=partial(state.end, error=fault.refusal.message)) as scan:
                _leave_out(scan, fault)

    return run


def _leave_out(scan: Scan, fault: AtFault) -> None:
    """Which of its files is the slow one is not known. One that was handed in meanwhile is not to blame."""
    submissions = submissions_for(scan.assignment)
    is_template = isinstance(fault.key, int)
    submissions = submissions.filter(kind=Kind.TEMPLATE) if is_template else submissions.filter(pk=fault.key)
    files = Document.objects.filter(submission__in=submissions, included=True, state=Document.State.READ)
    if files.filter(sha256__in=[file.sha256 for file in fault.work.files]).update(**Document.fields_for(fault.refusal)):
        scan.outdated = True  # so it starts again
        scan.save(update_fields=["outdated"])


def try_again(assignment: Assignment) -> None:
    """Take back in what was too slow for a lower limit than today's."""
    limit = Limits.from_env().stage_seconds
    files = Document.objects.filter(has_code("reason", TOO_SLOW), submission__in=submissions_for(assignment))
    files.filter(reason__limit__lt=limit).update(state=Document.State.READ, status="", reason="")
