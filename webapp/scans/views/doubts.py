"""The report's questions about pairs that may be one student's."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest

from plagcheck.checks.doubts import POSSIBLY_ONE
from plagcheck.messages import percent
from webapp.courses.hiding import shown_file_name
from webapp.courses.models import Document, Submission
from webapp.courses.roster import whos_of
from webapp.scans.models import Pair, Scan

MOST_QUESTIONS = 10
MOST_FILES = 3


def questions(request: HttpRequest, scan: Scan, names: dict[int, str]) -> dict[str, Any]:
    doubtful = scan.pairs.filter(apart=POSSIBLY_ONE, a__removed=False, b__removed=False).order_by("rank")
    pairs = list(doubtful.defer("evidence"))
    sides = [side for pair in pairs[:MOST_QUESTIONS] for side in (pair.a_id, pair.b_id)]
    if not sides:
        return {}
    whos = whos_of(Submission.objects.filter(pk__in=sides))
    documents = Document.objects.filter(submission__in=sides, included=True).only("name", "submission")
    files = defaultdict(list)
    for document in documents:
        files[document.submission_id].append(shown_file_name(request, document))

    def question(pair: Pair) -> dict[str, Any]:
        known, new = pair.a_id, pair.b_id
        if not pair.b_is_source:
            known, new = sorted((known, new), key=lambda pk: (not whos[pk].is_named, pk))
        return {
            "known": known,
            "new": new,
            "whose": names[known],
            "this": ", ".join(files[new][:MOST_FILES]),
            "that": ", ".join(files[known][:MOST_FILES]),
            "share": percent((pair.share_of_a if new == pair.a_id else pair.share_of_b) or 0),
            "in_class": not pair.b_is_source,
        }

    waiting = [pair for pair in pairs[:MOST_QUESTIONS] if str(pair.b_id) not in whos[pair.a_id].not_with]
    return {"doubts": list(map(question, waiting)), "more_doubts": len(pairs[MOST_QUESTIONS:])}
