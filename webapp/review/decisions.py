"""Deciding and assigning cases.

Each function takes `seen`: the id of each case, and the version of it that the person had before them. When any has
changed since, nothing at all is written. So two people never overwrite each other without knowing.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from plagcheck.messages import Message
from webapp.accounts.models import User
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.changes import lock
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Submission
from webapp.review import emails
from webapp.review.models import Case, CaseEvent, Record
from webapp.scans.rulings import Decision

Seen = Mapping[int, int]


class Blocked(Refused):
    """Nothing was changed, because of these `cases`. The message names no student."""

    def __init__(self, why: str, cases: Sequence[Case] = ()) -> None:
        super().__init__(why)
        self.cases = cases


class Conflict(Blocked):
    """Somebody else got there first."""


class Withdrawing(Blocked):
    """It would withdraw referrals, and the person has not said that they mean to."""


@transaction.atomic
def seen_pair(assignment: Assignment, a: Submission, b: Submission, version: int) -> Seen:
    """For acting on any two submissions, flagged or not. A pair that had no case yet was seen at version 0."""
    lock(assignment.pk)
    case, _ = Case.objects.get_or_create(assignment=assignment, a_id=min(a.pk, b.pk), b_id=max(a.pk, b.pk))
    return {case.pk: version}


@transaction.atomic
def decide(user: User, seen: Seen, decision: Decision, note: str = "", *, withdraw: bool = True) -> None:
    """Giving the decision that a case already has only adds the note."""
    cases = hold(user, seen)
    changing = [case for case in cases if case.decision != decision]
    noted = [case for case in cases if case.decision == decision and (note or case.grew)]
    judged = set(Record.objects.filter(case__in=changing).exclude(outcome="").values_list("case", flat=True))
    if closed := [case for case in changing if case.outcome or case.pk in judged]:
        raise Blocked(
            gettext("A referral that has an outcome keeps its decision. A reviewer can reopen it first."), closed
        )
    if not withdraw and (referrals := [case for case in changing if case.referred]):
        question = ngettext(
            "This would withdraw %(count)d referral. Is that what you want?",
            "This would withdraw %(count)d referrals. Is that what you want?",
            len(referrals),
        )
        raise Withdrawing(question % {"count": len(referrals)}, referrals)
    if not changing and not noted:
        raise Refused(gettext("Nothing was changed. Choose another decision, or write a note."))

    referring = decision == Decision.REFERRED
    summary = Message(f"cases.decided_{decision}")
    write(user, changing, summary, note, decision=decision, referred_at=timezone.now() if referring else None)
    write(user, noted, Message("cases.noted" if note else f"cases.confirmed_{decision}"), note)
    Case.objects.filter(pk__in=[case.pk for case in changing + noted]).update(decided_score=F("score"))
    log(user, audit.Action.DECISION, changing + noted, decision=decision.value)
    if referring:
        for assignment, referred in by_assignment(changing).items():
            emails.referral(assignment, by=user, pairs=len(referred))


@transaction.atomic
def assign(user: User, seen: Seen, reviewer: User | None, note: str = "") -> None:
    if not user.can_review:
        raise Refused(gettext("Only a reviewer can assign a pair."))
    if reviewer and not (reviewer.is_active and reviewer.can_review):
        raise Refused(gettext("%(name)s is not a reviewer.") % {"name": reviewer})
    cases = [case for case in hold(user, seen) if note or case.assignee_id != (reviewer and reviewer.pk)]
    summary = Message("cases.assigned", reviewer=str(reviewer)) if reviewer else Message("cases.unassigned")
    write(user, cases, summary, note, assignee=reviewer)
    log(user, audit.Action.ASSIGN, cases, *filter(None, [reviewer]))


@transaction.atomic
def release(admin: User, reviewer: User) -> None:
    """Put back in the queue what somebody who no longer reviews had yet to close."""
    held = Case.objects.filter(assignee=reviewer, outcome="")
    _lock_assignments(held)
    cases = list(held.select_for_update(of=["self"]).select_related("assignment").order_by("pk"))
    write(admin, cases, Message("cases.released", reviewer=str(reviewer)), "", assignee=None)
    log(admin, audit.Action.ASSIGN, cases)


def _lock_assignments(cases: QuerySet[Case]) -> None:
    for assignment_id in sorted(set(cases.values_list("assignment", flat=True))):
        lock(assignment_id)  # before any case, as a deletion or a check takes them, or each would wait for the other


def hold(user: User, seen: Seen) -> list[Case]:
    """Lock the cases for this transaction, having made sure that they are as the person saw them."""
    _lock_assignments(Case.objects.filter(pk__in=seen))
    cases = Case.objects.filter(pk__in=seen).select_for_update(of=["self"]).select_related("assignment").order_by("pk")
    if not user.can_review:
        cases = cases.filter(assignment__course__in=access.courses(user))
    held = list(cases)
    if len(held) < len(seen):
        raise Conflict(
            gettext("A pair is no longer in the report, so nothing was saved. Look again, then save once more.")
        )
    if stale := [case for case in held if case.version != seen[case.pk]]:
        event = CaseEvent.objects.filter(case__in=stale).last()
        who = event.actor if event and event.actor else gettext("Somebody")
        if len(held) == 1:
            why = gettext("%(who)s changed this pair meanwhile, so nothing was saved. Look again, then save once more.")
        else:
            why = ngettext(
                "%(who)s changed %(count)d of these pairs meanwhile, so nothing was saved. "
                "Look again, then save once more.",
                "%(who)s changed %(count)d of these pairs meanwhile, so nothing was saved. "
                "Look again, then save once more.",
                len(stale),
            )
        raise Conflict(why % {"who": who, "count": len(stale)}, stale)
    return held


def write(user: User, cases: Sequence[Case], summary: Message, note: str, **fields: object) -> None:
    if len(cases) > 1:
        summary = Message("cases.with_others", done=summary, count=len(cases) - 1)
    Case.objects.filter(pk__in=[case.pk for case in cases]).update(version=F("version") + 1, **fields)
    CaseEvent.objects.bulk_create(CaseEvent(case=case, actor=user, summary=summary, note=note) for case in cases)


def log(user: User, action: audit.Action, cases: Sequence[Case], *others: User, **details: str) -> None:
    for own in by_assignment(cases).values():
        audit.record(user, action, *own, *others, pairs=len(own), **details)


def by_assignment(cases: Sequence[Case]) -> dict[Assignment, list[Case]]:
    grouped = defaultdict(list)
    for case in cases:
        grouped[case.assignment].append(case)
    return grouped
