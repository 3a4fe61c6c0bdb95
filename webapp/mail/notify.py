"""Who is told of what. These only write outbox rows, so they belong inside the transaction that makes the news."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from webapp.accounts.models import Invitation, Role, User
from webapp.courses.models import Assignment
from webapp.mail.models import Email, Kind, Status
from webapp.mail.waking import wake_sender
from webapp.scans.models import Scan


def check_ended(scan: Scan) -> None:
    """Tell the course's teachers, once, that the check is done or has failed."""
    kind = Kind.CHECK_FAILED if scan.state == scan.State.FAILED else Kind.CHECK_DONE
    teachers = scan.assignment.course.teachers.filter(is_active=True, email_reports=True)
    _queue(kind, teachers, scan=scan, assignment=scan.assignment, key=f"{kind} {scan.pk}")


def email_report(scan: Scan, user: User) -> None:
    # The minute is in the key so that a double click makes one email.
    key = f"report {scan.pk} {timezone.now():%F %R}"
    _queue(Kind.REPORT, [user], scan=scan, assignment=scan.assignment, key=key)


def referral(assignment: Assignment, *, by: User, pairs: int = 1) -> None:
    reviewers = User.objects.filter(role__in=[Role.REVIEWER, Role.ADMIN], is_active=True, email_referrals=True)
    _queue(Kind.REFERRAL, reviewers.exclude(pk=by.pk), assignment=assignment, details={"by": by.pk, "pairs": pairs})


def retention_warning(assignment: Assignment, delete_on: date) -> None:
    teachers = assignment.course.teachers.filter(is_active=True)
    key = f"retention {assignment.pk} {delete_on}"
    _queue(Kind.RETENTION, teachers, assignment=assignment, details={"on": delete_on.isoformat()}, key=key)


def weekly_digest() -> None:
    """Send each admin the figures of the week that ended last Sunday, unless they have them."""
    today = timezone.localdate()
    monday = today - timedelta(days=today.weekday())
    until = timezone.make_aware(datetime.combine(monday, time.min))
    admins = User.objects.filter(role=Role.ADMIN, is_active=True, email_digest=True, created_at__lt=until)
    _queue(Kind.DIGEST, admins, details={"until": until.isoformat()}, key=f"digest {monday}")


def password_reset(user: User) -> None:
    _queue(Kind.RESET, [user])


def invitation(invitation: Invitation) -> None:
    if settings.EMAIL_URL:
        Email.objects.create(kind=Kind.INVITATION, address=invitation.email, invitation=invitation)
        wake_sender()


def _queue(kind: Kind, users: Iterable[User], **fields: Any) -> None:
    status = Status.WAITING if settings.EMAIL_URL else Status.KEPT
    emails = [Email(kind=kind, user=user, address=user.email, status=status, **fields) for user in users]
    Email.objects.bulk_create(emails, ignore_conflicts=True)
    if emails and settings.EMAIL_URL:
        wake_sender()
