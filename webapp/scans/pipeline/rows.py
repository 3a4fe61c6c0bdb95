"""A check as unsaved rows. This is the slow part of storing it, so it happens outside the transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from plagcheck.checks.assembly import assemble
from plagcheck.checks.results import COMPARED, Check
from plagcheck.checks.saving import dump_settings
from plagcheck.matching.listing import histogram
from plagcheck.matching.results import Report, Span
from plagcheck.messages import Message, code_of
from plagcheck.reading.refusals import CROWDED
from webapp.scans.models import Pair, Result, ScanData
from webapp.scans.pipeline.inputs import Inputs


@dataclass(frozen=True)
class Rows:
    totals: dict[str, Any]  # fields of the Scan
    results: list[Result]
    pairs: list[Pair]
    drawn_on: set[int]  # every submission that played a part


def prepare(report: Report, given: Inputs) -> Rows:
    check = assemble(given, report)
    compared = sum(work.status == COMPARED for work in check.submissions)
    totals = {
        "options": dump_settings(check.settings),
        "version": check.version,
        "language": check.language,
        "paraphrase_checked": check.paraphrase_checked,
        "notices": [*check.notices, *_unread_materials(check, given)],
        "has_questions": any(section.question for work in check.submissions for section in work.sections)
        or any(pair.evidence.answers for pair in report.pairs[:1]),
        "histogram": _histogram(check) if check.apart else report.histogram,
        "compared_count": compared,
        "not_compared_count": len(check.submissions) - compared,
        "unread_count": given.unread_files,
        "template_count": check.templates,
        "source_count": check.sources,
        "flagged_count": len(check.flagged),
        "group_count": len(check.groups),
    }
    return Rows(totals, list(_results(check, given)), list(_pairs(check)), given.drawn_on)


def _histogram(check: Check) -> list[int]:
    """A likeness that is explained makes nobody stand out."""
    compared = [key for key, work in check.works.items() if not work.is_source and work.status == COMPARED]
    return histogram([finding.pair for finding in check.findings if not finding.pair.apart], compared)


def data_of(report: Report) -> ScanData:
    return ScanData(
        context=report.context(),
        terms=report.term_index().to_bytes(),
        common_text=[vars(common) for common in report.common_text],
        alike=list(map(asdict, report.alike_groups)),
        task=vars(report.task) if report.task else {},
    )


def _unread_materials(check: Check, given: Inputs) -> Iterator[Message]:
    """Counted and not named, since a report's notices also go into emails."""
    for code, total, read in (
        ("checks.unread_templates", len(given.templates), check.templates),
        ("checks.unread_sources", len(check.works) - len(check.submissions), check.sources),
    ):
        if read < total:
            yield Message(code, unread=total - read, total=total)


def _pairs(check: Check) -> Iterator[Pair]:
    ranked = sorted(check.findings, key=lambda finding: (not finding.pair.flagged, not finding.pair.apart))
    for rank, finding in enumerate(ranked, 1):
        pair = finding.pair
        row = Pair(
            a_id=int(pair.a),
            b_id=int(pair.b),
            b_is_source=check.works[pair.b].is_source,
            rank=rank,
            flagged=pair.flagged,
            apart=pair.apart,
            score=pair.score,
            cosine=pair.cosine,
            cosine_counts=pair.cosine_counts,
            group=finding.group,
            file_evidence=[clue.as_dict() for clue in finding.file_evidence],
        )
        if pair.flagged or pair.apart or pair.reworded:  # any other pair's can be had again from the context
            row.set_evidence(pair.evidence)
        yield row


def _results(check: Check, given: Inputs) -> Iterator[Result]:
    top_scores: dict[str, float] = {}
    shares: dict[str, list[float]] = defaultdict(list)
    matched: dict[str, list[Span]] = defaultdict(list)
    for pair in (finding.pair for finding in check.findings):
        for key in (pair.a, pair.b):
            top_scores[key] = max(top_scores.get(key, 0), 0 if pair.apart else pair.score)
        if pair.flagged:
            shares[pair.a].append(pair.share_of_a)
            shares[pair.b].append(pair.share_of_b)
            copied = [passage for passage in pair.passages if passage.kind in ("wording", "code")]
            matched[pair.a] += [(passage.a_start, passage.a_end) for passage in copied]
            matched[pair.b] += [(passage.b_start, passage.b_end) for passage in copied]

    groups = {key: number for number, group in reversed(list(enumerate(check.groups, 1))) for key in group}
    for key, work in check.works.items():
        if key in top_scores or not work.is_source:
            is_crowded = code_of(work.reason) == CROWDED  # each file could be read, but not all together
            is_unread = (work.is_unread and not is_crowded) or work.status not in Result.Status.values
            yield Result(
                submission_id=int(key),
                is_source=work.is_source,
                status=Result.Status.UNREAD if is_unread else work.status,
                cause=work.status if is_unread else "",
                reason=work.reason,
                words=work.words,
                notices=list(work.notices),
                set_aside=[[aside.start, aside.end, aside.kind] for aside in work.set_aside],
                relation=work.relation,
                from_readings=work.from_readings,
                top_score=top_scores.get(key, 0),
                share=_share(shares[key], matched[key]),
                flagged_count=len(shares[key]),
                group=groups.get(key),
                fingerprint=given.fingerprints[key],
            )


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
