"""Counts and trends across courses, for the dashboard and the weekly digest."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Case as Switch
from django.db.models import Count, Q, QuerySet, Sum, When
from django.utils import timezone

from webapp.courses.models import Course
from webapp.review.models import AWAITING_OUTCOME, UNDECIDED, Case
from webapp.scans.models import Scan
from webapp.scans.rulings import Decision, Outcome

MONTHS = 12

TALLIES = {
    "pairs": Count("pk"),
    "undecided": Count("pk", filter=Q(decision=Decision.OPEN)),
    "cleared": Count("pk", filter=Q(decision__in=[Decision.NO_CONCERN, Decision.PERMITTED])),
    "poor_practice": Count("pk", filter=Q(decision=Decision.POOR_PRACTICE)),
    "referrals": Count("pk", filter=Q(decision=Decision.REFERRED)),
    "awaiting": Count("pk", filter=AWAITING_OUTCOME),
    "dismissed": Count("pk", filter=Q(outcome=Outcome.DISMISSED)),
    "poor_practice_only": Count("pk", filter=Q(outcome=Outcome.POOR_PRACTICE)),
    "upheld": Count("pk", filter=Q(outcome=Outcome.UPHELD)),
}
LABELS = {
    "undecided": "Still open",
    "cleared": "Cleared",
    "poor_practice": "Poor practice",
    "awaiting": "Referred, no outcome",
    "dismissed": "Referred and dismissed",
    "poor_practice_only": "Referred, poor practice only",
    "upheld": "Referred and upheld",
}
NOTHING = dict.fromkeys(TALLIES, 0)


def by_month(cases: QuerySet[Case]) -> list[dict[str, Any]]:
    """The last twelve months, oldest first. A pair counts in the month in which it was first flagged."""
    starts = [timezone.localtime().replace(day=1, hour=0, minute=0, second=0, microsecond=0)]
    while len(starts) < MONTHS:
        starts.append((starts[-1] - timedelta(days=1)).replace(day=1))
    # Not TruncMonth, for which SQLite calls back into Python on every row.
    age = Switch(*(When(created_at__gte=start, then=months) for months, start in enumerate(starts)))
    rows = cases.filter(created_at__gte=starts[-1]).values(age=age).annotate(**TALLIES)
    found = {row["age"]: dict(row) for row in rows}
    return [found.get(months, NOTHING) | {"month": start} for months, start in enumerate(starts)][::-1]


def by_course() -> list[dict[str, Any]]:
    """Every course that has a report or a case, most pairs first."""
    rows = Case.objects.queued().values("assignment__course").annotate(**TALLIES)
    tallies = {row["assignment__course"]: dict(row) for row in rows}
    compared = dict(Scan.objects.current().values_list("assignment__course").annotate(Sum("compared_count")))
    courses = [
        tallies.get(key, NOTHING) | {"course": key, "name": name, "compared": compared.get(key, 0)}
        for key, name in Course.objects.order_by("name").values_list("pk", "name")
        if key in tallies or key in compared
    ]
    return sorted(courses, key=lambda row: -row["pairs"])


@dataclass(frozen=True)
class Digest:
    # In the period
    checks: int
    failed_checks: int
    flagged: int
    referred: int
    outcomes: int
    # Now
    undecided: int
    awaiting: int
    unassigned: int


def digest(since: datetime, until: datetime) -> Digest:
    def during(field: str) -> Q:
        return Q(**{f"{field}__gte": since, f"{field}__lt": until})

    scans = Scan.objects.filter(during("finished_at"))
    return Digest(
        checks=scans.filter(state=Scan.State.DONE).count(),
        failed_checks=scans.filter(state=Scan.State.FAILED).count(),
        flagged=Case.objects.filter(during("created_at"), flagged=True).count(),
        referred=Case.objects.filter(during("referred_at")).count(),
        outcomes=Case.objects.filter(during("closed_at")).count(),
        undecided=Case.objects.filter(UNDECIDED).count(),
        awaiting=Case.objects.awaiting_outcome().count(),
        unassigned=Case.objects.awaiting_outcome().filter(assignee=None).count(),
    )
