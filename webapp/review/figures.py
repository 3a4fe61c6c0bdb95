"""Counts and trends across courses, for the dashboard and the weekly digest."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from webapp.courses.models import Course
from webapp.review.models import Case, CaseEvent, Decision, Outcome
from webapp.review.models.cases import AWAITING_OUTCOME, UNDECIDED
from webapp.scans.models import Scan

MONTHS = 12

TALLIES = {
    "pairs": Count("pk"),
    "undecided": Count("pk", filter=UNDECIDED),
    "cleared": Count("pk", filter=Q(decision__in=[Decision.NO_CONCERN, Decision.PERMITTED])),
    "poor_practice": Count("pk", filter=Q(decision=Decision.POOR_PRACTICE)),
    "referred": Count("pk", filter=Q(decision=Decision.REFERRED)),
    "awaiting": Count("pk", filter=AWAITING_OUTCOME),
    "upheld": Count("pk", filter=Q(outcome=Outcome.UPHELD)),
}


@dataclass(frozen=True)
class Digest:
    # In the period
    checks: int
    failed_checks: int
    flagged: int
    referred: int
    outcomes: int
    # At its end
    undecided: int
    awaiting: int
    unassigned: int


def digest(since: datetime, until: datetime) -> Digest:
    def during(field: str) -> Q:
        return Q(**{f"{field}__gte": since, f"{field}__lt": until})

    scans = Scan.objects.filter(during("finished_at"))
    closed = CaseEvent.objects.filter(during("at"), summary__startswith="Outcome").exclude(case__outcome="")
    return Digest(
        checks=scans.filter(state=Scan.State.DONE).count(),
        failed_checks=scans.filter(state=Scan.State.FAILED).count(),
        flagged=Case.objects.filter(during("created_at"), flagged=True).count(),
        referred=Case.objects.filter(during("referred_at")).count(),
        outcomes=closed.values("case").distinct().count(),
        undecided=Case.objects.filter(UNDECIDED).count(),
        awaiting=Case.objects.awaiting_outcome().count(),
        unassigned=Case.objects.awaiting_outcome().filter(assignee=None).count(),
    )
