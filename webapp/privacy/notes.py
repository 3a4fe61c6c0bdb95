"""Striking a student's name from the notes that outlive their work, such as a note written for a whole group."""

import re
from collections.abc import Callable, Iterable, Sequence

from django.db.models import Q

from plagcheck.intake.names import is_generic
from plagcheck.reports.blanking import blanker
from webapp.courses.models import Kind, Student, Submission
from webapp.review.models import CaseEvent


def strike_names(submission: Submission) -> None:
    """For a submission that is about to go. An author with other work in the course is still known there."""
    if submission.kind != Kind.WORK:
        return
    authors = list(submission.students.all())
    leaving = [student for student in authors if not student.submissions.exclude(pk=submission.pk).exists()]
    if leaving:
        strike(submission.assignment.course_id, leaving, [submission.name] if leaving == authors else [])


def strike(course: int, students: Sequence[Student], other_names: Iterable[str] = ()) -> None:
    classmates = Student.objects.filter(course=course).exclude(pk__in=[student.pk for student in students])
    blank = name_blanker(students, classmates, other_names)
    near = Q(case__assignment__course=course) | Q(case__assignment__earlier__course=course)
    events = CaseEvent.objects.filter(pk__in=CaseEvent.objects.filter(near))
    for note in set(events.values_list("note", flat=True)):
        if (struck := blank(note)) != note:
            events.filter(note=note).update(note=struck)


def name_blanker(
    students: Sequence[Student], spared: Iterable[Student], other_names: Iterable[str] = ()
) -> Callable[[str], str]:
    """Whole names, addresses and ids go, and so does a first name or surname that none of the `spared` has."""
    names = [name for name in (*other_names, *(student.name for student in students)) if not is_generic(name)]
    whole = [*names, *(key for student in students for key in (student.email, student.lms_id))]
    return blanker(_parts(students) - _parts(spared), whole)


def _parts(students: Iterable[Student]) -> set[str]:
    return {part for student in students for part in re.findall(r"[^\s,._()-]+", student.name.lower())}
