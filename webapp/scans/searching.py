"""Ranking checked submissions by cosine to a pasted text."""

from dataclasses import dataclass

from django.db.models import QuerySet

from plagcheck.matching.results import Span
from plagcheck.matching.terms import TermIndex
from webapp.courses.models import Assignment, Submission
from webapp.scans.models import ScanData

SNIPPET = 320  # characters
LEAD_IN = 50


@dataclass(frozen=True)
class Found:
    submission: Submission
    cosine: float
    spans: list[Span]  # the query's words in its text


def search(assignments: QuerySet[Assignment], query: str, weighting: str, most: int) -> tuple[list[Found], int]:
    """The best few, and how many share any term. Each assignment's words are weighted within its own class."""
    stored = ScanData.objects.filter(scan__assignment__in=assignments, scan__is_current=True)
    hits = []
    for data in stored.values_list("terms", flat=True):
        index = TermIndex.from_bytes(bytes(data))
        hits += [(hit.cosine, int(hit.document), index) for hit in index.search(query, weighting)]
    best = sorted(hits, key=lambda hit: (-hit[0], hit[1]))[:most]
    work = Submission.objects.work().select_related("assignment").prefetch_related("documents")
    kept = work.in_bulk([pk for _, pk, _ in best])
    found = [Found(kept[pk], cosine, index.spans(query, kept[pk].text)) for cosine, pk, index in best if pk in kept]
    return found, len(hits)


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
