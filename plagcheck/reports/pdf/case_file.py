"""The case file of one pair, for a panel or for one of its two students."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from plagcheck import messages
from plagcheck.checks.results import Check, Finding, Work
from plagcheck.matching.results import Span
from plagcheck.messages import Message, gettext, ngettext, percent
from plagcheck.reports.captions import page_at
from plagcheck.reports.chronology import chronologies
from plagcheck.reports.hiding import hide_names
from plagcheck.reports.identities import Identity
from plagcheck.reports.pdf import exercises, pieces
from plagcheck.reports.pdf.length import LONGEST_WHOLE_WORK, cuts, shortened
from plagcheck.reports.pdf.typeset import typeset
from plagcheck.reports.records import Event, StudentRecord
from plagcheck.reports.segments import Highlight, Segment, Side, highlights, pair_segments
from plagcheck.text.sentences import whole_sentences

LONGEST_WHOLE_SOURCE = 15_000  # characters, about four pages.
CONTEXT = 600  # characters of a longer source on each side of a passage


def case_file_pdf(
    check: Check,
    finding: Finding,
    *,
    records: Sequence[StudentRecord] = (),
    history: Sequence[Event] = (),
    audit: Sequence[Event] = (),
    copy_for: str | None = None,
    classmates: Iterable[Identity] = (),
) -> bytes:
    """With `copy_for`, a student's key, it has nothing of the other side but the words that match.

    Nor does it name anybody else, of the check's works or the `classmates`.
    """
    keys: dict[Side, str] = {"a": finding.pair.a, "b": finding.pair.b}
    classmates = [*classmates, *(Identity.of(work) for key, work in check.works.items() if key not in keys.values())]
    check = replace(check, works={key: check.works[key] for key in keys.values()}, findings=[finding])
    other = {None: None, keys["a"]: keys["b"], keys["b"]: keys["a"]}[copy_for]
    if other is not None:
        alias = gettext("Another text") if check.works[other].is_source else gettext("Another student")
        check = hide_names(check, {other: alias}, classmates)
        finding = check.findings[0]
        history, audit = [replace(event, note="") for event in history], ()  # notes name people
    whole, finding = finding, shortened(finding)
    differs = pieces.differing(check, finding)
    works = check.sides(finding)
    parts = [
        pair_segments(finding.pair, side, work.text, spans, work.set_aside, sections=work.sections)
        for side, work, spans in zip(keys, works, differs, strict=True)
    ]
    content = {
        "title": check.title,
        "for": None if copy_for is None else check.works[copy_for].name,
        "compared": finding.compared,
        "has_cosine": bool(finding.pair.cosine or not finding.pair.evidence.answers),  # short answers have none
        "flagged": finding.pair.flagged,
        "notices": [*check.notices, *cuts(check, [finding], [whole])],
        "pair": pieces.figures(check, finding),
        "evidence": pieces.evidence(check, finding, differs, withheld=other),
        "exercises": exercises.content(finding.pair.evidence, works, parts, [key == other for key in keys.values()]),
        "texts": [
            _text(check.works[key], finding, side, own)
            for (side, key), own in zip(keys.items(), parts, strict=True)
            if copy_for in (None, key)
        ],
        "records": [_record(record) for record in records],
        "chronology": [
            (check.works[key].name, stage.title, [(what, pieces.when(at)) for what, at in stage.moments], stage.had)
            for key, stages in chronologies(check.works, finding.pair).items()
            for stage in stages
            if copy_for in (None, key)
        ],
        "chronology_caution": Message("drafts.caution"),
        "history": [_event(event) for event in history],
        "audit": [_event(event) for event in audit],
        "method": pieces.method(check, by_cosine=finding.pair.cosine_counts or not finding.compared),
    }
    return typeset("case_file.typ", content)


def _text(work: Work, finding: Finding, side: Side, parts: list[Segment]) -> dict[str, Any]:
    whole = len(work.text) <= (LONGEST_WHOLE_SOURCE if work.is_source else LONGEST_WHOLE_WORK)
    extracts = [(0, len(work.text))] if whole else _in_context(work.text, highlights(finding.pair.passages, side))
    return {
        "name": work.name,
        "words": ngettext("{count:,} word", "{count:,} words", work.words) if work.words else "",
        "files": [(file.name, textwrap.wrap(file.sha256, 16)) for file in work.files],  # too short to be broken
        "remarks": work.remarks(),
        "whole": whole,
        "extracts": [
            {"place": "" if whole else _place(work, *span), "parts": list(exercises.by_question(work, parts, *span))}
            for span in extracts
        ],
    }


def _in_context(text: str, passages: list[Highlight]) -> list[Span]:
    """Each passage with some sentences on both sides. Those that then overlap are one extract."""
    spans: list[Span] = []
    for highlight in sorted(passages, key=lambda highlight: highlight.start):
        start, end = whole_sentences(text, max(0, highlight.start - CONTEXT), min(len(text), highlight.end + CONTEXT))
        if spans and start <= spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end + 1))
    return spans


def _place(work: Work, start: int, end: int) -> str:
    first, last = page_at(work, start), page_at(work, end - 2)
    if not first:
        return gettext("{share} of the way through", share=percent(start / len(work.text)))
    if last in (first, ""):
        return gettext("Page {page}", page=first)
    return gettext("Pages {first} to {last}", first=first, last=last)


def _record(record: StudentRecord) -> dict[str, Any]:
    day = record.hearing_on
    facts = [
        (gettext("Outcome"), record.outcome or gettext("None yet")),
        (gettext("Hearing"), messages.translations.long_day(day) if day else ""),
        (gettext("Sanction"), record.sanction),
        (gettext("Their response"), record.response),
    ]
    return {"name": record.name, "facts": [(label, value.splitlines()) for label, value in facts if value]}


def _event(event: Event) -> tuple[str, str, str, str]:
    return pieces.when(event.at), event.who, event.what, event.note
