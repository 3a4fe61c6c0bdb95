"""Pairs and students in a period: in all, by month and by course. A pair counts on the day that it first came up."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from webapp.courses.models import Course, Submission
from webapp.review.models import AWAITING_OUTCOME, Case, Record
from webapp.review.period import Period
from webapp.scans.rulings import Decision, Outcome

# The label of each count of pairs, and what it counts.
PAIRS = {
    "pairs": (_("Pairs"), Q()),
    "undecided": (pgettext_lazy("decision", "Open"), Q(decision=Decision.OPEN)),
    "cleared": (_("Cleared"), Q(decision__in=[Decision.NO_CONCERN, Decision.PERMITTED])),
    "poor_practice": (_("Poor practice"), Q(decision=Decision.POOR_PRACTICE)),
    "referrals": (_("Referred"), Q(decision=Decision.REFERRED)),
    "awaiting": (_("No outcome yet"), AWAITING_OUTCOME),
    "dismissed": (_("Dismissed"), Q(outcome=Outcome.DISMISSED)),
    "poor_practice_only": (_("Poor practice only"), Q(outcome=Outcome.POOR_PRACTICE)),
    "upheld": (_("Upheld"), Q(outcome=Outcome.UPHELD)),
}
# What can become of a pair: each is in exactly one of these.
FATES = {
    "undecided": _("Still open"),
    "cleared": _("Cleared"),
    "poor_practice": _("Poor practice"),
    "awaiting": _("Referred, no outcome"),
    "dismissed": _("Referred and dismissed"),
    "poor_practice_only": _("Referred, poor practice only"),
    "upheld": _("Referred and upheld"),
}
# A person counts once in each of these that fits any of their cases.
STUDENTS = {
    "students": _("Students"),
    "students_referred": _("Referred"),
    "students_dismissed": _("Dismissed"),
    "students_poor_practice": _("Poor practice only"),
    "students_upheld": _("Upheld"),
    "students_upheld_as_pair": _("Upheld for the pair"),
    "students_sanctioned": _("Sanctioned"),
}
Row = dict[str, Any]


@dataclass(frozen=True)
class Trends:
    total: Row
    steps: list[Row]  # oldest first, each with its `start`
    courses: list[Row]  # those with work or a pair in the period, most pairs first


def cases_in(period: Period, course: int | None = None) -> QuerySet[Case]:
    cases = Case.objects.queued().filter(period.created)
    return cases.filter(assignment__course=course) if course else cases


def kept_in(period: Period, course: int | None = None) -> QuerySet[Record]:
    """Outcomes that have outlived their cases. Their students still count, though the pairs do not."""
    kept = Record.objects.filter(case=None).exclude(outcome="").alias(created_at=F("case_created_at"))
    kept = kept.filter(period.created)
    return kept.filter(submission__assignment__course=course) if course else kept


def count(period: Period, course: int | None = None) -> Trends:
    cases = cases_in(period, course)
    rows: dict[tuple[str, int], Row] = defaultdict(lambda: dict.fromkeys([*PAIRS, *STUDENTS], 0))
    tallies = {name: Count("pk", filter=which or None) for name, (_label, which) in PAIRS.items()}
    cell: Any
    for cell in cases.values("assignment__course", step=period.step_of("created_at")).annotate(**tallies):
        for key in _rows_of(cell["step"], cell["assignment__course"]):
            for name in PAIRS:
                rows[key][name] += cell[name]
    persons = defaultdict(set)
    for step, course_id, person, name in _students(cases, kept_in(period, course), period):
        for key in _rows_of(step, course_id):
            persons[key, name].add(person)
    for (key, name), counted in persons.items():
        rows[key][name] = len(counted)

    work = dict(
        Submission.objects.work().filter(period.created).values_list("assignment__course").annotate(Count("pk"))
    )
    names = (Course.objects.filter(pk=course) if course else Course.objects).order_by("name").values_list("pk", "name")
    courses: list[Row] = [
        rows["course", pk] | {"course": pk, "name": name, "submissions": work.get(pk, 0)}
        for pk, name in names
        if pk in work or ("course", pk) in rows
    ]
    submissions = sum(row["submissions"] for row in courses)
    return Trends(
        total=rows["all", 0] | {"submissions": submissions},
        steps=[rows["step", place] | {"start": start} for place, start in enumerate(period.steps())],
        courses=sorted(courses, key=lambda row: -row["pairs"]),
    )


def _rows_of(step: int, course: int) -> list[tuple[str, int]]:
    return [("all", 0), ("step", step), ("course", course)]


def _students(cases: QuerySet[Case], kept: QuerySet[Record], period: Period) -> Iterator[tuple[int, int, int, str]]:
    """A step, a course, a person, and one of STUDENTS in which they count there."""
    for side in ("a__students__person", "b__students__person"):
        authors = cases.values_list(period.step_of("created_at"), "assignment__course", side, "decision")
        for step, course, person, decision in authors.distinct():
            if person:
                yield step, course, person, "students"
                if decision == Decision.REFERRED:
                    yield step, course, person, "students_referred"
    judged = Record.objects.filter(case__in=cases).exclude(outcome="")
    place = period.step_of("case__created_at"), "case__assignment__course", "student__person"
    kept_place = period.step_of("case_created_at"), "submission__assignment__course", "student__person"
    for step, course, person in kept.values_list(*kept_place):
        yield step, course, person, "students"
        yield step, course, person, "students_referred"
    ruling = "outcome", "for_the_pair", "sanction"
    rows = [*judged.values_list(*place, *ruling), *kept.values_list(*kept_place, *ruling)]
    for step, course, person, outcome, for_the_pair, sanction in rows:
        as_pair = for_the_pair and outcome == Outcome.UPHELD
        yield step, course, person, "students_upheld_as_pair" if as_pair else f"students_{outcome}"
        if sanction:
            yield step, course, person, "students_sanctioned"
