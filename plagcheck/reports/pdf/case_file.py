"""The case file of one pair, for a panel or for one of its two students."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from plagcheck.checks.results import Check, Finding, Work
from plagcheck.matching.results import Span
from plagcheck.reports.check import Event, count
from plagcheck.reports.hiding import hide_names
from plagcheck.reports.identities import Identity
from plagcheck.reports.pdf import pieces
from plagcheck.reports.pdf.typeset import typeset
from plagcheck.reports.segments import Side, pair_segments


def case_file_pdf(
    check: Check,
    finding: Finding,
    *,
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
        alias = "Another text" if check.works[other].is_source else "Another student"
        check = hide_names(check, {other: alias}, classmates)
        finding = check.findings[0]
        history, audit = [replace(event, note="") for event in history], ()  # notes name people
    differs = pieces.differing(check, finding)
    content = {
        "title": check.title,
        "for": None if copy_for is None else check.works[copy_for].name,
        "compared": finding.compared,
        "flagged": finding.pair.flagged,
        "notices": check.notices,
        "pair": pieces.figures(check, finding),
        "evidence": pieces.evidence(check, finding, differs, withheld=other),
        "texts": [
            _text(check.works[key], finding, side, spans)
            for (side, key), spans in zip(keys.items(), differs, strict=True)
            if copy_for in (None, key)
        ],
        "history": [_event(event) for event in history],
        "audit": [_event(event) for event in audit],
        "method": pieces.method(check),
    }
    return typeset("case_file.typ", content)


def _text(work: Work, finding: Finding, side: Side, differs: list[Span]) -> dict[str, Any]:
    return {
        "name": work.name,
        "words": count(work.words, "word") if work.words else "",
        "files": [(file.name, textwrap.wrap(file.sha256, 16)) for file in work.files],  # too short to be broken
        "remarks": work.remarks(),
        "paragraphs": pieces.paragraphs(
            pair_segments(finding.pair, side, work.text, differs, work.set_aside, sections=work.sections)
        ),
    }


def _event(event: Event) -> tuple[str, str, str, str]:
    return pieces.when(event.at), event.who, event.what, event.note
