"""What the report and the case file both show, in the shapes that `parts.typ` draws."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import reduce
from typing import Any

from plagcheck import messages
from plagcheck.checks.results import Check, Finding, Work
from plagcheck.matching.passages import differences
from plagcheck.matching.results import SetAside, Span
from plagcheck.messages import Message, gettext, local_format, ngettext, percent
from plagcheck.messages.languages import SENTENCES as LANGUAGES
from plagcheck.reports.check import about_passage
from plagcheck.reports.listings import Listing, with_listings
from plagcheck.reports.pdf.code import listing
from plagcheck.reports.segments import COPIED, Segment, Side, aside_label, highlights, joined, segments, term_spans
from plagcheck.text.language import UNKNOWN

SHOWN_TERMS = 15
_LINE_END = re.compile(r"\s*\n\s*")


def when(moment: datetime) -> str:
    return f"{messages.translations.long_day(moment)}, {moment:%H:%M %Z}".strip()


def differing(check: Check, finding: Finding) -> tuple[list[Span], list[Span]]:
    a, b = check.sides(finding)
    in_a, in_b = differences(a, b, finding.pair.passages, check.language)
    return joined(a.text, in_a), joined(b.text, in_b)


def evidence(
    check: Check, finding: Finding, differs: tuple[list[Span], list[Span]], withheld: str | None = None
) -> dict[str, Any]:
    """`withheld` is the key of a text of which only what matches may be shown."""
    pair, (a, b) = finding.pair, check.sides(finding)
    left = _excerpts(finding, "a", a, differs[0], withheld == pair.a)
    right = _excerpts(finding, "b", b, differs[1], withheld == pair.b)
    return {
        "reasons": pair.reasons,
        "clues": finding.clues(),
        "renamings": [
            (each.in_a, each.in_b, ngettext("{count} time", "{count} times", each.times))
            for each in pair.evidence.renamings
        ],
        "terms": [{"term": term.term, "used_by": term.used_by} for term in pair.rare_terms[:SHOWN_TERMS]],
        "passages": [
            {"number": number, "kind": passage.kind, "about": about_passage(passage, a, b), "a": one, "b": other}
            for number, (passage, one, other) in enumerate(zip(pair.passages, left, right, strict=True), 1)
        ],
    }


def figures(check: Check, finding: Finding) -> dict[str, Any]:
    pair, (a, b) = finding.pair, check.sides(finding)
    kinds = {"translation" if passage.translated else passage.kind for passage in pair.passages}
    kinds |= {"figure" for _ in pair.evidence.pictures}
    return {
        "a": a.name,
        "b": gettext("{name} (source)", name=b.name) if b.is_source else b.name,
        "score": local_format("{:.2f}", pair.score),
        "cosine": local_format("{:.2f}", pair.cosine),
        "share_a": percent(pair.share_of_a),
        "share_b": percent(pair.share_of_b),
        "kinds": _kinds(kinds),
        "decision": finding.decision,
    }


def _kinds(kinds: set[str]) -> str:
    # Translators: these name the kinds of evidence, as in "Wording and paraphrase".
    names = {
        "wording": gettext("wording"),
        "paraphrase": gettext("paraphrase"),
        "translation": gettext("translation"),
        "figure": gettext("figure"),
        "data": gettext("data"),
        "code": gettext("code"),
        "answer": gettext("answer"),
    }
    found = [name for kind, name in names.items() if kind in kinds] or [gettext("Vocabulary")]
    listed = reduce(lambda a, b: gettext("{a} and {b}", a=a, b=b), found)
    return listed[0].upper() + listed[1:]


def method(check: Check, *, by_cosine: bool = True) -> list[tuple[str, str]]:
    settings = check.settings
    kinds = {
        gettext("templates"): settings.set_aside_templates,
        gettext("quotations"): settings.set_aside_quotations,
        gettext("reference lists"): settings.set_aside_references,
        gettext("text common to the class"): settings.set_aside_common,
    }
    checked = gettext("{when}, with PlagCheck {version}", when=when(check.checked_at), version=check.version)
    score, cosine = settings.score_threshold, settings.cosine_threshold
    either = gettext("a score of {score:g} or a cosine of {cosine:g}", score=score, cosine=cosine)
    known = "" if check.language == UNKNOWN else check.language
    language = Message(f"languages.{known}") if known in LANGUAGES else known.capitalize()
    return [
        (gettext("Checked"), checked),
        (gettext("Flagged at"), either if by_cosine else gettext("a score of {score:g}", score=score)),
        (gettext("Shortest passage"), ngettext("{count:,} word", "{count:,} words", settings.shortest_passage)),
        (gettext("Set aside"), ", ".join(kind for kind, is_on in kinds.items() if is_on) or gettext("nothing")),
        (gettext("Templates"), str(check.templates or gettext("none"))),
        (gettext("Sources"), str(check.sources or gettext("none"))),
        (gettext("Paraphrase"), gettext("checked") if check.paraphrase_checked else gettext("not checked")),
        (gettext("Language"), language or gettext("not known")),
        (gettext("Weighting"), settings.weighting),
    ]


def blocks(work: Work, pieces: Sequence[Segment], withheld: bool = False) -> list[dict[str, Any]]:
    """Paragraphs of prose, and listings of code. If `withheld`, a listing has only what matches."""
    parts = with_listings(work.text, work.sections, pieces)
    return [block for p in parts for block in ([listing(p, withheld)] if isinstance(p, Listing) else paragraphs(p))]


def paragraphs(pieces: Iterable[Segment]) -> list[dict[str, Any]]:
    """Each paragraph is a list of runs, and has its own direction."""
    lines: list[list[dict[str, Any]]] = [[]]
    aside = None
    for piece in pieces:
        look = {"kind": piece.passage and piece.passage.kind, "term": piece.term, "differs": piece.differs}
        labels = {
            "opens": [{"number": highlight.number, "kind": highlight.kind} for highlight in piece.opens],
            "label": aside_label(piece.aside) if piece.aside and piece.aside != aside else None,
        }
        aside = piece.aside
        for number, text in enumerate(_LINE_END.split(f"\n⁂{piece.text}" if piece.border else piece.text)):
            if number:
                lines.append([])
            if text:
                run = {"text": text, "aside": bool(aside), **look, **labels}
                lines[-1].append({key: value for key, value in run.items() if value})
                labels = {}
    return [{"rtl": _is_right_to_left(runs), "runs": runs} for runs in lines if runs]


def _excerpts(
    finding: Finding, side: Side, work: Work, differs: Sequence[Span], withheld: bool
) -> Iterable[list[dict[str, Any]]]:
    terms = term_spans(finding.pair, side)
    for highlight in highlights(finding.pair.passages, side):
        start, end = highlight.start, highlight.end
        changed = _within(differs, start, end) if highlight.kind in COPIED else []
        asides = [SetAside(*span, a.kind) for a in work.set_aside for span in _within([(a.start, a.end)], start, end)]
        pieces = segments(work.text[start:end], (), _within(terms, start, end), changed, asides)
        if highlight.kind == "code":
            yield blocks(work, [replace(piece, start=piece.start + start) for piece in pieces], withheld)
        else:
            yield paragraphs(_without_gaps(pieces, changed) if withheld else pieces)


def _without_gaps(pieces: list[Segment], differs: list[Span]) -> Iterable[Segment]:
    """However few the words that differ, they are the other student's own, and may say who that is."""
    gaps = dict(differs)
    hidden_to = 0
    for piece in pieces:
        if piece.start in gaps:
            hidden_to = gaps[piece.start]
            yield replace(piece, text="[…]")
        elif piece.start >= hidden_to:
            yield piece


def _within(spans: Iterable[Span], start: int, end: int) -> list[Span]:
    return [(max(s, start) - start, min(e, end) - start) for s, e in spans if s < end and e > start]


def _is_right_to_left(runs: list[dict[str, Any]]) -> bool:
    directions = (unicodedata.bidirectional(letter) for run in runs for letter in run["text"])
    return next((direction != "L" for direction in directions if direction in ("L", "R", "AL")), False)
