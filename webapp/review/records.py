"""Reading each student's record in a case, and keeping it with the right student through merges and links."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet, prefetch_related_objects

from webapp.courses.models import Student, Submission
from webapp.review.models import Case, CaseEvent, Record
from webapp.scans.rulings import Outcome

RELATED = ("a__students", "b__students", "records__student")  # to prefetch, when `parties` is asked of many cases


@dataclass(frozen=True)
class Party:
    """A student of a case."""

    record: Record  # unsaved until something is recorded
    submission: Submission | None  # None once the work has been split off from the case

    @property
    def student(self) -> Student:
        return self.record.student

    @property
    def in_group(self) -> bool:
        return self.submission is not None and len(self.submission.students.all()) > 1


def prefetch(cases: Sequence[Case]) -> None:
    prefetch_related_objects(cases, *RELATED)


def authors(case: Case) -> list[Party]:
    """Those of both sides, and whoever else has a record in the case. A source has none."""
    prefetch([case])
    stored = {record.student_id: record for record in case.records.all()}
    found: dict[int, Party] = {}
    for submission in (case.a, case.b):
        for student in sorted(submission.students.all(), key=lambda student: student.pk):
            found.setdefault(
                student.pk, Party(stored.get(student.pk) or Record(case=case, student=student), submission)
            )
    return [*found.values(), *(Party(record, None) for key, record in stored.items() if key not in found)]


def parties(case: Case) -> list[Party]:
    """The students of a referral. One that was withdrawn keeps them if anything was recorded."""
    return authors(case) if case.version and (case.referred or case.records.all()) else []


def gravest(outcomes: Collection[str]) -> str:
    return max(outcomes, key=["", *Outcome.values].index, default="")


def outcome_of_pair(among: Sequence[Party]) -> str:
    """The most serious of its students' outcomes, once each has one."""
    outcomes = [party.record.outcome for party in among]
    return gravest(outcomes) if all(outcomes) else ""


def replace_student(old: Student, new: Student, cases: QuerySet[Case]) -> None:
    if old == new:
        return
    CaseEvent.objects.filter(case__in=cases, student=old).update(student=new)
    for record in Record.objects.filter(case__in=cases, student=old):
        record.student = new
        _put(record)
        Case.objects.filter(records=record).update(version=F("version") + 1)


def follow_author(old: Student, new: Student, submissions: Collection[Submission]) -> None:
    replace_student(old, new, Case.objects.filter(Q(a__in=submissions) | Q(b__in=submissions)))
    Record.objects.filter(submission__in=submissions, student=old).update(student=new)


def follow_work(old: Submission, new: Submission) -> None:
    """For a merge: the records that have outlived their cases."""
    kept = Record.objects.filter(submission=old)
    if len(heirs := list(new.students.all())) == 1:
        kept.filter(student__in=old.students.all()).update(student=heirs[0])
    kept.update(submission=new)


def move(case: Case, into: Case) -> None:
    for record in Record.objects.filter(case=case):
        record.case = into
        _put(record)


def _put(record: Record) -> None:
    """Save a record that has moved. If the student has one there already, the graver stands and no words are lost."""
    if twin := Record.objects.filter(case=record.case_id, student=record.student_id).first():
        graver = twin if twin.outcome == gravest([twin.outcome, record.outcome]) else record
        record.outcome, record.for_the_pair = graver.outcome, graver.for_the_pair
        record.hearing_on = max(filter(None, [twin.hearing_on, record.hearing_on]), default=None)
        record.sanction = "; ".join(dict.fromkeys(filter(None, [twin.sanction, record.sanction])))
        record.response = "\n\n".join(dict.fromkeys(filter(None, [twin.response, record.response])))
        twin.delete()
    record.save()
