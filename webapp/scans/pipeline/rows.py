"""The engine's report as unsaved rows. This is the slow part of storing it, so it happens outside the transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from importlib.metadata import version
from typing import Any

from plagcheck.matching.results import Report, Span
from plagcheck.matching.terms import TermIndex
from plagcheck.reading import EvidenceIndex
from plagcheck.reports.check import TOO_SHORT
from webapp.scans.models import Pair, Result, ScanData
from webapp.scans.pipeline.inputs import Inputs, texts

VERSION = version("plagcheck")
TOP_TERMS = 5


@dataclass(frozen=True)
class Rows:
    totals: dict[str, Any]  # fields of the Scan
    data: ScanData
    results: list[Result]
    pairs: list[Pair]
    drawn_on: set[int]  # every submission that played a part


def prepare(report: Report, given: Inputs) -> Rows:
    groups = _number_groups(report)
    pairs = list(_pairs(report, given, groups))
    results = list(_results(report, given, groups))
    data = ScanData(
        context=report.context(),
        terms=TermIndex.build(texts(given.work)).to_bytes(),
        common_text=[asdict(common) for common in report.common_text],
    )
    compared = sum(result.status == Result.Status.COMPARED and not result.is_source for result in results)
    totals = {
        "options": asdict(report.settings),
        "version": VERSION,
        "language": report.language,
        "paraphrase_checked": report.paraphrase_checked,
        "notices": [*report.notices, *_unused_materials(given)],
        "histogram": report.histogram,
        "compared_count": compared,
        "not_compared_count": len(given.work) - compared,
        "unread_count": sum(entry.unread_files for entry in given.work.values()),
        "template_count": len(texts(given.templates)),
        "source_count": len(texts(given.sources)),
        "flagged_count": sum(pair.flagged for pair in pairs),
        "group_count": len(report.groups),
    }
    return Rows(totals, data, results, pairs, set(map(int, given.work | given.templates | given.sources)))


def _unused_materials(given: Inputs) -> Iterator[str]:
    for kind, entries in (("templates", given.templates), ("sources", given.sources)):
        if unused := len(entries) - len(texts(entries)):
            yield f"{unused} of the {len(entries)} {kind} could not be read, and played no part in this check."


def _number_groups(report: Report) -> dict[str, int]:
    return {name: number for number, members in enumerate(report.groups, 1) for name in members}


def _pairs(report: Report, given: Inputs, groups: dict[str, int]) -> Iterator[Pair]:
    files = EvidenceIndex(
        {name: entry.facts for name, entry in given.pairable.items()},
        [facts for entry in given.templates.values() for facts in entry.facts],
    )
    for rank, pair in enumerate(sorted(report.pairs, key=lambda pair: not pair.flagged), 1):
        # vars() and not asdict(), whose deep copy would take longer than the comparison did.
        evidence = {"rare_terms": [vars(t) for t in pair.rare_terms], "passages": [vars(p) for p in pair.passages]}
        yield Pair(
            a_id=int(pair.a),
            b_id=int(pair.b),
            b_is_source=pair.b in given.sources,
            rank=rank,
            flagged=pair.flagged,
            score=pair.score,
            cosine=pair.cosine,
            share_of_a=pair.share_of_a,
            share_of_b=pair.share_of_b,
            paraphrase=any(passage.kind == "paraphrase" for passage in pair.passages),
            group=groups.get(pair.a) if pair.flagged and groups.get(pair.a) == groups.get(pair.b) else None,
            reasons=pair.reasons,
            top_terms=[{"term": term.term, "used_by": term.used_by} for term in pair.rare_terms[:TOP_TERMS]],
            file_evidence=[clue.as_dict() for clue in files.between(pair.a, pair.b)] if pair.flagged else [],
            evidence=evidence,
        )


def _results(report: Report, given: Inputs, groups: dict[str, int]) -> Iterator[Result]:
    top_scores: dict[str, float] = {}
    shares: dict[str, list[float]] = defaultdict(list)
    matched: dict[str, list[Span]] = defaultdict(list)
    for pair in report.pairs:
        for name in (pair.a, pair.b):
            top_scores[name] = max(top_scores.get(name, 0), pair.score)
        if pair.flagged:
            shares[pair.a].append(pair.share_of_a)
            shares[pair.b].append(pair.share_of_b)
            copied = [passage for passage in pair.passages if passage.kind == "wording"]
            matched[pair.a] += [(passage.a_start, passage.a_end) for passage in copied]
            matched[pair.b] += [(passage.b_start, passage.b_end) for passage in copied]

    paired_sources = {name: entry for name, entry in given.sources.items() if name in top_scores}
    for name, entry in (given.work | paired_sources).items():
        result = Result(
            submission_id=int(name),
            is_source=name in paired_sources,
            notices=entry.notices,
            top_score=top_scores.get(name, 0),
            flagged_count=len(shares[name]),
            group=groups.get(name),
            fingerprint=entry.fingerprint,
        )
        if entry.refusal:
            result.status, result.reason = entry.refusal
        else:
            summary = report.texts[name]
            result.status, result.words = summary.status, summary.words
            result.reason = TOO_SHORT if summary.status == "too short" else ""
            result.notices = [*entry.notices, *summary.notices]
            result.set_aside = [[aside.start, aside.end, aside.kind] for aside in summary.set_aside]
            result.share = _share(shares[name], matched[name])
        yield result


def _share(shares: list[float], matched: list[Span]) -> float:
    """With one partner it is that pair's own figure; with several, wording that they both have counts once."""
    once = _covered(matched) / max(sum(end - start for start, end in matched), 1)
    return min(1, max(sum(shares) * once, *shares, 0))


def _covered(spans: Iterable[Span]) -> int:
    total = reached = 0
    for start, end in sorted(spans):
        total += max(end - max(start, reached), 0)
        reached = max(reached, end)
    return total
