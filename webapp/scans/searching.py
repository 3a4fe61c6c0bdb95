"""Ranking checked submissions: those that have a pasted text word for word, and then by their cosine to it."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate

from django.db.models import QuerySet

from plagcheck.matching.exact import find_phrase
from plagcheck.matching.results import Span
from plagcheck.matching.terms import TermIndex
from webapp.courses.models import Assignment, Submission
from webapp.scans.models import ScanData

MOST_READ = 300  # of the texts that have all the query's terms, the closest so many are read for the phrase
SNIPPET = 320  # characters
LEAD_IN = 50
GAP = "\n.\n"  # between texts that are read together; no word can span it


@dataclass(frozen=True)
class Found:
    submission: Submission
    cosine: float
    text: str  # as it may be shown
    spans: list[Span]  # the query's words in its text
    exact: Span | None  # where it has the whole query, word for word


def search(
    assignments: QuerySet[Assignment], query: str, weighting: str, most: int, blank: Callable[[str], str] = str
) -> tuple[list[Found], int]:
    """The best few, and how many there are in all. Each assignment's words are weighted within its own class.

    What is blanked cannot be searched for, or a search for a name would say who has it.
    """
    query = blank(query)
    stored = ScanData.objects.filter(scan__assignment__in=assignments, scan__is_current=True)
    indexes = {pk: TermIndex.from_bytes(bytes(data)) for pk, data in stored.values_list("scan__assignment", "terms")}
    cosines = {int(hit.document): hit.cosine for index in indexes.values() for hit in index.search(query, weighting)}

    def best(keys: Iterable[int], count: int) -> list[int]:
        return sorted(keys, key=lambda pk: (-cosines.get(pk, 0), pk))[:count]

    candidates = best((int(name) for index in indexes.values() for name in index.having_all(query)), MOST_READ)
    work = Submission.objects.work().filter(pk__in=[*candidates, *best(cosines, most)])
    read = work.select_related("assignment").prefetch_related("documents").in_bulk()
    texts = {pk: blank(submission.text) for pk, submission in read.items()}
    keys = list(texts)
    exact = {keys[number]: span for number, span in find_phrase(query, list(texts.values())).items()}
    shown = [*best(exact, most), *best(cosines.keys() & texts.keys() - exact.keys(), most)][:most]
    spans = {pk: [span] for pk, span in exact.items()}
    for assignment, index in indexes.items():
        if own := [pk for pk in shown if read[pk].assignment_id == assignment and pk not in exact]:
            spans.update(zip(own, _spans(index, query, [texts[pk] for pk in own]), strict=True))
    found = [Found(read[pk], cosines.get(pk, 0), texts[pk], spans[pk], exact.get(pk)) for pk in shown]
    return found, len(cosines.keys() | exact.keys())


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
    best, most, last = spans[0][0] if spans else 0, 0, 0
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
