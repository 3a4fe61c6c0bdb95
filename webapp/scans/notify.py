"""Who is told of a check. `emails` has the words."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from webapp.accounts.models import User
from webapp.mail import outbox
from webapp.mail.models import Email
from webapp.scans.models import Scan

CHECK_DONE, CHECK_FAILED, REPORT = "check done", "check failed", "report"


def check_ended(scan: Scan) -> None:
    """Tell the course's teachers, once, that the check is done or has failed."""
    kind = CHECK_FAILED if scan.state == scan.State.FAILED else CHECK_DONE
    teachers = scan.assignment.course.teachers.filter(is_active=True, email_reports=True)
    _add(scan, teachers, kind, key=f"{kind} {scan.pk}")


def email_report(scan: Scan, user: User) -> None:
    # A double click makes one email: the key is the minute, and whatever else would make the second differ.
    key = f"report {scan.pk} {timezone.now():%F %R} {scan.state} {scan.assignment.course.names_in_emails}"
    _add(scan, [user], REPORT, key)


def emails_about(scan: Scan) -> QuerySet[Email]:
    return Email.objects.filter(about_id=scan.assignment_id, details__scan=scan.pk)


def _add(scan: Scan, users: Iterable[User], kind: str, key: str) -> None:
    details = {"scan": scan.pk, "named": scan.assignment.course.names_in_emails}
    outbox.add_for(users, kind, about=scan.assignment, details=details, key=key)
