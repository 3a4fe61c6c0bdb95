"""Asking to see work that is hidden in another course, and answering."""

from typing import Any

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import TruncMonth

from webapp.accounts.models import Role, User
from webapp.archive.models import Match, Release
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.changes import lock
from webapp.courses.models import Submission
from webapp.mail import outbox
from webapp.scans import pipeline

ASKED, ANSWERED = "release asked", "release answered"  # kinds of email


def matches(user: User) -> QuerySet[Match]:
    """Those of the user's own students."""
    own = Match.objects.filter(submission__assignment__course__in=access.courses(user), submission__removed=False)
    return own.filter(other__removed=False).select_related("submission__assignment__course")


def described(found: QuerySet[Match]) -> QuerySet[Any]:
    """With all that may be shown of the other work: the month that it was `handed_in`, and any request's `state`."""
    request = Release.objects.filter(assignment=OuterRef("submission__assignment"), work=OuterRef("other"))
    return found.annotate(handed_in=TruncMonth("other__created_at"), state=Subquery(request.values("state")))


def to_answer(user: User) -> QuerySet[Release]:
    """The requests that are the user's to decide. A reviewer does not decide for a course that they teach."""
    theirs = Q(work__assignment__course__in=access.courses(user))
    if user.is_active and user.can_review:
        theirs |= ~Q(assignment__course__in=access.courses(user))
    return Release.objects.filter(theirs)


def can_see(user: User, work: Submission) -> bool:
    return access.submissions(user).filter(pk=work.pk).exists()


@transaction.atomic
def ask(user: User, match: Match) -> None:
    """Somebody who can see the other course needs nobody's leave, and releases the work to their colleagues."""
    assignment = match.submission.assignment
    release, new = Release.objects.get_or_create(assignment=assignment, work=match.other, defaults={"asked_by": user})
    if can_see(user, match.other):
        answer(user, release, Release.State.RELEASED)
    elif new:
        audit.record(user, audit.Action.ASK, match.submission, match.other)
        active = User.objects.filter(is_active=True).exclude(pk=user.pk)
        owners = active.filter(courses=match.other.assignment.course_id)
        reviewers = active.filter(role__in=[Role.REVIEWER, Role.ADMIN], email_referrals=True)
        outbox.add_for(owners or reviewers, ASKED, about=match.other.assignment, details={"release": release.pk})


@transaction.atomic
def answer(user: User, release: Release, state: Release.State) -> None:
    """A refusal can be changed later. A release cannot, since the work has been seen."""
    lock(release.assignment_id)
    changing = Release.objects.filter(pk=release.pk).exclude(state__in=[state, Release.State.RELEASED])
    if not changing.update(state=state):
        return
    is_released = state == Release.State.RELEASED
    audit.record(user, audit.Action.RELEASE if is_released else audit.Action.WITHHOLD, release.work, release.assignment)
    if is_released:
        pipeline.start_check(release.assignment, None)  # in nobody's name, as the report would show it
    if release.asked_by and release.asked_by != user:
        outbox.add_for([release.asked_by], ANSWERED, about=release.assignment, details={"released": is_released})
