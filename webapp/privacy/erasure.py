"""Erasing one student on request."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from plagcheck.checks.matching_up import SAME_WORK, phrases_in
from plagcheck.reports.blanking import Blanker
from webapp.accounts.models import User
from webapp.archive import libraries
from webapp.audit import log as audit
from webapp.courses.errors import Refused
from webapp.courses.models import Document, Kind, Student, Submission, Upload
from webapp.privacy import deletion, mentions, notes
from webapp.review.lookups import containing


@transaction.atomic
def erase_student(user: User, student: Student, also: Iterable[Submission] = ()) -> None:
    """Delete all that a student handed in to a course, group work included, and `also` the copies chosen."""
    waiting = Upload.objects.filter(assignment__course=student.course_id).exclude(state=Upload.State.UNPACKED)
    if upload := waiting.first():
        raise Refused(
            gettext(
                "An upload to “%(assignment)s” is not unpacked yet and may hold this student's work, so nothing "
                "was erased. Let it finish or discard it, then try again."
            )
            % {"assignment": upload.assignment}
        )
    to_delete = [*student.submissions.all(), *also]
    audit.record(user, audit.Action.ERASE, student, *to_delete, submissions=len(to_delete))
    own_work = [s for s in to_delete if s.kind == Kind.WORK and s.students.count() == 1]
    leaving, staying = notes.leaving_and_staying(student.course_id, [student], own_work)
    notes.strike(student.course_id, Blanker(leaving, staying))
    libraries.remove_originals(user, to_delete)
    deletion.purge(user, Submission.objects.filter(pk__in=[submission.pk for submission in to_delete]))
    Student.objects.filter(pk=student.pk).delete()
    deletion.withdraw_reports(user, mentions.strike(student.course_id, leaving, staying))


def same_person(student: Student) -> QuerySet[Student]:
    """Records that may be this person's too. Each course keeps its own, and namesakes are never merged by guessing."""
    alike = Q(name__iexact=student.name) | Q(person=student.person_id)
    if student.email:
        alike |= Q(email__iexact=student.email)
    if student.lms_id:
        alike |= Q(lms_id=student.lms_id)
    return Student.objects.filter(alike).exclude(pk=student.pk).select_related("course")


def possible_copies(student: Student) -> dict[Submission, str]:
    """Texts that are linked to no student but may be this one's, each with why. A person must judge: a source that
    is the same file may be the student's essay, or the leaked answer that the student handed in."""
    documents = Document.objects.filter(submission__students=student)
    unlinked = Submission.objects.filter(students=None).select_related("assignment__course")
    same_file = unlinked.filter(documents__sha256__in=documents.exclude(sha256="").values("sha256"))
    reasons = dict.fromkeys(unlinked.filter(containing(student.name, "name")), gettext("It has their name"))

    theirs = {phrase for text in documents.values_list("text", flat=True) for phrase in phrases_in(text)}
    longest = max(documents.values_list("words", flat=True), default=0) / SAME_WORK
    pasted = unlinked.exclude(kind=Kind.WORK).filter(assignment__course=student.course_id)
    for submission in pasted.filter(documents__words__lte=longest).distinct().prefetch_related("documents"):
        # Not word for word: a group's shared text is kept in one member's wording, who may have changed theirs.
        its = phrases_in(submission.text)
        if its and len(its & theirs) >= SAME_WORK * len(its):
            reasons[submission] = gettext("Much of its text is in their work")
    return reasons | dict.fromkeys(same_file, gettext("It is the same file as one of theirs"))
