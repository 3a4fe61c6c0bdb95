"""Which of an archive's candidates a class really matches. Only those take part in its check."""

from collections.abc import Mapping
from dataclasses import replace

from plagcheck.checks.assembly import Inputs, compare_wording
from plagcheck.checks.results import Work
from plagcheck.matching.results import Pair
from plagcheck.sections import Content


def to_look_up(inputs: Inputs) -> list[Content]:
    return [Content.of(work) for work in inputs.readable.values() if not work.is_source]


def matches(inputs: Inputs, candidates: Mapping[str, Work]) -> list[Pair]:
    """The pairs, flagged or set apart, whose `b` is a candidate. Each of those has `is_source` and `found_among`.

    They are judged together, since wording that many of them have is no evidence against any one.
    """
    if not candidates:
        return []
    report = compare_wording(replace(inputs, works={**inputs.works, **candidates}), lambda stage, done, total: None)
    return [pair for pair in report.pairs if pair.b in candidates and (pair.flagged or pair.apart)]
