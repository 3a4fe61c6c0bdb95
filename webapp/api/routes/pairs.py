from collections import defaultdict
from typing import Any, Literal

from django.conf import settings
from django.http import HttpRequest
from ninja import Query, Router, Schema
from pydantic import Field

from plagcheck.matching.results import Passage, RareTerm, Renaming, SetAside
from plagcheck.reports.blanking import Blanker
from webapp.accounts.roles import signed_in
from webapp.api.errors import REFUSED
from webapp.api.rulings import Ruling, RulingWithHistory
from webapp.api.shapes import Id, Named, Page, Paging, PathId, Text
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.models import Assignment, Submission
from webapp.review import cases, records
from webapp.review.models import Case
from webapp.scans import evidence, models, searching
from webapp.scans.exports import current_report, stored
from webapp.scans.rulings import Decision
from webapp.scans.sharing import group_texts

router = Router(tags=["Pairs and groups"])


class Side(Named):
    is_source: bool


class SideWithText(Side):
    text: str
    set_aside: list[SetAside] = Field(description="Stretches that do not count, such as quotations.")


class Evidence(Schema):
    assignment_id: int
    flagged: bool = Field(description="Worth a look. It is no finding of misconduct.")
    apart: str = Field(description="What explains the likeness, so that it is not flagged. Empty for most pairs.")
    score: float
    cosine: float
    share_of_a: float
    share_of_b: float
    reasons: list[str]
    file_evidence: list[str]
    rare_terms: list[RareTerm]
    renamings: list[Renaming] = Field(description="In matched code, the names that stand for each other.")
    passages: list[Passage] = Field(description="Offsets count Unicode code points, and ends are exclusive.")
    answers: list[dict[str, Any]] = Field(description="Of a test: each question, as in the JSON export.")
    pictures: list[dict[str, int]] = Field(description="Those that both have, as in the JSON export.")
    url: str = Field(description="The pair's page.")


class Pair(Evidence):
    a: Side
    b: Side
    group: int | None
    review: Ruling


class PairWithTexts(Evidence):
    a: SideWithText
    b: SideWithText
    review: RulingWithHistory
    notices: list[str]


class Group(Schema):
    number: int = Field(description="From 1, best first. Each check numbers them anew.")
    top_score: float
    members: list[Named]
    shared_text: str = Field(description="The wording that they share, if any. Add it to `/texts` as a source.")


class PairFilters(Paging):
    show: Literal["flagged", "near", "all"] = Field("flagged", description="`near`: close, but not flagged.")
    decision: Decision | None = None
    group: Id | None = None
    submission: Id | None = None
    q: Text = Field("", max_length=200, description="Part of a name, or a rare term that both use.")


@router.get("/assignments/{id}/pairs", response={200: Page[Pair], **REFUSED})
def list_pairs(request: HttpRequest, id: PathId, filters: Query[PairFilters]) -> dict[str, Any]:
    """Best first, with their evidence. An unflagged pair is left out while a change to its text awaits a check."""
    assignment = access.get_assignment(request.user, id)
    scan = _viewed_report(request, assignment)
    pairs = scan.pairs.select_related("a", "b").order_by("rank")
    if filters.show != "all":
        pairs = pairs.filter(flagged=filters.show == "flagged")
    if filters.group:
        pairs = pairs.filter(group=filters.group)
    if filters.submission:
        pairs = pairs.of(filters.submission)
    if filters.q:
        names = dict(scan.results.values_list("submission", "submission__name"))
        pairs = pairs.filter(searching.pairs_matching(scan, filters.q, names, Blanker()))
    page = filters.page(cases.with_decision(pairs).filter(decision=filters.decision) if filters.decision else pairs)
    evidence.explain(scan, page["items"])
    sides = {side for pair in page["items"] for side in (pair.a_id, pair.b_id)}
    known = assignment.cases.filter(a__in=sides, b__in=sides).select_related("assignee")
    records.prefetch([case for case in known if case.version])
    rulings = {frozenset((case.a_id, case.b_id)): case for case in known}
    return page | {"items": [_listed(assignment, pair, rulings) for pair in page["items"] if pair.has_evidence]}


@router.get("/assignments/{id}/groups", response={200: Page[Group], **REFUSED})
def list_groups(request: HttpRequest, id: PathId, paging: Query[Paging]) -> dict[str, Any]:
    """Three or more submissions whose flagged pairs are about one text. List the pairs with `group` to see those."""
    scan = _viewed_report(request, access.get_assignment(request.user, id))
    grouped = scan.pairs.exclude(group=None)
    page = paging.page(grouped.order_by("group").values_list("group", flat=True).distinct())
    members: dict[int | None, set[int]] = defaultdict(set)
    scores: dict[int | None, float] = defaultdict(float)
    for number, a, b, score in grouped.filter(group__in=page["items"]).values_list("group", "a", "b", "score"):
        members[number].update((a, b))
        scores[number] = max(scores[number], score)
    submissions = Submission.objects.in_bulk(set().union(*members.values()))
    shared = group_texts(scan, page["items"])
    groups = [
        {
            "number": number,
            "top_score": scores[number],
            "members": [submissions[pk] for pk in sorted(members[number]) if pk in submissions],
            "shared_text": shared[number].text if number in shared else "",
        }
        for number in page["items"]
        if members[number]
    ]
    return page | {"items": groups}


@router.get("/pairs/{a}/{b}", response={200: PairWithTexts, **REFUSED})
def get_pair(request: HttpRequest, a: PathId, b: PathId) -> dict[str, Any]:
    """Any two submissions of a check, flagged or not, with both texts. The answer may have them the other way round."""
    assignment, first, second = access.get_pair(request.user, a, b)
    check = stored.one_pair(current_report(assignment), first, second)
    audit.record(signed_in(request), audit.Action.VIEW, first, second, page="pair")
    finding = check.findings[0]
    keys = {"a": finding.pair.a, "b": finding.pair.b}
    page = models.Pair(a_id=a, b_id=b).get_absolute_url()
    return finding.pair.as_dict() | {
        **{side: vars(check.works[key]) | {"id": int(key)} for side, key in keys.items()},
        "assignment_id": assignment.pk,
        "file_evidence": finding.clues(),
        "url": settings.SITE_URL + page,
        "review": cases.find_or_blank(assignment, first, second),
        "notices": check.notices,
    }


def _viewed_report(request: HttpRequest, assignment: Assignment) -> models.Scan:
    """Raises when there is none, because an empty list would read as "nobody copied"."""
    scan = current_report(assignment)
    audit.record(signed_in(request), audit.Action.VIEW, assignment, page="report")
    return scan


def _listed(assignment: Assignment, pair: models.Pair, rulings: dict[frozenset[int], Case]) -> dict[str, Any]:
    return pair.as_match().as_dict() | {
        "a": {"id": pair.a_id, "name": pair.a.name, "is_source": False},
        "b": {"id": pair.b_id, "name": pair.b.name, "is_source": pair.b_is_source},
        "assignment_id": assignment.pk,
        "group": pair.group,
        "file_evidence": [clue.describe() for clue in pair.file_clues],
        "url": settings.SITE_URL + pair.get_absolute_url(),
        "review": rulings.get(frozenset((pair.a_id, pair.b_id))) or Case(),
    }
