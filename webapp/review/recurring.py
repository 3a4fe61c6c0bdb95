"""Two people who are flagged together on more than one assignment, in any courses."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Max, QuerySet
from django.db.models.functions import Greatest, Least

from webapp.courses.models import Student
from webapp.review import history
from webapp.review.models import Case


@dataclass(frozen=True)
class Recurrence:
    one: Student  # as their latest course knows them
    other: Student
    cases: list[Case]  # oldest first


def ranked() -> list[tuple[int, int]]:
    """The ids of the two persons, most assignments first and then the most recent."""
    pairs = _by_persons().values("one", "other")
    counted = pairs.annotate(times=Count("assignment", distinct=True), latest=Max("pk")).filter(times__gt=1)
    return [(row["one"], row["other"]) for row in counted.order_by("-times", "-latest", "one", "other")]


def describe(pairs: Sequence[tuple[int, int]]) -> list[Recurrence]:
    persons = {person for pair in pairs for person in pair}
    students = {student.person_id: student for student in history.known().filter(person__in=persons).order_by("pk")}
    among = _by_persons(a__students__person__in=persons, b__students__person__in=persons)
    cases: dict[tuple[int, int], list[Case]] = defaultdict(list)
    for case in among.select_related("assignment__course").order_by("assignment__created_at", "pk"):
        if case not in cases[case.one, case.other]:
            cases[case.one, case.other].append(case)
    return [Recurrence(students[one], students[other], cases[one, other]) for one, other in pairs]


def _by_persons(**narrowing: Any) -> QuerySet[Any]:
    """A row for each case and each two persons that it joins, since group work has several on a side."""
    sides = "a__students__person", "b__students__person"
    cases = Case.objects.queued().filter(a__students__isnull=False, b__students__isnull=False, **narrowing)
    return cases.annotate(one=Least(*sides), other=Greatest(*sides)).filter(one__lt=F("other"))
