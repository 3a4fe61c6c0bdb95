"""Two students who are flagged together on more than one assignment."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Max, QuerySet
from django.db.models.functions import Greatest, Least

from webapp.courses.models import Student
from webapp.review.models import Case


@dataclass(frozen=True)
class Recurrence:
    one: Student
    other: Student
    cases: list[Case]  # oldest first


def ranked() -> list[tuple[int, int]]:
    """The ids of the two students, most assignments first and then the most recent."""
    pairs = _by_students().values("one", "other")
    counted = pairs.annotate(times=Count("assignment", distinct=True), latest=Max("pk")).filter(times__gt=1)
    return [(row["one"], row["other"]) for row in counted.order_by("-times", "-latest", "one", "other")]


def describe(pairs: Sequence[tuple[int, int]]) -> list[Recurrence]:
    students = Student.objects.select_related("course").in_bulk({student for pair in pairs for student in pair})
    among = _by_students(a__students__in=students, b__students__in=students).select_related("assignment")
    cases = defaultdict(list)
    for case in among.order_by("assignment__created_at", "pk"):
        cases[case.one, case.other].append(case)
    return [Recurrence(students[one], students[other], cases[one, other]) for one, other in pairs]


def _by_students(**narrowing: Any) -> QuerySet[Any]:
    """A row for each case and each two students that it joins, since group work has several on a side."""
    sides = "a__students", "b__students"
    cases = Case.objects.queued().filter(a__students__isnull=False, b__students__isnull=False, **narrowing)
    return cases.annotate(one=Least(*sides), other=Greatest(*sides)).filter(one__lt=F("other"))
