"""Make one report out of what each kind of section gave."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, replace
from functools import partial

from plagcheck.arrays import Array
from plagcheck.matching.results import Alike, CommonText, Evidence, Pair, TextSummary


@dataclass(frozen=True)
class Findings:
    """What comparing one kind of section gives."""

    pairs: list[Pair]  # in each, `a` comes before `b` among the texts
    texts: dict[str, TextSummary]
    common_text: list[CommonText]
    saved: Callable[[], Mapping[str, Array]]  # what reopening a pair needs: numbers alone
    alike: Sequence[Alike] = ()
    task: CommonText | None = None


def merge_pairs(findings: Sequence[Findings]) -> list[Pair]:
    by_names = defaultdict(list)
    for found in findings:
        for pair in found.pairs:
            by_names[pair.a, pair.b].append(pair)
    return [merge_pair(same) for same in by_names.values()]


def merge_pair(same: Sequence[Pair]) -> Pair:
    """Two texts are as alike as their most alike kind, whose figures lead. The evidence is that of every kind."""
    if len(same) == 1:
        return same[0]
    same = sorted(same, key=lambda pair: (not pair.flagged, not pair.apart, -pair.score))
    return replace(same[0], explain=partial(_merge_evidence, same))


def _merge_evidence(same: Sequence[Pair]) -> Evidence:
    # A field with a default is one kind's own.
    own = [each.name for each in fields(Evidence) if not each.default is each.default_factory is MISSING]
    filled = {name: value for pair in same for name in own if (value := getattr(pair.evidence, name))}
    return replace(
        replace(same[0].evidence, **filled),
        reasons=[reason for pair in same for reason in pair.reasons],
        rare_terms=sorted((term for pair in same for term in pair.rare_terms), key=lambda term: term.used_by),
        passages=sorted((passage for pair in same for passage in pair.passages), key=lambda passage: passage.a_start),
    )


def merge_summary(same: Sequence[TextSummary]) -> TextSummary:
    """A text is compared if any kind of it is."""
    if len(same) == 1:
        return same[0]
    return TextSummary(
        sum(summary.words for summary in same),
        "compared" if any(summary.status == "compared" for summary in same) else "too short",
        [notice for summary in same for notice in summary.notices],
        sorted((span for summary in same for span in summary.set_aside), key=lambda span: span.start),
        same[0].from_readings,
    )
