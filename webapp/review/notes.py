"""Striking a student's name from the notes that outlive their work, such as a note written for a whole group."""

import re
from collections.abc import Iterable

from django.db.models import Q

from webapp.courses.models import Kind, Student, Submission
from webapp.review.models import CaseEvent

STRUCK = "[erased]"


def strike_names(submission: Submission) -> None:
    """For a submission that is about to go. An author with other work in the course is still known there."""
    if submission.kind != Kind.WORK:
        return
    authors = list(submission.students.all())
    leaving = [student for student in authors if not student.submissions.exclude(pk=submission.pk).exists()]
    if leaving or not authors:
        strike(submission.assignment.course_id, leaving, [submission.name] if leaving == authors else [])


def strike(course: int, students: Iterable[Student], other_names: Iterable[str] = ()) -> None:
    """Whole names, addresses and ids go, and so does a first name or surname that no other student there has."""
    students = list(students)
    names = {*other_names, *(student.name for student in students)}
    whole = names | {key for student in students for key in (student.email, student.lms_id) if len(key) > 4}
    classmates = Student.objects.filter(course=course).exclude(pk__in=[student.pk for student in students])
    parts = _parts(student.name for student in students) - _parts(classmates.values_list("name", flat=True))

    # A part counts only with its capital, so that Will Long does not take every "will" and "long" with him.
    choices = [f"(?i:{re.escape(name)})" for name in sorted(whole, key=len, reverse=True) if len(name) > 1]
    choices += [re.escape(part) for part in sorted(parts, key=len, reverse=True)]
    if not choices:
        return
    letter = r"[0-9A-Za-z\u00c0-\u052f]"
    pattern = re.compile(f"(?<!{letter})(?:{'|'.join(choices)})(?!{letter})")
    near = Q(case__assignment__course=course) | Q(case__assignment__earlier__course=course)
    events = CaseEvent.objects.filter(pk__in=CaseEvent.objects.filter(near))
    for note in set(events.values_list("note", flat=True)):
        if pattern.search(note):
            events.filter(note=note).update(note=pattern.sub(STRUCK, note))


def _parts(names: Iterable[str]) -> set[str]:
    return {word[0].upper() + word[1:] for name in names for word in re.findall(r"[^\s\d,._()-]{2,}", name)}
