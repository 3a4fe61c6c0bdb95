"""Finding checked submissions by a pasted text, and a report's pairs by a name or a term."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate

from django.db.models import Q, QuerySet

from plagcheck.matching.exact import find_phrase
from plagcheck.matching.rare_terms import RARE_SHARE
from plagcheck.matching.results import Span
from plagcheck.matching.terms import TermIndex
from plagcheck.reports.blanking import Blanker
from plagcheck.text.words import split_words
from webapp.accounts.models import User
from webapp.audit import log as audit
from webapp.courses.models import Assignment, Course, Document, Kind, Submission
from webapp.scans.models import Scan, ScanData

MOST_READ = 300  # of the texts that have all the query's terms, the closest so many are read for the phrase
TELLING_WORDS = 3  # the longest of a query, by which code is looked up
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


def assignments_of(scope: Assignment | Course) -> QuerySet[Assignment]:
    return scope.assignments.all() if isinstance(scope, Course) else Assignment.objects.filter(pk=scope.pk)


def usual_weighting(scope: Assignment | Course) -> str:
    return (scope if isinstance(scope, Assignment) else Assignment()).settings.weighting


def search(
    user: User,
    scope: Assignment | Course,
    query: str,
    weighting: str | None,
    most: int,
    blank: Callable[[str], str] = str,
) -> tuple[list[Found], int]:
    """The best few, and how many there are in all: first those that have the query word for word, then by cosine.

    Each assignment's words are weighted within its own class. What is blanked cannot be searched for, or a search for a
    name would say who has it.
    """
    audit.record(user, audit.Action.VIEW, scope, page="search")
    query = blank(query)
    weighting = weighting or usual_weighting(scope)
    indexes = _indexes(assignments_of(scope))
    cosines = {int(hit.document): hit.cosine for index in indexes.values() for hit in index.search(query, weighting)}

    def best(keys: Iterable[int], count: int) -> list[int]:
        return sorted(keys, key=lambda pk: (-cosines.get(pk, 0), pk))[:count]

    in_prose = (pk for index in indexes.values() for pk in _prose_having(index, query))
    candidates = [*best(in_prose, MOST_READ), *_code_having(indexes, query, MOST_READ)]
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


def pairs_matching(scan: Scan, query: str, names: dict[int, str], blank: Blanker) -> Q:
    """Selects the pairs that have this in a name or in a term that the list shows, or both use it as a rare term."""
    part = query.casefold()
    named = [pk for pk, name in names.items() if part in name.casefold()]
    stored = scan.pairs.exclude(share_of_a=None).values_list("pk", "top_terms")
    terms = ((pk, each["term"]) for pk, own in stored for each in own)
    showing = [pk for pk, term in terms if part in term.casefold() and part in blank.term(term).casefold()]
    # Most pairs store no terms, so the class's index has to say who uses it.
    users = _few_using(scan, query) if blank.term(query) == query else set()
    return Q(a__in=named) | Q(b__in=named) | Q(pk__in=showing) | Q(a__in=users, b__in=users)


def _few_using(scan: Scan, term: str) -> set[int]:
    """The submissions that use a word or a phrase, or none if too many do for it to be rare."""
    most = int(max(2, RARE_SHARE * (scan.compared_count + scan.source_count)))
    indexes = _indexes(Assignment.objects.filter(pk=scan.assignment_id))
    in_prose = {pk for index in indexes.values() for pk in _prose_having(index, term)}
    in_code = Submission.objects.filter(pk__in=_code_having(indexes, term, most + 1)).prefetch_related("documents")
    whole = re.compile(rf"(?<!\w){re.escape(term)}(?!\w)", re.IGNORECASE)
    users = in_prose | {each.pk for each in in_code if whole.search(each.text)} if len(in_code) <= most else in_prose
    return users if len(users) <= most else set()


def _indexes(assignments: QuerySet[Assignment]) -> dict[int, TermIndex]:
    stored = ScanData.objects.filter(scan__assignment__in=assignments, scan__is_current=True)
    return {pk: TermIndex.from_bytes(bytes(data)) for pk, data in stored.values_list("scan__assignment", "terms")}


def _prose_having(index: TermIndex, query: str) -> list[int]:
    """The submissions with all of the query's terms. Any may have a query of stop words, like "to be or not to be"."""
    is_known = index.spans(query, query) or (len(index.hashes) and split_words([query], index.language).stop.all())
    return list(map(int, index.having_all(query))) if is_known else []


def _code_having(assignments: Iterable[int], query: str, most: int) -> list[int]:
    """Code is in no index, so the database looks for submissions with the query's longest words in a file of it."""
    words = sorted(set(re.findall(r"[a-z0-9]{3,}", query.lower())), key=lambda word: (-len(word), word))
    work = Submission.objects.filter(assignment__in=list(assignments), kind=Kind.WORK, removed=False)
    files = Document.objects.filter(submission__in=work, included=True, table=None).exclude(sections=[])
    having = files.filter(*(Q(text__icontains=word) for word in words[:TELLING_WORDS]))
    return list(having.order_by().values_list("submission", flat=True).distinct()[:most]) if words else []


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
