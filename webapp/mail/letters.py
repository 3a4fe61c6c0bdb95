"""Writes each kind of email, provided that its reader may still have it."""

from datetime import date, datetime, timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.dateformat import format as format_date

from webapp.accounts.links import absolute, invitation_link, reset_link
from webapp.accounts.models import Invitation, User
from webapp.courses import access
from webapp.courses.models import Assignment
from webapp.mail import checks
from webapp.mail.letter import Item, Letter, Link, Section, count
from webapp.mail.models import Email, Kind, Status
from webapp.review import figures

DAY = "j F Y"


def write(email: Email, hide_names: bool = False) -> Letter | None:
    """The email as it reads now, or None if it is no longer for its recipient."""
    if email.invitation:
        return None if email.invitation.expired else _invitation(email.invitation)
    user = email.user
    if user is None or not user.is_active:
        return None
    if email.kind == Kind.RESET:
        return _reset(user)
    if not readable_by(user).filter(pk=email.pk).exists():
        return None
    if email.scan and email.kind == Kind.CHECK_FAILED:
        return checks.failure(email.scan)
    if email.scan:
        return checks.report(email.scan, email.kind, hide_names)
    if email.assignment is None:
        return _digest(datetime.fromisoformat(email.details["until"]))
    if email.kind == Kind.REFERRAL:
        return _referral(email.assignment, User.objects.get(pk=email.details["by"]), email.details["pairs"])
    return _retention(email.assignment, date.fromisoformat(email.details["on"]))


def readable_by(user: User) -> QuerySet[Email]:
    """The person's emails about things that they can still open. Never one with a secret link: no page shows those."""
    about_teaching = [Kind.CHECK_DONE, Kind.CHECK_FAILED, Kind.REPORT, Kind.RETENTION]
    allowed = Q(kind__in=about_teaching, assignment__course__in=access.courses(user))
    if user.can_review:
        allowed |= Q(kind=Kind.REFERRAL)
    if user.is_admin:
        allowed |= Q(kind=Kind.DIGEST)
    return Email.objects.filter(allowed, user=user).exclude(status=Status.DROPPED)


def _invitation(invitation: Invitation) -> Letter:
    expiry = format_date(timezone.localtime(invitation.expires_at), DAY)
    return Letter(
        subject=f"{invitation.invited_by} has invited you to PlagCheck",
        title="You are invited to PlagCheck",
        paragraphs=[
            f"{invitation.invited_by} has invited you to join with the {invitation.role} role. PlagCheck compares a "
            "class’s work and shows the few pairs that are worth a look.",
            f"The link works once, until {expiry}.",
        ],
        action=Link("Create your account", invitation_link(invitation)),
        footer="If you did not expect this, you can ignore it.",
    )


def _reset(user: User) -> Letter:
    return Letter(
        subject="Choose a new PlagCheck password",
        title="Choose a new password",
        paragraphs=[
            f"Somebody asked to reset the password of {user.email}.",
            f"The link works once, for {count(settings.PASSWORD_RESET_TIMEOUT // 3600, 'hour')}.",
        ],
        action=Link("Choose a new password", reset_link(user)),
        footer="If that was not you, ignore this email: your password stays as it is.",
    )


def _referral(assignment: Assignment, by: User, pairs: int) -> Letter:
    return Letter(
        subject=f"Referred for review: {count(pairs, 'pair')} in {assignment}",
        about=assignment.course.name,
        title=assignment.name,
        paragraphs=[f"{by} has referred {count(pairs, 'pair')} of submissions for review."],
        action=Link("Open the review queue", absolute("review:queue")),
        footer="You get this because you review referrals.",
        optional=True,
    )


def _retention(assignment: Assignment, delete_on: date) -> Letter:
    day = format_date(delete_on, DAY)
    return Letter(
        subject=f"{assignment} will be deleted on {day}",
        about=assignment.course.name,
        title=assignment.name,
        paragraphs=[
            f"This assignment reaches the end of the site’s retention period. On {day} it will be deleted for good, "
            "with its files, report and decisions.",
            "Download whatever you need to keep before then. Nothing is deleted while a referral is open.",
        ],
        action=Link("Open the report", absolute("scans:report", assignment.pk)),
        footer="You get this because you teach this course.",
    )


def _digest(until: datetime) -> Letter:
    since = until - timedelta(weeks=1)
    week = figures.digest(since, until)
    first, last = format_date(since, "j F"), format_date(until - timedelta(days=1), DAY)
    to_do = [
        (week.awaiting, "referral", f"awaiting an outcome, {week.unassigned:,} with no reviewer", "review:queue"),
        (week.undecided, "flagged pair", "with no decision", "review:queue"),
        (week.failed_checks, "check", "failed during the week", "review:system"),
    ]
    items = [Item(f"{count(n, noun)} {rest}", url=absolute(page)) for n, noun, rest, page in to_do if n]
    return Letter(
        subject=f"PlagCheck last week: {count(week.checks, 'check')}, {count(week.referred, 'referral')}",
        about=f"{first} to {last}",
        title="The week in PlagCheck",
        paragraphs=["Across all courses." if items else "Across all courses. Nothing is waiting for attention."],
        figures=[
            (week.checks, "checks"),
            (week.flagged, "pairs flagged"),
            (week.referred, "referred"),
            (week.outcomes, "outcomes"),
        ],
        action=Link("Open the review queue", absolute("review:queue")),
        sections=[Section("Needs attention", items)] if items else [],
        footer="You get this because you are an admin.",
        optional=True,
    )
