"""Ranking checked submissions by cosine to a pasted text."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from django.db.models import QuerySet

from plagcheck.matching.results import Span
from plagcheck.matching.terms import TermIndex
from webapp.courses.models import Assignment, Submission
from webapp.scans.models import ScanData

SNIPPET = 320  # characters
LEAD_IN = 50
GAP = "\n.\n"  # between texts that are read together; no word can span it


@dataclass(frozen=True)
class Found:
    submission: Submission
    cosine: float
    spans: list[Span]  # the query's words in its text


def search(assignments: QuerySet[Assignment], query: str, weighting: str, most: int) -> tuple[list[Found], int]:
    """The best few, and how many share any term. Each assignment's words are weighted within its own class."""
    stored = ScanData.objects.filter(scan__assignment__in=assignments, scan__is_current=True)
    indexes = {pk: TermIndex.from_bytes(bytes(data)) for pk, data in stored.values_list("scan__assignment", "terms")}
    cosines = {int(hit.document): hit.cosine for index in indexes.values() for hit in index.search(query, weighting)}
    best = sorted(cosines, key=lambda pk: -cosines[pk])[:most]
    work = Submission.objects.work().filter(pk__in=best).select_related("assignment").prefetch_related("documents")
    found = []
    for assignment, index in indexes.items():
        if own := [submission for submission in work if submission.assignment_id == assignment]:
            spans = _spans(index, query, [submission.text for submission in own])
            found += [Found(each, cosines[each.pk], where) for each, where in zip(own, spans, strict=True)]
    return sorted(found, key=lambda hit: (-hit.cosine, hit.submission.pk)), len(cosines)


def _spans(index: TermIndex, query: str, texts: list[str]) -> list[list[Span]]:
    """Where the query's words stand in each text. In one pass, so that a long query is read only once."""
    starts = list(accumulate((len(text) + len(GAP) for text in texts), initial=0))
    spans: list[list[Span]] = [[] for _ in texts]
    for start, end in index.spans(query, GAP.join(texts)):
        text = bisect_right(starts, start) - 1
        spans[text].append((start - starts[text], end - starts[text]))
    return spans


def snippet(text: str, spans: list[Span]) -> Span:
    """The stretch of the text that has the most of the query's different words, cut between words."""
    best, most, last = 0, 0, 0
    for first, (start, _) in enumerate(spans):
        while last < len(spans) and spans[last][1] <= start + SNIPPET - LEAD_IN:
            last += 1
        count = len({text[s:e].casefold() for s, e in spans[first:last]}) if last - first > most else 0
        if count > most:
            best, most = start, count
    start = 0 if best <= LEAD_IN else text.find(" ", best - LEAD_IN, best) + 1 or best
    end = start + SNIPPET
    space = text.rfind(" ", end - LEAD_IN, end)
    return start, len(text) if end >= len(text) else space if space > 0 else end
