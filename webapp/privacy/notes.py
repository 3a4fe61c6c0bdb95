"""Striking a student's name from the notes and records that outlive their work, such as a whole group's note."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q

from plagcheck.reports.blanking import Blanker
from plagcheck.reports.identities import Identity
from webapp.courses.identities import drawing_on_course, of_students, of_submissions
from webapp.courses.models import Kind, Student, Submission
from webapp.review.models import CaseEvent, Record


def strike_names(submission: Submission) -> None:
    """For a submission that is about to go. An author with other work in the course is still known there."""
    if submission.kind != Kind.WORK:
        return
    authors = list(submission.students.all())
    leaving = [student for student in authors if not student.submissions.exclude(pk=submission.pk).exists()]
    if leaving:
        course = submission.assignment.course_id
        strike(course, Blanker(*leaving_and_staying(course, leaving, [submission] if leaving == authors else [])))


def strike(course: int, blank: Blanker) -> None:
    assignments = drawing_on_course(course)
    events = CaseEvent.objects.filter(case__assignment__in=assignments)
    records = Record.objects.filter(Q(case__assignment__in=assignments) | Q(submission__assignment__in=assignments))
    for rows, field in ((events, "note"), (records, "sanction"), (records, "response")):
        for words in set(rows.values_list(field, flat=True)):
            if (struck := blank(words)) != words:
                rows.filter(**{field: words}).update(**{field: struck})


def leaving_and_staying(
    course: int, students: Sequence[Student], own_work: Sequence[Submission]
) -> tuple[list[Identity], list[Identity]]:
    """Whom a blanker is to strike, and whom to spare: a first name or surname that a classmate has too stays."""
    leaving = Q(pk__in=[student.pk for student in students])
    work = of_submissions(Submission.objects.filter(pk__in=[submission.pk for submission in own_work]))
    classmates = Student.objects.filter(course=course).exclude(leaving)
    work = [replace(each, file_authors=()) for each in work]  # which are as often the teacher, or a parent
    return [*of_students(Student.objects.filter(leaving)), *work], of_students(classmates)
