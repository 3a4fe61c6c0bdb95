"""Finding cases, and keeping them in step with checks and merges."""

from typing import Any

from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils.translation import gettext

from plagcheck.messages import Message
from webapp.accounts.models import User
from webapp.courses.errors import OpenReferral
from webapp.courses.models import Assignment, Submission
from webapp.review import records
from webapp.review.models import Case, CaseEvent
from webapp.scans import evidence
from webapp.scans.models import Pair, Scan
from webapp.scans.rulings import Decision, Outcome

FIGURES = ("flagged", "score", "share", "group")
RULING = ("decision", "decided_score", "referred_at", "assignee_id", "outcome", "closed_at")


def between(assignment: Assignment, a: Submission, b: Submission) -> QuerySet[Case]:
    return Case.objects.filter(assignment=assignment, a=min(a.pk, b.pk), b=max(a.pk, b.pk))


def find(assignment: Assignment, a: Submission, b: Submission) -> Case | None:
    return between(assignment, a, b).select_related("assignee").first()


def find_or_blank(assignment: Assignment, a: Submission, b: Submission) -> Case:
    """A pair that was never flagged has no case until somebody acts on it."""
    a, b = sorted((a, b), key=lambda submission: submission.pk)
    return find(assignment, a, b) or Case(assignment=assignment, a=a, b=b)


def may_review(user: User, assignment: Assignment, a: Submission, b: Submission) -> bool:
    """A reviewer sees the two texts of a case, and nothing else of a course that they do not teach."""
    return user.is_active and user.can_review and between(assignment, a, b).exists()


def in_group(assignment: Assignment, member: int) -> QuerySet[Case]:
    """The flagged pairs of the group that a submission is in. Groups are renumbered by each check; members are not."""
    grouped = assignment.cases.filter(flagged=True, group__isnull=False)
    return grouped.filter(group__in=grouped.filter(Q(a=member) | Q(b=member)).values("group"))


def with_decision(pairs: QuerySet[Pair]) -> QuerySet[Any]:
    """Give each pair its `decision`."""
    sides = OuterRef("a_id"), OuterRef("b_id")
    case = Case.objects.filter(assignment=OuterRef("scan__assignment"), a=Least(*sides), b=Greatest(*sides))
    decision = Coalesce(Subquery(case.values("decision")), Value(Decision.OPEN.value))
    return pairs.annotate(decision=decision)  # type: ignore[no-redef]


def decisions(assignment_id: int) -> dict[frozenset[int], str]:
    decided = Case.objects.filter(assignment=assignment_id).exclude(decision=Decision.OPEN)
    return {frozenset((a, b)): decision for a, b, decision in decided.values_list("a", "b", "decision")}


def outcomes(assignment_id: int) -> dict[frozenset[int], str]:
    """Of the closed referrals, by their two submissions."""
    closed = Case.objects.filter(assignment=assignment_id).exclude(outcome="")
    return {frozenset((a, b)): outcome for a, b, outcome in closed.values_list("a", "b", "outcome")}


def recurrences(user: User, assignment: Assignment, a: Submission, b: Submission) -> list[Case]:
    """Where else the same two people were flagged or referred, oldest first. A teacher learns only of this course."""
    ones, others = (Submission.objects.filter(students__person__in=side.students.values("person")) for side in (a, b))
    same = Q(a__in=ones, b__in=others) | Q(a__in=others, b__in=ones)
    elsewhere = Case.objects.queued().filter(same).exclude(assignment=assignment)
    if not user.can_review:
        elsewhere = elsewhere.filter(assignment__course=assignment.course_id)
    return list(elsewhere.select_related("assignment__course").order_by("assignment__created_at"))


@transaction.atomic
def sync(scan: Scan) -> None:
    """Open a case for each newly flagged pair, and drop those that are no longer flagged and that nobody touched."""
    cases = Case.objects.filter(assignment=scan.assignment_id)
    known = {(row.pop("a"), row.pop("b")): row for row in map(dict, cases.values("a", "b", *FIGURES))}
    touched = set(cases.exclude(version=0).values_list("a", "b"))
    listed = scan.pairs.values_list("pk", "a", "b", "flagged")
    wanted = [pk for pk, a, b, flagged in listed if flagged or (min(a, b), max(a, b)) in touched]
    pairs = list(scan.pairs.filter(pk__in=wanted).defer("evidence", "reasons", "top_terms", "file_evidence"))
    evidence.explain(scan, pairs)
    reported = {
        (min(p.a_id, p.b_id), max(p.a_id, p.b_id)): dict(
            zip(FIGURES, (p.flagged, p.score, p.top_share, p.group), strict=True)
        )
        for p in pairs
    }

    # Only the figures are written, so a decision made at this very moment is safe.
    changed = []
    for a, b in sorted(known.keys() | {sides for sides, figures in reported.items() if figures["flagged"]}):
        figures = reported.get((a, b)) or {"flagged": False, "score": 0, "share": 0, "group": None}
        if figures != known.get((a, b)):
            changed.append(Case(assignment_id=scan.assignment_id, a_id=a, b_id=b, **figures))
    Case.objects.bulk_create(
        changed, update_conflicts=True, update_fields=FIGURES, unique_fields=["assignment", "a", "b"]
    )
    cases.filter(flagged=False, version=0).delete()


@transaction.atomic
def move(old: Submission, new: Submission) -> bool:
    """Hand the cases of a submission over to the one that it is merged into.

    Their own case stays as it is if anybody has acted on it, and then this returns True.
    """
    is_kept = False
    for case in Case.objects.select_for_update().filter(Q(a=old) | Q(b=old)).order_by("pk"):
        other = case.b_id if case.a_id == old.pk else case.a_id
        if other == new.pk:
            if case.referred and not case.outcome:
                raise OpenReferral(
                    gettext("These two are referred as a pair. Withdraw the referral before merging them.")
                )
            is_kept = case.version > 0
            if is_kept:
                CaseEvent.objects.create(case=case, summary=Message("cases.merged"))
            else:
                case.delete()
            continue
        if len(heirs := list(new.students.all())) == 1:
            for student in old.students.all():
                records.replace_student(student, heirs[0], Case.objects.filter(pk=case.pk))
        case.a_id, case.b_id = sorted((new.pk, other))
        twins = Case.objects.select_for_update().filter(assignment=case.assignment_id, a=case.a_id, b=case.b_id)
        if twin := twins.first():
            _fold(case, into=twin)
        else:
            case.save(update_fields=["a", "b"])
    return is_kept


def _fold(case: Case, into: Case) -> None:
    """Make one case of two. Both histories are kept, and the more serious decision stands."""
    if case.version:
        graver = max(into, case, key=_gravity)
        ruling = {field: getattr(graver, field) for field in RULING}
        Case.objects.filter(pk=into.pk).update(version=F("version") + case.version + 1, **ruling)
        case.history.update(case=into)
        records.move(case, into)
        summary = Message(f"cases.merged_{graver.decision}")
        CaseEvent.objects.create(case=into, summary=summary)
    case.delete()


def _gravity(case: Case) -> tuple[int, int, bool]:
    """Among referrals, one that still awaits its outcome comes first."""
    return Decision.values.index(case.decision), [*Outcome.values, ""].index(case.outcome), case.version > 0


def open_referrals(submissions: QuerySet[Submission]) -> QuerySet[Case]:
    return Case.objects.awaiting_outcome().involving(submissions)
