"""The cases of all courses, filtered and put in order."""

from dataclasses import dataclass

from django.db.models import Case as Switch
from django.db.models import Count, OrderBy, Q, QuerySet, When
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from webapp.accounts.models import Role, User
from webapp.courses.hiding import begins_alias, has_alias
from webapp.review.lookups import containing
from webapp.review.models import AWAITING_OUTCOME, GROWN, UNDECIDED, Case
from webapp.scans.rulings import Decision

WAITING = AWAITING_OUTCOME | UNDECIDED | GROWN

STATUSES = {
    "": (_("Still to do"), WAITING),
    "awaiting": (_("Referred, no outcome"), AWAITING_OUTCOME),
    "undecided": (_("Flagged, no decision"), UNDECIDED),
    "no_concern": (_("No concern"), Q(decision=Decision.NO_CONCERN)),
    "permitted": (_("Permitted collaboration"), Q(decision=Decision.PERMITTED)),
    "poor_practice": (_("Poor practice"), Q(decision=Decision.POOR_PRACTICE)),
    "closed": (_("Referred, with an outcome"), ~Q(outcome="")),
    "all": (_("Everything"), Q()),
}
ORDERS: dict[str, tuple[StrOrPromise, list[str | OrderBy]]] = {
    "": (_("Referrals first"), [Switch(When(AWAITING_OUTCOME, then="referred_at")).asc(nulls_last=True), "-score"]),
    "score": (_("Highest score"), ["-score"]),
    "newest": (_("Newest"), ["-created_at"]),
    "oldest": (_("Oldest"), ["created_at"]),
}
NOBODY = 0


@dataclass(frozen=True)
class Filters:
    status: str = ""
    course: int | None = None
    assignee: int | None = None  # a reviewer's id, or NOBODY
    q: str = ""
    order: str = ""


def select(filters: Filters, *, names_hidden: bool = False) -> QuerySet[Case]:
    """While names are hidden, only an alias finds a student: the rows that a name found would give its alias away."""
    cases = Case.objects.filter(STATUSES[filters.status][1])
    if filters.course:
        cases = cases.filter(assignment__course=filters.course)
    if filters.assignee is not None:
        cases = cases.filter(assignee=filters.assignee or None)
    for word in filters.q.split():
        if not names_hidden:
            student = containing(word, "a__name", "b__name")
        elif begins_alias(word):
            continue
        else:
            student = has_alias(word, "a_id") | has_alias(word, "b_id")
        cases = cases.filter(student | containing(word, "assignment__name", "assignment__course__name"))
    return cases.order_by(*ORDERS[filters.order][1], "pk")


def totals(user: User) -> dict[str, int]:
    return Case.objects.aggregate(
        awaiting=Count("pk", filter=AWAITING_OUTCOME),
        unassigned=Count("pk", filter=AWAITING_OUTCOME & Q(assignee=None)),
        mine=Count("pk", filter=WAITING & Q(assignee=user)),
        undecided=Count("pk", filter=UNDECIDED),
        closed=Count("pk", filter=~Q(outcome="")),
    )


def next_referral(user: User) -> Case | None:
    """The one that has waited longest, of those that are this reviewer's or nobody's."""
    return select(Filters(status="awaiting")).filter(Q(assignee=user) | Q(assignee=None)).first()


def reviewers() -> QuerySet[User]:
    return User.objects.filter(is_active=True, role__in=[Role.REVIEWER, Role.ADMIN])
