"""The report: what was compared, what was not, and which pairs and groups are worth a look."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from plagcheck.messages import code_of
from plagcheck.reports.blanking import Blanker
from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.hiding import blanker, names_hidden
from webapp.courses.left_out import left_out
from webapp.courses.models import Document
from webapp.scans import hooks
from webapp.scans.forms import PairFilters
from webapp.scans.models import Pair, Result, Scan
from webapp.scans.names import shown_names
from webapp.scans.progress import checks_of
from webapp.scans.rulings import Decision
from webapp.scans.sections import filter_by_section, shown_sections
from webapp.scans.sharing import group_texts
from webapp.scans.views import apart, doubts, entries, origins, pictures
from webapp.scans.views.entries import Entry, Link

ENTRIES_A_PAGE = 20
# What the report shows before it points to a page that has the rest.
MOST_GROUP_PAIRS = 15
MOST_NAMES = 6
MOST_CLUSTERS = 12
MOST_NOT_COMPARED = 30
MOST_COMMON = 10


def report(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    checks = checks_of(assignment)
    context: dict[str, Any] = {"assignment": assignment, "checks": checks}
    if scan := checks.current:
        audit.record_visit(signed_in(request), assignment, "report")
        blank = blanker(request, assignment.pk)
        context |= {"scan": scan} | _pairs(request, scan, blank) | _left_out(request, scan, blank)
    return render(request, "scans/report.html", context)


def _pairs(request: HttpRequest, scan: Scan, blank: Blanker) -> dict[str, Any]:
    filters = PairFilters(request.GET)
    chosen = filters.chosen
    kept = scan.settings.score_threshold, scan.settings.cosine_threshold
    score, cosine = chosen["score"] or kept[0], chosen["cosine"] or kept[1]
    previewing = (score, cosine) != kept
    is_flagged = entries.reaching(score, cosine) if previewing else Q(flagged=True)

    pairs = entries.load(scan, is_flagged)
    aligned = entries.regroup(scan, pairs) if previewing else {}
    listed = flagged = entries.grouped(pairs)
    names = shown_names(request, scan)
    if chosen["show"] == "near":
        listed = entries.single(entries.load(scan, ~is_flagged))
    elif chosen["group"]:
        own = [entry for entry in flagged if entry.best.group and chosen["group"] in entry.members]
        listed = entries.single(pair for entry in own for pair in entry.pairs)
    sections = shown_sections(scan, blank)
    if (members := filter_by_section(filters, sections)) is not None:
        listed = [entry for entry in listed if members.intersection(entry.members)]
    listed = entries.narrowed(listed, chosen, names, scan, blank)
    by_share = [link for entry in listed for link in entry.pairs] if chosen["sort"] == "share" else []
    sortable, unsorted = entries.to_align(scan, by_share)
    aligned |= entries.align(scan, sortable)
    page = Paginator(entries.in_order(listed, chosen["sort"], names), ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    aligned |= entries.align(scan, (link for entry in page for link in entry.pairs))

    groups = sum(len(entry.pairs) > 1 for entry in flagged)
    hidden = names_hidden(request)
    return {
        "filters": filters,
        "filtered": members is not None or any(chosen[name] for name in ("q", "show", "decision", "group")),
        "page": page,
        "partly_sorted": bool(unsorted),
        "apart": apart.explained(scan, names),
        **doubts.questions(request, scan, names),
        "alike": origins.alike_cards(scan, names, blank),
        "cards": [
            card | {"sections": sorted({sections.get(member, "") for member in card["entry"].members} - {""})}
            for card in _cards(blank, scan, list(page), aligned, names, previewing)
        ],
        "score": score,
        "cosine": cosine,
        "cosine_counts": scan.pairs.filter(cosine_counts=True).exists(),  # not for code or a test
        "previewing": previewing,
        "elsewhere": any(code_of(notice) == hooks.ELSEWHERE for notice in scan.notices),
        "flagged_count": len(pairs),
        "entry_count": len(flagged),
        "group_count": groups,
        "lone_count": len(flagged) - groups,
        "decided_count": sum(not entry.open_count for entry in flagged),
        "first_open": next((pair for pair in pairs if pair.flagged and pair.decision == Decision.OPEN), None),
        "bins": pictures.histogram(scan.histogram, score),
        "line": round(100 * score, 1),
        "beyond": round(100 - 100 * score, 1),
        "clusters": [
            {"entry": entry, "names": [names[member] for member in entry.members[:MOST_NAMES]]}
            | pictures.cluster(entry, names, hidden=hidden)
            for entry in sorted(flagged, key=lambda entry: -len(entry.members))[:MOST_CLUSTERS]
        ],
    }


def _cards(
    blank: Blanker, scan: Scan, shown: list[Entry], aligned: dict[int, Pair], names: dict[int, str], previewing: bool
) -> list[dict[str, Any]]:
    """Only the entries on this page need their reasons and terms."""
    stored = [entry.best.pk for entry in shown]
    details = scan.pairs.exclude(share_of_a=None).only("reasons", "top_terms", "file_evidence", "scan").in_bulk(stored)
    details |= aligned
    outcomes = hooks.outcomes(scan.assignment_id)
    groups = {entry.best.group for entry in shown if entry.pairs[1:] and entry.best.group and not previewing}
    shared = {number: origins.shared_card(text, names, blank) for number, text in group_texts(scan, groups).items()}

    def outcome(*pairs: Link) -> str:
        found = {outcomes.get(frozenset((pair.a_id, pair.b_id)), "") for pair in pairs}
        return found.pop() if len(found) == 1 else ""

    def named(pair: Link) -> dict[str, Any]:
        return vars(pair) | {"name_a": names[pair.a_id], "name_b": names[pair.b_id], "outcome": outcome(pair)}

    def card(entry: Entry) -> dict[str, Any]:
        detail = details.get(entry.best.pk) or Pair()  # a newer check may have removed the row by now
        return {
            "entry": entry,
            "pair": named(entry.best),
            "outcome": outcome(*entry.pairs),
            "detail": detail,
            "shared": shared.get(entry.best.group or 0),
            "terms": blank.within(detail.top_terms),
            "names": [names[member] for member in entry.members[:MOST_NAMES]],
            "unnamed": max(0, len(entry.members) - MOST_NAMES),
            "pairs": [named(pair) for pair in entry.pairs[:MOST_GROUP_PAIRS]],
        }

    return list(map(card, shown))


def _left_out(request: HttpRequest, scan: Scan, blank: Blanker) -> dict[str, Any]:
    """Submissions that were not compared, files that were not read, and text that was set aside."""
    skipped = scan.results.exclude(status=Result.Status.COMPARED)
    files = Document.objects.filter(submission__assignment=scan.assignment_id, submission__removed=False)
    unread = files.filter(state=Document.State.UNREAD, included=True)
    # An unread submission is explained by its files; one with no file at all has only its own reason.
    others = skipped.exclude(status=Result.Status.UNREAD, submission__in=unread.values("submission"))
    common = Scan.objects.filter(pk=scan.pk).values_list("data__common_text", flat=True).first() or []
    return {
        "unread": list(unread.select_related("submission").defer("text", "facts")[:MOST_NOT_COMPARED]),
        "skipped": list(others.select_related("submission").order_by("submission")[:MOST_NOT_COMPARED]),
        "left_out": [
            {"count": len(paths), "paths": [] if names_hidden(request) else paths[:MOST_NAMES], "reason": blank(reason)}
            for reason, paths in left_out(scan.assignment).items()
        ][:MOST_NOT_COMPARED],
        "most_listed": MOST_NOT_COMPARED,
        "noticed": set(scan.results.filter(is_source=False).exclude(notices=[]).values_list("submission", flat=True)),
        "common_text": [origins.offer(found, blank) for found in common[:MOST_COMMON]],
        "task": (task := scan.restated_task()) and origins.offer(vars(task), blank),
        "more_common": max(0, len(common) - MOST_COMMON),
    }
