"""The figures of the weekly digest."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from webapp.review.models import UNDECIDED, Case
from webapp.scans.models import Scan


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
