"""What the report and the case file both show, in the shapes that `parts.typ` draws."""

from datetime import datetime
from functools import reduce
from typing import Any

from plagcheck import messages
from plagcheck.checks.results import Check, Finding
from plagcheck.matching.passages import differences
from plagcheck.matching.results import Span
from plagcheck.messages import Message, gettext, local_format, ngettext, percent
from plagcheck.messages.languages import SENTENCES as LANGUAGES
from plagcheck.reports.captions import about_passage
from plagcheck.reports.pdf.prose import excerpts
from plagcheck.reports.segments import joined
from plagcheck.text.language import UNKNOWN

SHOWN_TERMS = 15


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
    left = excerpts(finding, "a", a, differs[0], withheld == pair.a)
    right = excerpts(finding, "b", b, differs[1], withheld == pair.b)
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
