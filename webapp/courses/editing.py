"""What a teacher can correct about who handed in what."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from django.db import transaction
from django.utils.translation import gettext

from plagcheck.checks.identity import MOST_NAMESAKES, Index, name_key
from plagcheck.intake.results import Person
from webapp.accounts.models import User
from webapp.audit import log as audit
from webapp.courses import hooks, merging, roster, students
from webapp.courses.changes import changed, lock
from webapp.courses.errors import Refused
from webapp.courses.models import Document, Kind, Submission
from webapp.courses.names import short


@transaction.atomic
def rename(user: User, submission: Submission, name: str) -> None:
    submission.name = name
    submission.save(update_fields=["name"])
    audit.record(user, audit.Action.EDIT, submission, changed="name")
    # A student who is known only by this submission's old name is whoever the new name says.
    match list(submission.students.all()):
        case [student] if not student.as_found.ids and student.submissions.count() == 1:
            was_in_doubt = hooks.in_doubt(submission.assignment).filter(pk=submission.pk).exists()
            _enrol([submission])
            whos = roster.whos_of(submission.assignment.submissions.work())
            has_namesake = submission.pk in whos and len(Index(whos).by_name(whos[submission.pk])) > 1
            if was_in_doubt or has_namesake or submission.assignment.earlier.exists():
                changed(submission.assignment, user, audit.Action.EDIT, changed="linked")


@transaction.atomic
def merge(user: User, submissions: Sequence[Submission]) -> Submission:
    """Make one submission of several, under the first name that is a person's."""
    if len(submissions) < 2:
        raise Refused(gettext("Tick at least two submissions to merge."))
    kept, *others = submissions
    if any(
        (each.assignment_id, each.kind, each.merged_into_id) != (kept.assignment_id, kept.kind, None)
        for each in submissions
    ):
        raise Refused(gettext("Only submissions to one assignment can be merged."))
    lock(kept.assignment_id)
    for other in others:
        merging.absorb(kept, other, one_student=False)
    changed(kept.assignment, user, audit.Action.EDIT, changed="merged", submission=kept.pk)
    return kept


@transaction.atomic
def split(user: User, submission: Submission, documents: Sequence[Document], name: str = "") -> list[Submission]:
    """Move files to a new submission called `name` or, without a name, each to one called after it."""
    if not documents or any(document.submission_id != submission.pk for document in documents):
        raise Refused(gettext("Tick the files that are somebody else's."))
    parts = [(name, documents)] if name else [(PurePosixPath(d.name).stem, [d]) for d in documents]
    everything = len(documents) == submission.documents.count()
    if everything and len(parts) == 1:
        raise Refused(gettext("That would leave this submission empty. Rename it instead."))
    if everything:
        rename(user, submission, short(parts.pop(0)[0]))
    created = []
    for part_name, files in parts:
        part = submission.assignment.submissions.create(kind=submission.kind, name=short(part_name))
        moved = Document.objects.filter(pk__in=[file.pk for file in files])
        moved.update(submission=part)
        created.append(part)
    for part in [submission, *created]:
        part.not_same_as.add(*(other for other in created if other != part and len(created) <= MOST_NAMESAKES))
        parted = part.documents.exclude(replaced_by=None).exclude(replaced_by__submission=part)
        parted.update(included=True, superseded=False, replaced_by=None)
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
        students.enrol_anew(assignment, Kind.WORK, [(each, roster.BY_TEACHER, [Person(each.name)]) for each in work])


@transaction.atomic
def set_removed(user: User, submissions: Sequence[Submission], removed: bool) -> None:
    """Leave submissions of one assignment out of its checks, or put them back. Their files stay."""
    if not submissions:
        raise Refused(gettext("Tick at least one submission."))
    if Submission.objects.filter(pk__in=[s.pk for s in submissions], removed=not removed, merged_into=None).update(
        removed=removed
    ):
        change = "removed" if removed else "put back"
        changed(submissions[0].assignment, user, audit.Action.EDIT, changed=change, submissions=len(submissions))


@transaction.atomic
def set_included(user: User, document: Document, included: bool) -> None:
    """Count an earlier attempt after all, or leave out one file of a submission."""
    if Document.objects.filter(pk=document.pk, included=not included).update(included=included):
        change = "file included" if included else "file left out"
        submission = document.submission
        changed(submission.assignment, user, audit.Action.EDIT, changed=change, submission=submission.pk)
