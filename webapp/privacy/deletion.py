"""Deleting work for good, with its files and all that was made from it, wherever it was used.

`user` is None when the retention period deletes. Whether the user may touch the thing at all is the caller's to check.
"""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from webapp.accounts.models import User
from webapp.archive import upkeep
from webapp.archive.models import Match
from webapp.audit import log as audit
from webapp.courses import forgetting, shredding, students
from webapp.courses.changes import lock
from webapp.courses.errors import OpenReferral
from webapp.courses.models import Assignment, Course, Document, Submission
from webapp.privacy import notes
from webapp.review.cases import open_referrals
from webapp.review.keeping import keep_records
from webapp.scans import pipeline
from webapp.scans.models import Pair, PdfRequest, Result, Scan, ScanData

__all__ = ["OpenReferral", "delete_assignment", "delete_course", "delete_submission", "purge", "withdraw_reports"]


@transaction.atomic
def delete_submission(user: User | None, submission: Submission) -> None:
    to_delete = Submission.objects.filter(pk=submission.pk)
    own = Assignment.objects.filter(pk=submission.assignment_id)
    _lock_affected(own)  # first, so that no referral is made after the look for one
    _spare_referrals(user, to_delete)
    audit.record(user, audit.Action.DELETE, submission)
    purge(user, to_delete)


@transaction.atomic
def delete_assignment(user: User | None, assignment: Assignment) -> None:
    audit.record(user, audit.Action.DELETE, assignment)
    _delete_assignments(user, Assignment.objects.filter(pk=assignment.pk))
    students.prune(assignment.course_id)


@transaction.atomic
def delete_course(user: User | None, course: Course) -> None:
    audit.record(user, audit.Action.DELETE, course)
    _delete_assignments(user, course.assignments.all())
    Course.objects.filter(pk=course.pk).delete()
    students.prune(course.pk)


@transaction.atomic
def purge(user: User | None, submissions: QuerySet[Submission]) -> None:
    """Delete submissions out of assignments that stay."""
    to_delete = list(submissions.select_related("assignment"))
    submissions = Submission.objects.filter(pk__in=[submission.pk for submission in to_delete])
    own = Assignment.objects.filter(pk__in={submission.assignment_id for submission in to_delete})
    affected = _lock_affected(own)

    files = Document.objects.filter(submission__in=submissions).values_list("file", flat=True)
    shredding.schedule_deletion([*files, *(name for assignment in own for name in shredding.strays_of(assignment))])
    keep_records(submissions)
    for submission in to_delete:
        forgetting.forget(submission)
        notes.strike_names(submission)
    submissions.delete()
    for course in {submission.assignment.course_id for submission in to_delete}:
        students.prune(course)
    _check_afresh(user, affected)


def withdraw_reports(user: User | None, assignments: list[int]) -> None:
    """Make again every report that has text of these assignments."""
    own = Assignment.objects.filter(pk__in=assignments)
    _check_afresh(user, _lock_affected(own))


def _spare_referrals(user: User | None, submissions: QuerySet[Submission]) -> None:
    if not (user and user.is_admin) and open_referrals(submissions).exists():
        raise OpenReferral(
            gettext(
                "This work is part of a referral that has no outcome yet, so it was not deleted. "
                "Wait for the reviewer, withdraw the referral, or ask an admin."
            )
        )


def _delete_assignments(user: User | None, assignments: QuerySet[Assignment]) -> None:
    to_delete = set(assignments)
    affected = _lock_affected(assignments)
    submissions = Submission.objects.filter(assignment__in=assignments)
    _spare_referrals(user, submissions)
    keep_records(submissions)
    shredding.schedule_deletion(f"{assignment.folder}/" for assignment in to_delete)
    assignments.delete()
    _check_afresh(user, [assignment for assignment in affected if assignment not in to_delete])


def _drawing_on(assignments: QuerySet[Assignment]) -> Q:
    """Assignments that take these as sources, or whose report did when it was made."""
    later = Assignment.objects.filter(earlier__in=assignments)
    reported = Result.objects.filter(is_source=True, submission__assignment__in=assignments)
    borrowing = Assignment.objects.filter(borrowed__assignment__in=assignments)
    matching = Match.objects.filter(other__assignment__in=assignments).values("submission__assignment")
    return Q(pk__in=later) | Q(pk__in=reported.values("scan__assignment")) | Q(pk__in=borrowing) | Q(pk__in=matching)


def _lock_affected(assignments: QuerySet[Assignment]) -> list[Assignment]:
    """Lock these and all that draw on them, so that no check publishes a report on what is being deleted."""
    affected = Assignment.objects.filter(Q(pk__in=assignments) | _drawing_on(assignments))
    keys = affected.order_by("pk").values_list("pk", flat=True)
    return [assignment for key in keys if (assignment := lock(key))]


def _check_afresh(user: User | None, assignments: list[Assignment]) -> None:
    """A report's rare terms, common text and counts all draw on every text in it. So the report goes at once, even
    if no worker is there to make the next one. Decisions are kept apart, and stay."""
    reports = Scan.objects.current().filter(assignment__in=assignments)
    for model in (Pair, Result, ScanData):
        model.objects.filter(scan__in=reports).delete()
    reports.update(is_current=False)
    upkeep.soon()  # the archive finds nothing of deleted work, but has its hashes until it is swept
    PdfRequest.objects.filter(assignment__in=assignments).delete()
    for assignment in assignments:
        if assignment.scans.exists():
            pipeline.start_check(assignment, user)
