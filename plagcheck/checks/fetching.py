"""Brings a `Report` back from the child process in which a stage runs under its deadline.

A report works out its evidence, context and term index on first use, by functions that cannot be pickled. So the child
sends their values, and the parent puts new functions in their place.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from plagcheck.checks.deadlines import Given, in_time
from plagcheck.matching.reopening import open_pairs
from plagcheck.matching.results import Evidence, Pair, Report
from plagcheck.matching.terms import TermIndex
from plagcheck.stopping import Progress


class _Parcel(NamedTuple):
    report: Report
    evidence: list[Evidence | None]
    context: bytes
    terms: bytes


def report_in_time(
    stage: Callable[[Given, Progress], Report],
    inputs: Given,
    progress: Progress,
    *,
    all_evidence: bool = False,
    terms: bool = False,
) -> Report:
    """As `in_time`. The report's term index is brought back only with `terms`.

    Evidence comes along for the pairs that are shown, or for all. Any other's is worked out from the context, if asked.
    """

    def pack(given: Given, progress: Progress) -> _Parcel:
        report = stage(given, progress)
        wanted = (all_evidence or pair.flagged or pair.apart or pair.reworded for pair in report.pairs)
        evidence = [pair.evidence if is_wanted else None for pair, is_wanted in zip(report.pairs, wanted, strict=True)]
        absent: Any = None
        pairs = [replace(pair, explain=absent) for pair in report.pairs]
        index = report.term_index().to_bytes() if terms else b""
        return _Parcel(
            replace(report, pairs=pairs, context=absent, term_index=absent), evidence, report.context(), index
        )

    parcel = in_time(pack, inputs, progress)

    def explain(pair: Pair, evidence: Evidence | None) -> Evidence:
        return evidence or open_pairs(parcel.context, inputs.readable, [(pair.a, pair.b)])[0].evidence

    packed = zip(parcel.report.pairs, parcel.evidence, strict=True)
    return replace(
        parcel.report,
        pairs=[replace(pair, explain=partial(explain, pair, evidence)) for pair, evidence in packed],
        context=lambda: parcel.context,
        term_index=partial(TermIndex.from_bytes, parcel.terms),
    )
