"""What this app does for the apps below it."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.template.loader import render_to_string

from webapp.accounts.models import User
from webapp.archive.signals import copies_unwanted, loans_ended
from webapp.courses.models import Assignment, Submission
from webapp.privacy import deletion
from webapp.privacy.models import Expiry
from webapp.scans import hooks


@hooks.report_notice.implement
def expiry_notice(assignment: Assignment) -> str:
    return render_to_string("privacy/expiry.html", {"expiry": Expiry.objects.filter(assignment=assignment).first()})


@receiver(copies_unwanted)
def delete_copies(user: User, submissions: QuerySet[Submission], **_: Any) -> None:
    deletion.purge(user, submissions)


@receiver(loans_ended)
def withdraw_reports(user: User | None, assignments: list[int], **_: Any) -> None:
    deletion.withdraw_reports(user, assignments)
