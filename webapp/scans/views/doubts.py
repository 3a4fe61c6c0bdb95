"""The report's questions about pairs that may be one student's."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest

from plagcheck.messages import percent
from webapp.courses.hiding import shown_file_name
from webapp.courses.models import Document
from webapp.scans.doubts import Doubt, open_doubts
from webapp.scans.models import Scan

MOST_QUESTIONS = 10
MOST_FILES = 3


def questions(request: HttpRequest, scan: Scan, names: dict[int, str]) -> dict[str, Any]:
    if not (doubts := open_doubts(scan)):
        return {}
    sides = [side for doubt in doubts[:MOST_QUESTIONS] for side in (doubt.known, doubt.new)]
    files = defaultdict(list)
    for document in Document.objects.filter(submission__in=sides, included=True).only("name", "submission"):
        files[document.submission_id].append(shown_file_name(request, document))

    def question(doubt: Doubt) -> dict[str, Any]:
        known, new = doubt.known.pk, doubt.new.pk
        return {
            "known": known,
            "new": new,
            "whose": names[known],
            "this": ", ".join(files[new][:MOST_FILES]),
            "that": ", ".join(files[known][:MOST_FILES]),
            "share": percent(doubt.share),
            "in_class": doubt.in_class,
        }

    return {"doubts": list(map(question, doubts[:MOST_QUESTIONS])), "more_doubts": len(doubts[MOST_QUESTIONS:])}
