"""Two texts side by side, with the evidence for their likeness."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from plagcheck.checks.results import Work
from plagcheck.matching import results
from plagcheck.matching.passages import differences
from plagcheck.reports.captions import about_passage
from plagcheck.reports.segments import Highlight, Segment, Side, between, highlights, pair_segments
from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.hiding import blanker, names_hidden, shown_name
from webapp.courses.models import Submission
from webapp.scans import evidence, exercises, hooks
from webapp.scans.highlight import colour, number_link
from webapp.scans.listing import Shown
from webapp.scans.models import Pair, Scan
from webapp.scans.models.report import fingerprint
from webapp.scans.names import shown_names
from webapp.scans.progress import checks_of
from webapp.scans.rulings import Decision
from webapp.scans.views import chronology, pictures
from webapp.scans.works import CHANGED


@dataclass(frozen=True)
class Pane:
    side: Side
    submission: Submission
    name: str
    words: int
    share: float
    notices: list[str]
    segments: list[Segment]
    shown: Shown
    files: list[dict[str, object]]
    translated: bool

    @property
    def html(self) -> SafeString:
        return self.shown.html(self.segments, self.side, self._number)

    def excerpt(self, highlight: Highlight) -> SafeString:
        """One passage alone, in its own colour even where another overlaps it."""
        parts = between(self.segments, highlight.start, highlight.end)
        return self.shown.html([replace(part, passage=part.passage and highlight) for part in parts])

    def _number(self, highlight: Highlight) -> str:
        other = "b" if self.side == "a" else "a"
        name = (
            gettext("Paraphrase %(number)d: show it in the other text")
            if highlight.kind == "paraphrase" and not self.translated
            else gettext("Passage %(number)d: show it in the other text")
        ) % {"number": highlight.number}
        anchor = "" if highlight.resumed else f"{self.side}{highlight.number}"
        return number_link(highlight, f"#{other}{highlight.number}", name, anchor)


def pair(request: HttpRequest, a: int, b: int) -> HttpResponse:
    assignment, first, second = access.get_pair(request.user, a, b)
    checks = checks_of(assignment)
    scan = checks.current
    stored = scan.pairs.between(a, b).first() if scan else None
    # Passages are numbered in the order of the stored pair's first text, here as in the case file.
    if stored and stored.a_id != first.pk:
        first, second = second, first
    audit.record(signed_in(request), audit.Action.VIEW, first, second, page="pair")
    known = shown_names(request, scan) if scan else {}
    names = {each.pk: known.get(each.pk) or shown_name(request, each) for each in (first, second)}
    context: dict[str, Any] = {
        "assignment": assignment,
        "checks": checks,
        "scan": scan,
        "stored": stored,
        "a": first,
        "b": second,
        "name_a": names[first.pk],
        "name_b": names[second.pk],
        "teaches": access.teaches(request.user, assignment),
    }
    if scan:
        context |= _evidence(request, scan, stored, first, second, names)
    if scan and stored and context["teaches"]:
        context |= _neighbours(scan, stored)
    return render(request, "scans/pair.html", context)


def _evidence(
    request: HttpRequest, scan: Scan, stored: Pair | None, a: Submission, b: Submission, names: dict[int, str]
) -> dict[str, Any]:
    works, finding = evidence.open_any(scan, a.pk, b.pk, stored)
    match = finding.pair if finding.pair.a == str(a.pk) else finding.pair.flipped()
    texts = {int(key): work.text for key, work in works.items()}
    clues = stored.file_clues if stored else []
    blank = blanker(request, scan.assignment_id)
    shown = blank.within(match.evidence)
    match = replace(match, explain=lambda: shown)
    translated = any(passage.translated for passage in match.passages)
    differing = differences(works[str(a.pk)], works[str(b.pk)], match.passages, scan.language)

    def pane(side: Side, submission: Submission, share: float, differs: list[results.Span]) -> Pane:
        work = works[str(submission.pk)]
        notices = [blank(notice) for notice in [work.reason, *work.notices] if notice]
        segments = pair_segments(
            match, side, blank(work.text), differs, work.set_aside, sections=blank.within(work.sections)
        )
        text = Shown.of(request, submission, work)
        files = text.files(highlights(match.passages, side))
        return Pane(
            side, submission, names[submission.pk], work.words, share, notices, segments, text, files, translated
        )

    panes = [pane("a", a, match.share_of_a, differing[0]), pane("b", b, match.share_of_b, differing[1])]
    sides = [works[str(a.pk)], works[str(b.pk)]]
    kinds = {passage.kind for passage in match.passages}
    view = request.GET.get("view", "passages" if translated or kinds == {"paraphrase"} else "texts")
    by_passage = view == "passages" and bool(kinds)
    return {
        "match": match,
        "panes": panes,
        "kinds": kinds,
        "translated": translated,
        "exercises": exercises.shown(shown, sides, [pane.segments for pane in panes], hidden=names_hidden(request)),
        "sections": list(dict.fromkeys(blank(work.section) for work in sides if work.section)),
        "by_passage": by_passage,
        "passages": _passages(match, panes if by_passage else [], works[str(a.pk)], works[str(b.pk)]),
        "ribbons": pictures.ribbons(match.passages, len(texts[a.pk]), len(texts[b.pk])),
        "terms": match.rare_terms,
        "text_count": scan.compared_count + scan.source_count,
        "clues": [clue.describe(show_names=not names_hidden(request)) for clue in clues],
        "any_aside": any(work.set_aside for work in works.values()),
        "any_differing": any(part.differs for pane in panes for part in pane.segments),
        "changed": any(work.status == CHANGED for work in works.values()),
        "not_compared": not finding.compared,
        "seen": fingerprint(texts[a.pk]),
        **chronology.of_pair(scan, works, match, names),
    }


def _passages(match: results.Pair, panes: list[Pane], a: Work, b: Work) -> list[dict[str, Any]]:
    sides = [highlights(match.passages, pane.side) for pane in panes]
    return [
        {
            "number": index + 1,
            "colour": colour(index + 1),
            "passage": passage,
            "about": about_passage(passage, a, b),
            "excerpts": [(pane.name, pane.excerpt(side[index])) for pane, side in zip(panes, sides, strict=True)],
        }
        for index, passage in enumerate(match.passages)
    ]


def _neighbours(scan: Scan, stored: Pair) -> dict[str, Any]:
    """Stepping stays among the flagged pairs, or among the rest."""
    alike = scan.pairs.filter(flagged=stored.flagged).only("a", "b", "scan")
    later = alike.filter(rank__gt=stored.rank).order_by("rank")
    return {
        "previous": alike.filter(rank__lt=stored.rank).order_by("-rank").first(),
        "next": later.first(),
        "next_open": hooks.with_decision(later).filter(decision=Decision.OPEN).first(),
    }
