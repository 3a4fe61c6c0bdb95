"""Making one submission of two, whether a teacher asks for it or `settling` finds that they are one student's."""

from collections.abc import Mapping

from plagcheck.checks.matching_up import better_name
from plagcheck.intake.spellings import spelling
from webapp.courses import roster, signals, students, versions
from webapp.courses.models import Document, Submission


def absorb(kept: Submission, other: Submission, *, one_student: bool) -> bool:
    """Move the files of `other`, and all that points to it. Returns whether the two had been decided on as a pair."""
    whos = roster.whos_of(Submission.objects.filter(pk__in=[kept.pk, other.pk]))
    kept.name = better_name(whos[kept.pk], whos[other.pk])
    kept.late, kept.removed = kept.late or other.late, kept.removed and other.removed
    kept.save(update_fields=["name", "late", "removed"])
    other.documents.update(submission=kept)
    if kept.documents.exclude(Document.BLANK).exists():
        kept.documents.filter(Document.BLANK).delete()

    ours, theirs = list(kept.students.all()), list(other.students.all())
    kept.students.add(*theirs)
    is_nobodys = not all(spelling(each.name).words for each in (*ours, *theirs))  # "essay" makes no group of two
    if len(ours) == len(theirs) == 1 and (one_student or whos[kept.pk].fits(whos[other.pk]) or is_nobodys):
        students.unite([*ours, *theirs])
    return retire(other, kept)


def retire(old: Submission, new: Submission) -> bool:
    """Delete a submission whose files are now in `new`. If they were decided on, it stays, empty, for that history."""
    new.not_same_as.add(*old.not_same_as.exclude(pk=new.pk))
    old.merged.update(merged_into=new)
    old.uploads.update(submission=new)
    decided = any(answer for _, answer in signals.merging.send(Submission, old=old, new=new))
    if decided:
        Submission.objects.filter(pk=old.pk).update(removed=True, is_new=False, merged_into=new)
    else:
        old.delete()
    return decided


def replace_files(replaced: Mapping[int, int]) -> None:
    """Each file, by id, gives way to another, unless their ZIPs say that it is the later one."""
    documents = Document.objects.defer("text").in_bulk([*replaced, *replaced.values()])
    changed: set[Document] = set()
    for pair in replaced.items():
        if set(pair) <= documents.keys():
            old, new = (documents[pk] for pk in pair)
            old, new = (new, old) if versions.is_dated_later(old, new) else (old, new)
            changed |= versions.supersede([old], new)
    versions.save(changed)
