"""A case goes with either of its submissions, but a student's record goes only with their own."""

from dataclasses import replace

from django.db.models import QuerySet

from plagcheck.reports.blanking import Blanker
from webapp.courses.identities import of_students, of_submissions
from webapp.courses.models import Student, Submission
from webapp.review.models import Case, Record


def at_stake(going: QuerySet[Submission]) -> list[tuple[Record, Submission | None]]:
    """The records in the cases of these submissions, each with its student's own work if that stays."""
    written = Record.objects.exclude(outcome="", sanction="", hearing_on=None, response="")
    found = written.filter(case__in=Case.objects.involving(going)).select_related("student", "case__a", "case__b")
    return [(record, _own_work(record).exclude(pk__in=going).first()) for record in found]


def keep_records(going: QuerySet[Submission]) -> None:
    """Before these are deleted, move the other students' records to their own work, naming nobody else of the case."""
    for record, work in at_stake(going):
        if work and (case := record.case):
            blank = _blanker(going.filter(pk__in=[case.a_id, case.b_id]), record.student)
            record.sanction, record.response = blank(record.sanction), blank(record.response)
            record.case, record.submission, record.case_created_at = None, work, case.created_at
            record.save()


def _own_work(record: Record) -> QuerySet[Submission]:
    """Their side of the case or, if their work has been split off from it, what they have in its assignments."""
    assert record.case
    sides = record.case.a, record.case.b
    theirs = record.student.submissions.order_by("pk")
    in_case = theirs.filter(pk__in=[side.pk for side in sides])
    return in_case if in_case.exists() else theirs.filter(assignment__in=[side.assignment_id for side in sides])


def _blanker(going: QuerySet[Submission], staying: Student) -> Blanker:
    work = [replace(each, file_authors=()) for each in of_submissions(going)]  # as often the teacher, or a parent
    authors = of_students(Student.objects.filter(submissions__in=going))
    return Blanker([*authors, *work], of_students(Student.objects.filter(pk=staying.pk)))
