"""One submission: its text with all its matches, and its most distinctive terms."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from django.db.models import Q, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext

from plagcheck.arrays import Array, stretches
from plagcheck.matching.passages import differences
from plagcheck.matching.results import Span
from plagcheck.matching.terms import TermIndex
from plagcheck.reports.blanking import Blanker
from plagcheck.reports.segments import Highlight, Segment, highlights, matching_parts, segments
from plagcheck.sections import CODE, Content
from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.hiding import blanker, shown_name
from webapp.courses.models import Submission
from webapp.scans.forms import TermFilters
from webapp.scans.highlight import colour, number_link
from webapp.scans.listing import Shown
from webapp.scans.models import Result, Scan, ScanData
from webapp.scans.names import name_options, shown_names
from webapp.scans.progress import checks_of
from webapp.scans.views import entries

MOST_MATCHES = 30  # a leaked answer may match a whole class
MOST_COMPARED = 6  # word by word. A further match of the same stretch is taken to have the words that these have
MOST_NEAR = 3
TERMS = 15


def submission(request: HttpRequest, pk: int) -> HttpResponse:
    submission = access.get_submission(request.user, pk)
    prefetch_related_objects([submission], "documents")
    checks = checks_of(submission.assignment)
    scan, content = checks.current, submission.content
    text = content.text
    result = scan.results.select_related("submission").filter(submission=submission).first() if scan else None
    links = entries.load(scan, Q(a=submission) | Q(b=submission)) if scan else []
    blank = blanker(request, submission.assignment_id)
    audit.record_visit(signed_in(request), submission, "submission")
    context: dict[str, Any] = {
        "assignment": submission.assignment,
        "submission": submission,
        "name": shown_name(request, submission),
        "checks": checks,
        "scan": scan,
        "has_text": bool(text),
    }
    if scan and result and result.fits(text):
        context |= {"result": result, "notices": [blank(notice) for notice in result.notices]}
        context |= _matches(request, scan, result, links, content, blank)
        is_code = bool(content.sections) and all(section.kind == CODE for section in content.sections)
        if result.status == Result.Status.COMPARED and not result.is_source and not is_code:  # code has no terms
            context |= _terms(request, scan, submission, text, blank)
    else:
        context["html"] = Shown.of(request, submission, content).html(
            segments(blank(text), terms=_found(request), sections=blank.within(content.sections)), found=True
        )
    return render(request, "scans/submission.html", context)


def _matches(
    request: HttpRequest, scan: Scan, result: Result, links: list[entries.Link], content: Content, blank: Blanker
) -> dict[str, Any]:
    """Here a number and its colour stand for the other text, however many passages the two share."""
    own = result.submission_id
    names = shown_names(request, scan)
    flagged = [link for link in links if link.flagged][:MOST_MATCHES]
    near = [link for link in links if not link.flagged][:MOST_NEAR]
    rows = []
    for number, link in enumerate(flagged + near, 1):
        other, share = (link.b_id, link.share_of_a) if link.a_id == own else (link.a_id, link.share_of_b)
        href = reverse("scans:pair", args=[link.a_id, link.b_id])
        rows.append(
            {"number": number, "colour": colour(number), "name": names[other], "share": share, "href": href}
            | {"link": link}
        )

    passages, differing = _marked(scan, own, content, flagged)
    parts = segments(
        blank(content.text), passages, _found(request), differing, result.asides, blank.within(content.sections)
    )

    def label(highlight: Highlight) -> str:
        row = rows[highlight.number - 1]
        return number_link(
            highlight,
            str(row["href"]),
            gettext("Match %(number)d: open beside %(name)s") % {"number": highlight.number, "name": row["name"]},
        )

    return {
        "name": names[own],
        "html": Shown.of(request, result.submission, content).html(list(_renumbered(parts)), label=label, found=True),
        "any_differing": bool(differing),
        "matches": rows[: len(flagged)],
        "near": rows[len(flagged) :],
        "kinds": {highlight.kind for highlight in passages},
        "any_aside": bool(result.set_aside),
        "choices": name_options({pk: name for pk, name in names.items() if pk != own}),
    }


def _marked(scan: Scan, own: int, content: Content, links: list[entries.Link]) -> tuple[list[Highlight], list[Span]]:
    """What matches each of the other texts, and the words within that which none of them has."""
    text = content.text
    pairs = scan.pairs.filter(pk__in=[link.pk for link in links]).outlines()
    sides = {side for link in links for side in (link.a_id, link.b_id)}
    others = Submission.objects.prefetch_related("documents").in_bulk(sides - {own})
    passages: list[Highlight] = []
    seen, matched, changed = np.zeros((3, len(text)), bool)  # for each character
    for number, link in enumerate(links, 1):
        if link.pk in pairs and (other := others.get(link.b_id if link.a_id == own else link.a_id)):
            match = pairs[link.pk] if link.a_id == own else pairs[link.pk].flipped()
            whole = highlights(match.passages, "a")
            copied = _covered(len(text), [(each.start, each.end) for each in whole if each.kind != "paraphrase"])
            if number <= MOST_COMPARED or (copied & ~seen).any():
                words = differences(content, other.content, match.passages, scan.language)[0]
            else:
                words = _spans(copied & ~matched)
            parts, differing = matching_parts(text, whole, words)
            passages += (replace(highlight, number=number) for highlight in parts)
            differs = _covered(len(text), differing)
            matched |= _covered(len(text), [(m.start, m.end) for m in parts if m.kind != "paraphrase"]) & ~differs
            changed |= differs
            seen |= copied
    return passages, _spans(changed & ~matched)


def _spans(covered: Array) -> list[Span]:
    starts, ends = stretches(covered)
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def _covered(length: int, spans: list[Span]) -> Array:
    covered = np.zeros(length, bool)
    for start, end in spans:
        covered[start:end] = True
    return covered


def _found(request: HttpRequest) -> list[Span]:
    """Where a search found its sentence. The address has only offsets, so the words stay out of logs."""
    found = re.fullmatch("([0-9]{1,9})-([0-9]{1,9})", request.GET.get("found", ""))
    return [(int(found[1]), int(found[2]))] if found else []


def _renumbered(parts: list[Segment]) -> Iterator[Segment]:
    """Repeats a match's number where it comes out from under another, so that colour is never the only cue."""
    before = None
    for part in parts:
        resumes = part.passage not in (None, before, *part.opens)
        yield replace(part, opens=(*part.opens, part.passage)) if resumes and part.passage else part
        before = part.passage


def _terms(request: HttpRequest, scan: Scan, submission: Submission, text: str, blank: Blanker) -> dict[str, Any]:
    weighting = TermFilters(request.GET).chosen["weighting"] or scan.settings.weighting
    stored = ScanData.objects.values_list("terms", flat=True).get(scan__assignment=scan.assignment_id)
    index = TermIndex.from_bytes(bytes(stored))
    terms = blank.within(index.terms({str(submission.pk): text}, weighting, TERMS))
    return {
        "terms": terms,
        "term_filters": TermFilters({"weighting": weighting}),
    }
