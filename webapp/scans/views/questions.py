"""A test by question: the answers that several students share."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from plagcheck.matching.context import Context
from plagcheck.matching.exercises.questions import shared_answers
from plagcheck.matching.exercises.survey import EXERCISES, Survey
from plagcheck.reports.exercises import LONGEST_ANSWER
from plagcheck.sections import Content
from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.hiding import blanker
from webapp.scans import evidence
from webapp.scans.models import Scan
from webapp.scans.names import shown_names
from webapp.scans.progress import checks_of
from webapp.scans.works import CHANGED, as_checked

QUESTIONS_A_PAGE = 15
MOST_ANSWERS = 20  # of one question
MOST_NAMES = 8  # an answer that more gave points at nobody


def questions(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    checks = checks_of(assignment)
    context: dict[str, Any] = {"assignment": assignment, "checks": checks}
    if scan := checks.current:
        audit.record_visit(signed_in(request), assignment, "questions")
        context["scan"] = scan
        stored = evidence.stored_context(scan)
        if stored and EXERCISES in (saved := Context.from_bytes(stored)).kinds:
            context |= _page(request, scan, saved.names, Survey.restore(saved.kinds[EXERCISES]))
    return render(request, "scans/questions.html", context)


def _page(request: HttpRequest, scan: Scan, keys: list[str], survey: Survey) -> dict[str, Any]:
    page = Paginator(range(len(survey.sheets.sorts)), QUESTIONS_A_PAGE).get_page(request.GET.get("page"))
    shared = {question: shared_answers(survey, question) for question in page}
    takers = {question: survey.takers(question) for question in page}
    read = {answer.texts[0] for answers in shared.values() for answer in answers[:MOST_ANSWERS]}
    read.update(text for texts in takers.values() for text in texts[:MOST_NAMES])
    works = {
        key: work
        for key, work in as_checked(scan, [int(keys[text]) for text in read]).items()
        if work.status != CHANGED
    }
    names, blank = shown_names(request, scan), blanker(request, scan.assignment_id)
    texts = {key: blank(work.text) for key, work in works.items()}

    def wording(question: int) -> list[str]:
        text = next((text for text in takers[question] if keys[text] in works), None)
        return (
            ["", ""]
            if text is None
            else list(map(blank, survey.wordings(text, Content.of(works[keys[text]]))[question]))
        )

    return {
        "page": page,
        "questions": [
            {
                "wording": wording(question),
                "answered": len(takers[question]),
                "more": max(0, len(answers) - MOST_ANSWERS),
                "answers": [
                    {
                        "text": texts[key][answer.start : answer.end][:LONGEST_ANSWER],
                        "right": answer.right,
                        "count": len(ids := [int(keys[text]) for text in answer.texts]),
                        "students": [(pk, names[pk]) for pk in ids if names[pk]] if len(ids) <= MOST_NAMES else [],
                    }
                    for answer in answers[:MOST_ANSWERS]
                    if (key := keys[answer.texts[0]]) in works
                ],
            }
            for question, answers in shared.items()
        ],
    }
