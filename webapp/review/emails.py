"""The emails about referrals, and the admins' digest."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext, gettext_lazy, ngettext

from webapp.accounts.models import Role, User
from webapp.courses import access
from webapp.courses.models import Assignment
from webapp.links import absolute
from webapp.local import number
from webapp.mail import kinds, outbox
from webapp.mail.letter import Item, Letter, Link, Section
from webapp.mail.models import Email
from webapp.review import figures, queue
from webapp.review.models import Case
from webapp.review.period import midnight
from webapp.scans.rulings import Outcome

REFERRAL, OUTCOME, DIGEST = "referral", "outcome", "digest"


def referral(assignment: Assignment, *, by: User, pairs: int = 1) -> None:
    reviewers = queue.reviewers().filter(email_referrals=True)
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
    until = midnight(monday)
    admins = User.objects.filter(role=Role.ADMIN, is_active=True, email_digest=True, created_at__lt=until)
    outbox.add_for(admins, DIGEST, details={"until": until.isoformat()}, key=f"digest {monday}")


def _referral(email: Email, _: HttpRequest | None) -> Letter:
    assignment = Assignment.objects.get(emails=email)
    pairs = email.details["pairs"]
    facts = {"by": User.objects.get(pk=email.details["by"]), "count": number(pairs), "assignment": assignment}
    subject = ngettext(
        "Referred for review: %(count)s pair in %(assignment)s",
        "Referred for review: %(count)s pairs in %(assignment)s",
        pairs,
    )
    news = ngettext(
        "%(by)s has referred %(count)s pair of submissions for review.",
        "%(by)s has referred %(count)s pairs of submissions for review.",
        pairs,
    )
    return Letter(
        subject=subject % facts,
        about=assignment.course.name,
        title=assignment.name,
        paragraphs=[news % facts],
        action=Link(gettext("Open the review queue"), absolute("review:queue")),
        footer=gettext("You get this because you review referrals."),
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
    # Translators: a date format in the letters of Django's `date` filter, here giving 2 January.
    days = {
        "first": format_date(since, gettext("j F")),
        "last": format_date(until - timedelta(days=1), gettext("j F Y")),
    }
    totals = {
        "checks": ngettext("%(count)s check", "%(count)s checks", week.checks) % {"count": number(week.checks)},
        "referrals": ngettext("%(count)s referral", "%(count)s referrals", week.referred)
        % {"count": number(week.referred)},
    }
    items = _to_do(week)
    return Letter(
        subject=gettext("PlagCheck last week: %(checks)s, %(referrals)s") % totals,
        about=gettext("%(first)s to %(last)s") % days,
        title=gettext("The week in PlagCheck"),
        paragraphs=[
            gettext("Across all courses.")
            if items
            else gettext("Across all courses. Nothing is waiting for attention.")
        ],
        figures=[
            (week.checks, gettext("checks")),
            (week.flagged, gettext("pairs flagged")),
            (week.referred, gettext("referred")),
            (week.outcomes, gettext("outcomes")),
        ],
        action=Link(gettext("Open the review queue"), absolute("review:queue")),
        sections=[Section(gettext("Needs attention"), items)] if items else [],
        footer=gettext("You get this because you are an admin."),
        optional=True,
    )


def _to_do(week: figures.Digest) -> list[Item]:
    awaiting = ngettext(
        "%(count)s referral awaiting an outcome, %(unassigned)s with no reviewer",
        "%(count)s referrals awaiting an outcome, %(unassigned)s with no reviewer",
        week.awaiting,
    )
    undecided = ngettext(
        "%(count)s flagged pair with no decision", "%(count)s flagged pairs with no decision", week.undecided
    )
    failed = ngettext(
        "%(count)s check failed during the week", "%(count)s checks failed during the week", week.failed_checks
    )
    return [
        Item(sentence % {"count": number(count), "unassigned": number(week.unassigned)}, url=absolute(page))
        for count, sentence, page in [
            (week.awaiting, awaiting, "review:queue"),
            (week.undecided, undecided, "review:queue"),
            (week.failed_checks, failed, "review:system"),
        ]
        if count
    ]


kinds.add(REFERRAL, gettext_lazy("Referral"), _referral, readable=lambda user: Q() if user.can_review else kinds.NONE)
kinds.add(OUTCOME, gettext_lazy("Outcome of a referral"), _outcome, readable=access.emails)
kinds.add(DIGEST, gettext_lazy("Weekly digest"), _digest, readable=lambda user: Q() if user.is_admin else kinds.NONE)
