"""The emails about referrals, and the admins' digest."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext, ngettext

from webapp.accounts.models import Role, User
from webapp.courses import access
from webapp.courses.models import Assignment
from webapp.links import absolute
from webapp.mail import kinds, outbox
from webapp.mail.letter import DAY, Item, Letter, Link, Section, count
from webapp.mail.models import Email
from webapp.review import figures
from webapp.review.models import Case
from webapp.scans.rulings import Outcome

REFERRAL, OUTCOME, DIGEST = "referral", "outcome", "digest"


def referral(assignment: Assignment, *, by: User, pairs: int = 1) -> None:
    reviewers = User.objects.filter(role__in=[Role.REVIEWER, Role.ADMIN], is_active=True, email_referrals=True)
    outbox.add_for(reviewers.exclude(pk=by.pk), REFERRAL, about=assignment, details={"by": by.pk, "pairs": pairs})


def outcome(assignment: Assignment, cases: Sequence[Case], value: str, *, by: User, differ: bool = False) -> None:
    """Tell the course's teachers how referrals ended or, with no `value`, that they are open again."""
    teachers = assignment.course.teachers.filter(is_active=True, email_reports=True).exclude(pk=by.pk)
    details = {"by": by.pk, "pairs": len(cases), "outcome": value, "first": [cases[0].a_id, cases[0].b_id]}
    outbox.add_for(teachers, OUTCOME, about=assignment, details=details | {"differ": differ})


def weekly_digest() -> None:
    """Send each admin the figures of the week that ended last Sunday, unless they have them."""
    today = timezone.localdate()
    monday = today - timedelta(days=today.weekday())
    until = timezone.make_aware(datetime.combine(monday, time.min))
    admins = User.objects.filter(role=Role.ADMIN, is_active=True, email_digest=True, created_at__lt=until)
    outbox.add_for(admins, DIGEST, details={"until": until.isoformat()}, key=f"digest {monday}")


def _referral(email: Email, _: HttpRequest | None) -> Letter:
    assignment = Assignment.objects.get(emails=email)
    by, pairs = User.objects.get(pk=email.details["by"]), email.details["pairs"]
    return Letter(
        subject=f"Referred for review: {count(pairs, 'pair')} in {assignment}",
        about=assignment.course.name,
        title=assignment.name,
        paragraphs=[f"{by} has referred {count(pairs, 'pair')} of submissions for review."],
        action=Link("Open the review queue", absolute("review:queue")),
        footer="You get this because you review referrals.",
        optional=True,
    )


def _outcome(email: Email, _: HttpRequest | None) -> Letter:
    assignment, pairs, value = Assignment.objects.get(emails=email), email.details["pairs"], email.details["outcome"]
    facts = {"by": User.objects.get(pk=email.details["by"]), "count": pairs, "assignment": assignment}
    subject = gettext("Outcome of a referral in %(assignment)s")
    if email.details.get("differ"):
        news = gettext("%(by)s has closed a referral. Its students have different outcomes.")
    elif value:
        facts["outcome"] = Outcome(value).label
        news = ngettext(
            "%(by)s has closed %(count)d referral. The outcome is: %(outcome)s.",
            "%(by)s has closed %(count)d referrals. The outcome is: %(outcome)s.",
            pairs,
        )
    else:
        subject = gettext("Referral reopened in %(assignment)s")
        news = ngettext("%(by)s has reopened %(count)d referral.", "%(by)s has reopened %(count)d referrals.", pairs)
    pair = Link(gettext("Open the pair"), absolute("scans:pair", *email.details["first"]))
    return Letter(
        subject=subject % facts,
        about=assignment.course.name,
        title=assignment.name,
        paragraphs=[news % facts],
        action=pair if pairs == 1 else Link(gettext("Open the report"), absolute("scans:report", assignment.pk)),
        footer=gettext("You get this because you teach this course."),
        optional=True,
    )


def _digest(email: Email, _: HttpRequest | None) -> Letter:
    until = datetime.fromisoformat(email.details["until"])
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


kinds.add(REFERRAL, "Referral", _referral, readable=lambda user: Q() if user.can_review else kinds.NONE)
kinds.add(OUTCOME, "Outcome of a referral", _outcome, readable=access.emails)
kinds.add(DIGEST, "Weekly digest", _digest, readable=lambda user: Q() if user.is_admin else kinds.NONE)
