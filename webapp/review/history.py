"""One person's cases in every course. For reviewers only: a teacher judges the work before them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404

from webapp.courses.models import Student, Submission
from webapp.review import records
from webapp.review.lookups import containing
from webapp.review.models import Case, Record
from webapp.scans.rulings import Outcome


@dataclass(frozen=True)
class Occasion:
    case: Case | None  # None once the other side has been deleted
    party: records.Party

    @property
    def other(self) -> Submission | None:
        if self.case is None:
            return None
        return self.case.a if self.party.submission == self.case.b else self.case.b

    @property
    def is_referral(self) -> bool:
        return bool(self.party.record.pk or (self.case and self.case.referred))


def known() -> QuerySet[Student]:
    """A reviewer learns of a student only through a case."""
    work = Submission.students.through.objects
    sides = (Q(pk__in=work.filter(submission__in=Case.objects.values(side)).values("student")) for side in "ab")
    return Student.objects.filter(Q(*sides, Q(pk__in=Record.objects.values("student")), _connector=Q.OR))


def get_student(pk: int) -> Student:
    return get_object_or_404(known(), pk=pk)


def search(q: str) -> QuerySet[Student]:
    named = Q(*(containing(word, "name") for word in q.split()))
    return known().filter(named | containing(q, "email") | Q(lms_id=q)).select_related("course").order_by("name", "pk")


def of(person: int) -> list[Occasion]:
    """Newest first."""
    work = Submission.objects.filter(students__person=person)
    recorded = Record.objects.filter(student__person=person).values("case")
    cases = Case.objects.filter(Q(a__in=work) | Q(b__in=work) | Q(pk__in=recorded)).order_by("-created_at", "-pk")
    occasions = [
        Occasion(case, party)
        for case in cases.select_related("a", "b", "assignment__course", "assignee").prefetch_related(*records.RELATED)
        for party in records.authors(case)
        if party.student.person_id == person
    ]
    kept = Record.objects.filter(student__person=person, case=None).select_related("submission__assignment__course")
    occasions += [Occasion(None, records.Party(record, record.submission)) for record in kept.order_by("-pk")]
    return sorted(occasions, key=lambda each: each.party.record.came_up_at, reverse=True)


def upheld_elsewhere(case: Case, persons: Collection[int]) -> Counter[int]:
    """For each person, on how many other assignments a case was upheld against them in particular."""
    upheld = Record.objects.filter(student__person__in=persons, outcome=Outcome.UPHELD, for_the_pair=False)
    placed = upheld.annotate(place=Coalesce("case__assignment", "submission__assignment"))
    rows = placed.exclude(place=case.assignment_id).values_list("student__person", "place")
    return Counter(person for person, _ in rows.distinct())
