"""Once new files are read: join each to its student's submission, and find those students in other courses."""

from collections import defaultdict
from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from plagcheck.checks import identity
from plagcheck.checks.matching_up import CurrentFile, HandIn, match_up, replaced_by
from webapp.accounts.models import User
from webapp.audit import log as audit
from webapp.courses import merging, roster, students
from webapp.courses.changes import changed, lock
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Document, Kind, Student, Submission


def settle(assignment: Assignment) -> None:
    """Call with the assignment locked. Each submission is tried once, so what a teacher parts stays parted."""
    work = assignment.submissions.work()
    if new := set(work.filter(is_new=True).values_list("pk", flat=True)):
        whos, files = roster.whos_of(work.order_by("pk")), _files(work)
        known = {pk: HandIn(who, files[pk]) for pk, who in whos.items()}
        for join in match_up({pk: known.pop(pk) for pk in sorted(new)}, known, _texts):
            merging.absorb(work.get(pk=join.known), work.get(pk=join.new), one_student=True)
            merging.replace_files(join.replaced)
        work.filter(is_new=True).update(is_new=False)
    for course in set(assignment.earlier.values_list("course", flat=True)) - {assignment.course_id}:
        _link_to(assignment, course)


@transaction.atomic
def answer(user: User, assignment: Assignment, known: Submission, new: Submission, answer: str) -> bool:
    """Say whether two that may be one student's are: "no", or else whether `new` is to "replace" or "add" to `known`.

    Returns whether they had been decided on as a pair.
    """
    lock(assignment.pk)
    if (
        answer not in ("no", "replace", "add")
        or Submission.objects.filter(pk__in=[known.pk, new.pk], removed=False).count() < 2
    ):
        raise Refused(gettext("That question has been answered already."))
    decided = False
    if answer == "no":
        known.not_same_as.add(new)
    elif (known.assignment_id, known.kind) == (new.assignment_id, new.kind):
        files = _files(Submission.objects.filter(pk__in=[known.pk, new.pk]))
        old, fresh = files[known.pk], files[new.pk]
        decided = merging.absorb(known, new, one_student=True)
        if answer == "replace" and fresh:
            related = replaced_by(old, fresh, _texts([file.key for file in (*old, *fresh)]))
            merging.replace_files(related or {file.key: fresh[0].key for file in old})
    elif new.students.exists():
        students.link(user, [*known.students.all()[:1], *new.students.all()[:1]])
    else:
        new.students.add(*known.students.all()[:1])
    changed(assignment, user, audit.Action.EDIT, changed=f"whose: {answer}", submission=known.pk)
    return decided


def _link_to(assignment: Assignment, course: int) -> None:
    earlier = Submission.objects.filter(assignment__in=assignment.earlier.filter(course=course), kind=Kind.WORK)
    ours = Student.objects.filter(pk__in=assignment.submissions.work().values("students"))
    theirs = Student.objects.filter(pk__in=earlier.values("students"))
    persons = dict((ours | theirs).values_list("pk", "person"))
    same = identity.link(roster.whos_of_students(ours), roster.whos_of_students(theirs))
    parted = roster.Apart.objects.filter(from_submission__students__in=ours)
    unlinked = set(parted.values_list("from_submission__students", "to_submission__students__person"))
    for one, other in same.items():
        if persons[one] != persons[other] and (one, persons[other]) not in unlinked:
            students.same_person(persons[other], persons[one])


def _files(submissions: QuerySet[Submission]) -> Mapping[int, list[CurrentFile]]:
    files = defaultdict(list)
    documents = Document.objects.filter(submission__in=submissions, superseded=False).exclude(Document.BLANK)
    for submission, pk, name, sha256 in documents.values_list("submission", "pk", "name", "sha256"):
        files[submission].append(CurrentFile(pk, name, sha256))
    return files


def _texts(documents: list[int]) -> dict[int, str]:
    return {pk: each.text for pk, each in Document.objects.only("text").in_bulk(documents).items()}
