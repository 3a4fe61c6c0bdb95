"""All that the site knows of who is who, for the blanker."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Left

from plagcheck.intake.names import looks_personal
from plagcheck.reports.identities import OPENING, Identity
from webapp.courses.models import Assignment, Document, Kind, Student, Submission


def identities(assignments: Collection[int]) -> list[Identity]:
    """Of everybody in these assignments' courses, and in the earlier work that they are compared with."""
    drawn_on = Assignment.objects.filter(Q(pk__in=assignments) | Q(later__in=assignments))
    lent = Submission.objects.filter(lent_to__in=assignments)
    submissions = Submission.objects.filter(Q(assignment__in=drawn_on) | Q(pk__in=lent)).exclude(kind=Kind.TEMPLATE)
    students = Student.objects.filter(Q(course__in=drawn_on.values("course")) | Q(pk__in=lent.values("students")))
    return [*of_submissions(submissions), *of_students(students)]


def drawing_on_course(course: int) -> QuerySet[Assignment]:
    """Its own assignments, and those that are compared with any of its work."""
    later = Assignment.objects.filter(earlier__course=course)
    borrowing = Assignment.objects.filter(borrowed__assignment__course=course)
    return Assignment.objects.filter(Q(course=course) | Q(pk__in=later) | Q(pk__in=borrowing))


def of_students(students: QuerySet[Student]) -> list[Identity]:
    return [Identity((*row, *ids)) for *row, ids in students.values_list("name", "email", "lms_id", "other_ids")]


def of_submissions(submissions: QuerySet[Submission]) -> list[Identity]:
    """Their names, and what their files' cover lines and properties say."""
    files = defaultdict(list)
    documents = Document.objects.filter(submission__in=submissions)
    columns = Left("text", OPENING), KT("facts__author"), KT("facts__last_editor")
    for pk, opening, *authors in documents.values_list("submission", *columns):
        files[pk].append((opening, tuple(filter(None, authors))))
    return [
        Identity((name,) if kind == Kind.WORK or looks_personal(name) else (), *file)
        for pk, name, kind in submissions.values_list("pk", "name", "kind")
        for file in files[pk] or [("", ())]
    ]
