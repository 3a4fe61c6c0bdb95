"""What a teacher can correct about who handed in what."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from django.db import transaction

from plagcheck.checks.identity import name_key
from plagcheck.intake.results import Person
from webapp.accounts.models import User
from webapp.audit import log as audit
from webapp.courses import roster, signals, students
from webapp.courses.changes import changed
from webapp.courses.errors import Refused
from webapp.courses.models import Document, Kind, Student, Submission
from webapp.courses.names import short


@transaction.atomic
def rename(user: User, submission: Submission, name: str) -> None:
    submission.name = name
    submission.save(update_fields=["name"])
    audit.record(user, audit.Action.EDIT, submission, changed="name")
    # A student who is known only by this submission's old name is whoever the new name says.
    match list(submission.students.all()):
        case [student] if not (student.email or student.lms_id) and student.submissions.count() == 1:
            student.delete()
            _enrol([submission])
            if submission.assignment.earlier.exists():
                changed(submission.assignment, user, audit.Action.EDIT, changed="linked")


@transaction.atomic
def merge(user: User, submissions: Sequence[Submission]) -> Submission:
    """Make one submission of several, under the name of the first."""
    if len(submissions) < 2:
        raise Refused("Tick at least two submissions to merge.")
    kept, *others = submissions
    if any((other.assignment_id, other.kind) != (kept.assignment_id, kept.kind) for other in others):
        raise Refused("Only submissions to one assignment can be merged.")
    kept.late = any(submission.late for submission in submissions)
    kept.removed = all(submission.removed for submission in submissions)
    kept.save(update_fields=["late", "removed"])
    for other in others:
        other.documents.update(submission=kept)
        kept.students.add(*other.students.all())
        signals.merging.send(Submission, old=other, new=kept)
        other.delete()
    changed(kept.assignment, user, audit.Action.EDIT, changed="merged", submission=kept.pk)
    return kept


@transaction.atomic
def split(user: User, submission: Submission, documents: Sequence[Document], name: str = "") -> list[Submission]:
    """Move files to a new submission called `name` or, without a name, each to one called after it."""
    if not documents or any(document.submission_id != submission.pk for document in documents):
        raise Refused("Tick the files that are somebody else's.")
    parts = [(name, documents)] if name else [(PurePosixPath(d.name).stem, [d]) for d in documents]
    everything = len(documents) == submission.documents.count()
    if everything and len(parts) == 1:
        raise Refused("That would leave this submission empty. Rename it instead.")
    if everything:
        rename(user, submission, short(parts.pop(0)[0]))
    created = []
    for part_name, files in parts:
        part = submission.assignment.submissions.create(kind=submission.kind, name=short(part_name))
        moved = Document.objects.filter(pk__in=[file.pk for file in files])
        moved.update(submission=part)
        created.append(part)
    for part in [submission, *created]:
        # Somebody else's file is no earlier attempt: without this, it would silently stay out of the check.
        if not part.documents.filter(included=True).exists():
            part.documents.update(included=True, superseded=False)
    _enrol([part for part in created if not _take_student_back(submission, part)])
    changed(submission.assignment, user, audit.Action.EDIT, changed="split", submission=submission.pk)
    return created


def _take_student_back(merged: Submission, part: Submission) -> bool:
    """Splitting undoes a merge when the part has the name of one of the merged students."""
    members = list(merged.students.all())
    student = next((member for member in members if name_key(member.name) == name_key(part.name)), None)
    if student is None or len(members) < 2:
        return False
    merged.students.remove(student)
    part.students.add(student)
    return True


def _enrol(submissions: Sequence[Submission]) -> None:
    if work := [submission for submission in submissions if submission.kind == Kind.WORK]:
        assignment = work[0].assignment
        classmates = Student.objects.filter(submissions__assignment=assignment).values_list("pk", flat=True)
        roster.enrol(assignment.course_id, [(s, [Person(s.name)]) for s in work], taken=set(classmates))
        students.prune(assignment.course_id)


@transaction.atomic
def set_removed(user: User, submissions: Sequence[Submission], removed: bool) -> None:
    """Leave submissions of one assignment out of its checks, or put them back. Their files stay."""
    if not submissions:
        raise Refused("Tick at least one submission.")
    if Submission.objects.filter(pk__in=[s.pk for s in submissions], removed=not removed).update(removed=removed):
        change = "removed" if removed else "put back"
        changed(submissions[0].assignment, user, audit.Action.EDIT, changed=change, submissions=len(submissions))


@transaction.atomic
def set_included(user: User, document: Document, included: bool) -> None:
    """Count an earlier attempt after all, or leave out one file of a submission."""
    if Document.objects.filter(pk=document.pk, included=not included).update(included=included):
        change = "file included" if included else "file left out"
        submission = document.submission
        changed(submission.assignment, user, audit.Action.EDIT, changed=change, submission=submission.pk)
