"""Turning the archive on and off, for the site or for one course."""

from django.db.models import Q, QuerySet

from webapp.accounts.models import User
from webapp.archive import loans, upkeep
from webapp.archive.index import writing
from webapp.archive.models import Absence, Entry, Match, Release, Search
from webapp.audit import log as audit
from webapp.courses.models import Assignment, Course, Loan
from webapp.scans import pipeline


def turn(user: User, *, on: bool) -> None:
    """Turning it off takes all work out of the index. Libraries stay."""
    with writing() as archive:
        if archive.is_on == on:
            return
        archive.is_on, archive.filled_to = on, 0 if on else None
        archive.save()
        audit.record(user, audit.Action.SETTINGS, archive="on" if on else "off")
        upkeep.soon()
        if not on:
            _take_out(Course.objects.all())


def set_absent(user: User, course: Course, *, absent: bool) -> None:
    with writing() as archive:
        if Absence.objects.filter(course=course).exists() == absent:
            return
        audit.record(user, audit.Action.SETTINGS, course, archive="out" if absent else "in")
        upkeep.soon()
        if absent:
            Absence.objects.create(course=course)
            _take_out(Course.objects.filter(pk=course.pk))
            loans.review(None, Loan.objects.filter(submission__assignment__course=course))
        else:
            Absence.objects.filter(course=course).delete()
            archive.filled_to = 0 if archive.is_on else None
            archive.save()


def _take_out(courses: QuerySet[Course]) -> None:
    Entry.objects.filter(submission__assignment__course__in=courses).update(submission=None)
    Search.objects.filter(assignment__course__in=courses).delete()
    requests = Release.objects.filter(Q(assignment__course__in=courses) | Q(work__assignment__course__in=courses))
    requests.exclude(state=Release.State.RELEASED).delete()
    matches = Match.objects.filter(
        Q(submission__assignment__course__in=courses) | Q(other__assignment__course__in=courses)
    )
    outdated = list(Assignment.objects.filter(pk__in=matches.values("submission__assignment")).order_by("pk"))
    matches.delete()
    for assignment in outdated:  # their reports count those matches
        pipeline.start_check(assignment, None)
