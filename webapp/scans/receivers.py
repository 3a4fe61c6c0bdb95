"""What this app does for the apps below it."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from webapp.accounts.models import User
from webapp.courses import hooks
from webapp.courses.models import Assignment
from webapp.courses.signals import outdated
from webapp.jobs.models import Job
from webapp.jobs.signals import gave_up
from webapp.scans import notify, overview
from webapp.scans.models import Scan
from webapp.scans.pipeline import state

hooks.in_doubt.implement(overview.in_doubt)
hooks.is_checking.implement(overview.is_checking)
hooks.not_compared.implement(overview.not_compared)
hooks.with_problem.implement(overview.with_problem)
hooks.with_status.implement(overview.with_status)


@receiver(outdated)
def check_again(assignment: Assignment, user: User, **_: Any) -> None:
    state.start_check(assignment, user)


@receiver(gave_up)
def fail_check(job: Job, cause: str, **_: Any) -> None:
    state.fail(job, cause)


@receiver(post_delete, sender=Scan)
def forget_check(instance: Scan, **_: Any) -> None:
    instance.jobs.delete()
    notify.emails_about(instance).delete()
