"""Submissions as the engine's works, each under its id."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from django.db.models import Q, QuerySet
from django.utils import timezone

from plagcheck.checks.identity import author_keys
from plagcheck.checks.joining import ReadFile, join
from plagcheck.checks.results import Work
from plagcheck.checks.versions import ATTEMPT, CURRENT, Version, filed_under, version_of
from plagcheck.matching.kinds import shown_length
from plagcheck.messages import code_of
from plagcheck.reading import Limits
from webapp.courses.models import Assignment, Document, Kind, Loan, Submission
from webapp.scans.models import Scan

CHANGED = "changed"  # the status of a work that is new, or has changed, since the check


def submissions_for(assignment: Assignment) -> QuerySet[Submission]:
    """All that plays a part in its check: the class, templates, sources, and earlier work, chosen or lent."""
    earlier = Q(assignment__in=list(assignment.earlier.values_list("pk", flat=True)), kind=Kind.WORK)
    lent = Q(pk__in=list(assignment.loans.values_list("submission", flat=True)))
    return Submission.objects.filter(Q(assignment=assignment) | earlier | lent, removed=False)


def load_works(assignment_id: int, submissions: QuerySet[Submission]) -> dict[str, Work]:
    """As they now stand, in order of name, and in a fixed number of queries."""
    in_order = sorted(submissions.prefetch_related("students"), key=lambda each: (each.name.casefold(), each.pk))
    if not in_order:
        return {}
    documents = Document.objects.filter(submission__in=submissions)
    files, current = defaultdict(list), defaultdict(list)
    for document in documents.filter(included=True).exclude(state=Document.State.WAITING):
        if code_of(document.reason) != "intake.nothing_handed_in":  # which is no file, but keeps a student's place
            files[document.submission_id].append(ReadFile(document.name, document.sha256, document.outcome))
            current[document.submission_id].append(document)
    attempts: dict[int, dict[tuple[str, str], bool]] = defaultdict(dict)  # whether each earlier one is included
    superseded = documents.filter(superseded=True).order_by("included")
    for pk, owner, attempt, included in superseded.values_list("submission", "owner_key", "attempt", "included"):
        attempts[pk][owner, attempt] = included

    limits = Limits.from_env()
    earlier = _earlier_attempts(superseded.filter(included=False), limits)
    others = Assignment.objects.filter(submissions__in=submissions).exclude(pk=assignment_id)
    elsewhere = dict(others.values_list("pk", "name").distinct())
    lent = dict(Loan.objects.filter(assignment=assignment_id).values_list("submission", "found_among"))
    return {
        str(each.pk): replace(
            work := join(each.name, files[each.pk], limits),
            history=[*earlier[each.pk], _version(CURRENT, work, current[each.pk])],
            filed_under=elsewhere.get(each.assignment_id) or next((filed_under(d.path) for d in current[each.pk]), ""),
            is_source=each.kind != Kind.WORK or each.assignment_id != assignment_id,
            is_reference=each.kind == Kind.REFERENCE,
            found_among=lent.get(each.pk, 0),
            people=[known_as for s in each.students.all() for known_as in (s.name, *s.as_found.ids)],
            authors={key for s in each.students.all() for key in author_keys(s.person_id, s.as_found.ids)},
            section=each.section,
            team=each.team if each.assignment_id == assignment_id else 0,
            team_shares_all=each.team_shares_all,
            late=each.late,
            earlier_attempts=len(attempts[each.pk]),
            attempts_included=any(attempts[each.pk].values()),
        )
        for each in in_order
    }


def _earlier_attempts(replaced: QuerySet[Document], limits: Limits) -> dict[int, list[Version]]:
    """By submission, the oldest first. A corrected file has no attempt of its own, so its upload tells it apart."""
    attempts = defaultdict(list)
    for document in replaced.filter(state=Document.State.READ).order_by("attempt", "pk"):
        when = document.attempt or document.created_at.replace(microsecond=0)
        attempts[document.submission_id, when].append(document)
    versions = defaultdict(list)
    for (submission, _), own in attempts.items():
        work = join("", (ReadFile(each.name, each.sha256, each.outcome) for each in own), limits)
        versions[submission].append(_version(ATTEMPT, work, own))
    return versions


def _version(kind: str, work: Work, documents: list[Document]) -> Version:
    attempt = max((each.attempt for each in documents), default="")
    uploaded = max((timezone.localtime(each.created_at) for each in documents), default=None)
    return version_of(kind, work, attempt, (each.dated for each in documents), uploaded)


def as_checked(scan: Scan, ids: Collection[int]) -> dict[str, Work]:
    """With what the check found of each. That is tied to offsets, so it says nothing of a text that has changed."""
    works = load_works(scan.assignment_id, Submission.objects.filter(pk__in=ids))
    results = {result.submission_id: result for result in scan.results.filter(submission__in=ids)}
    return {
        key: result.applied_to(work)
        if (result := results.get(int(key))) and result.fits(work.text)
        else replace(work, status=CHANGED, reason="", notices=(), words=shown_length(work))
        for key, work in works.items()
    }
