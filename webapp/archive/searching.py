"""A check's search of the archive. What its teachers may see becomes a source; the rest is kept as a `Match`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from plagcheck import reading
from plagcheck.archive import packing
from plagcheck.archive.candidates import candidates
from plagcheck.arrays import in_batches
from plagcheck.checks import archived
from plagcheck.checks.doubts import POSSIBLY_ONE
from plagcheck.checks.own_work import OWN
from plagcheck.checks.results import Work
from plagcheck.matching.results import Pair
from plagcheck.messages import Message
from webapp.archive import index, loans
from webapp.archive.models import Absence, Archive, Copy, Entry, Match, Search
from webapp.courses.changes import lock
from webapp.courses.models import Assignment, Document, Kind, Loan, Submission
from webapp.scans.pipeline.inputs import Inputs
from webapp.scans.works import load_works

LIBRARY = "library "  # before an entry's id, as the key of a library's document


def takes_part(assignment: Assignment) -> bool:
    return Archive.get().is_on and not Absence.objects.filter(course=assignment.course_id).exists()


def search(given: Inputs) -> bool:
    """Whether the assignment's sources have changed."""
    assignment = given.assignment
    ended = loans.end_unwarranted(assignment.loans.all())
    if not takes_part(assignment):
        return bool(ended)
    # Its own work goes in first, so that of two classes checked at once, at least one finds the other.
    Entry.objects.filter(submission__assignment=assignment).exclude(submission__in=index.eligible()).update(
        submission=None
    )
    index.take_in({key: work for key, work in given.works.items() if not work.is_source})
    complete, found_among = Archive.get().is_complete, index.size()
    works = {key: replace(work, is_source=True, found_among=found_among) for key, work in _candidates(given).items()}
    # What the teacher has chosen as a source is judged as that. The archive adds only who reuses their own work.
    pairs = [
        pair
        for pair in archived.matches(given, works)
        if pair.apart in (OWN, POSSIBLY_ONE) or (pair.flagged and pair.b not in given.works)
    ]
    with transaction.atomic():
        if not lock(assignment.pk) or not takes_part(assignment):
            return bool(ended)
        Search.objects.update_or_create(assignment=assignment, defaults={"was_complete": complete})
        lent = _lend_or_hide(given, [pair for pair in pairs if not pair.b.startswith(LIBRARY)], found_among)
        documents = {int(pair.b.removeprefix(LIBRARY)) for pair in pairs if pair.b.startswith(LIBRARY)}
        return bool(_copy(assignment, documents, found_among) + lent + len(ended))


def notices(assignment: Assignment) -> list[str]:
    """For the report, its exports and its email, none of which list hidden matches."""
    found: list[str] = []
    flagged = Match.objects.filter(submission__assignment=assignment, apart="").values("submission").distinct()
    if count := flagged.count():
        found.append(Message("archive.hidden_matches", count=count))
    if Search.objects.filter(assignment=assignment, was_complete=False).exists():
        found.append(Message("archive.incomplete"))
    return found


def _findable(assignment: Assignment) -> QuerySet[Entry]:
    """A later assignment of the same course is left out: its own check reports the match, and the right way round."""
    later = Q(assignment__course=assignment.course_id, assignment__gte=assignment.pk)
    work = index.eligible().exclude(later).filter(pk=OuterRef("submission"))
    copied = Copy.objects.filter(entry=OuterRef("pk"), submission__assignment=assignment)
    return Entry.objects.filter(Exists(work) | Q(~Exists(copied), library__isnull=False))


def _candidates(given: Inputs) -> dict[str, Work]:
    findable = _findable(given.assignment)

    def sizes(numbers: list[int]) -> Mapping[int, int]:
        return {
            pk: size for some in _few(numbers) for pk, size in findable.filter(pk__in=some).values_list("pk", "size")
        }

    own = Entry.objects.filter(submission__assignment=given.assignment).values_list("pk", flat=True)
    works: dict[str, Work] = {}
    for some in _few(candidates(index.INDEX, archived.to_look_up(given), sizes, without=list(own))):
        works |= load_works(given.assignment.pk, Submission.objects.filter(archive_entry__in=some))
        for entry in Entry.objects.filter(pk__in=some, library__isnull=False):
            content = packing.unpack(bytes(entry.data))[0]
            works[f"{LIBRARY}{entry.pk}"] = Work(
                entry.name, text=content.text, sections=content.sections, marks=content.marks
            )
    return works


def _few(numbers: list[int]) -> Iterator[list[int]]:
    return in_batches(numbers, lambda _: 1, 5000)


def _lend_or_hide(given: Inputs, pairs: list[Pair], found_among: int) -> int:
    """How many works were lent that were not before."""
    assignment = given.assignment
    # Either side may have been deleted since the search began.
    others = index.eligible().filter(pk__in={int(pair.b) for pair in pairs})
    present = set(others.values_list("pk", flat=True)) | set(assignment.submissions.values_list("pk", flat=True))
    known = set(assignment.loans.values_list("submission", flat=True))
    shown = known | set(others.filter(loans.open_to(assignment)).values_list("pk", flat=True))
    Loan.objects.bulk_create(
        [Loan(assignment=assignment, submission_id=pk, found_among=found_among) for pk in shown - known],
        ignore_conflicts=True,
    )
    kept = [
        Match.objects.update_or_create(submission_id=int(pair.a), other_id=int(pair.b), defaults=_figures(pair, given))
        for pair in pairs
        if int(pair.b) not in shown and {int(pair.a), int(pair.b)} <= present
    ]
    Match.objects.filter(submission__assignment=assignment).exclude(pk__in=[match.pk for match, _ in kept]).delete()
    return len(shown - known)


def _figures(pair: Pair, given: Inputs) -> dict[str, object]:
    """Only what can be said of the student's own text."""
    return {
        "apart": pair.apart,
        "score": pair.score,
        "share": pair.share_of_a,
        "passages": [[passage.a_start, passage.a_end, passage.kind] for passage in pair.passages],
        "fingerprint": given.fingerprints[pair.a],
    }


def _copy(assignment: Assignment, entries: set[int], found_among: int) -> int:
    """Make each of a library's documents one of the assignment's sources."""
    wanted = Entry.objects.filter(pk__in=entries, library__isnull=False).exclude(
        copies__submission__assignment=assignment
    )
    copied = 0
    for entry in Entry.objects.filter(pk__in=wanted).select_for_update().order_by("pk"):
        content = packing.unpack(bytes(entry.data))[0]
        source = assignment.submissions.create(kind=Kind.SOURCE, name=entry.name)
        read = reading.Document(content.text, sections=content.sections, marks=content.marks)
        source.documents.create(name=str(entry.library), **Document.fields_for(read))
        Copy.objects.create(submission=source, entry=entry)
        Loan.objects.create(assignment=assignment, submission=source, found_among=found_among)
        copied += 1
    return copied
