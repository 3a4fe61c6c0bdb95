"""A wording report as plain data, for the paraphrase stage to add to later, and perhaps on another machine."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from plagcheck.checks.assembly import Inputs
from plagcheck.checks.saving import dump_evidence, dump_settings, load_alike, load_evidence
from plagcheck.matching.reopening import open_pairs
from plagcheck.matching.results import CommonText, Evidence, Pair, Report, SetAside, TextSummary
from plagcheck.matching.terms import TermIndex

VERSION = 7


def dump_wording(inputs: Inputs, report: Report) -> dict[str, Any]:
    """All but the context and the term index. It has messages, and the evidence of pairs flagged or set apart."""
    return {
        "version": VERSION,
        "inputs": _digest(inputs),
        "pairs": [[p.a, p.b, p.score, p.cosine, p.cosine_counts, p.apart, _evidence(p)] for p in report.pairs],
        "texts": {
            key: vars(text) | {"set_aside": [[each.start, each.end, each.kind] for each in text.set_aside]}
            for key, text in report.texts.items()
        },
        "common_text": [vars(common) for common in report.common_text],
        "alike": list(map(asdict, report.alike_groups)),
        "task": report.task and vars(report.task),
        "histogram": report.histogram,
        "language": report.language,
        "notices": report.notices,
    }


def load_wording(inputs: Inputs, data: dict[str, Any], context: bytes, terms: Callable[[], bytes]) -> Report | None:
    """None when it is of other inputs or in another format, so that the wording must be compared again."""
    if data.get("version") != VERSION or data["inputs"] != _digest(inputs):
        return None

    def pair(a: str, b: str, score: float, cosine: float, counts: bool, apart: str, saved: list[Any] | None) -> Pair:
        def explain() -> Evidence:
            return load_evidence(*saved) if saved else open_pairs(context, inputs.readable, [(a, b)])[0].evidence

        return Pair(a, b, bool(saved) and not apart, score, cosine, explain, apart=apart, cosine_counts=counts)

    return Report(
        pairs=[pair(*row) for row in data["pairs"]],
        sources=frozenset(key for key, work in inputs.readable.items() if work.is_source),
        texts={
            key: TextSummary(**text | {"set_aside": [SetAside(*stretch) for stretch in text["set_aside"]]})
            for key, text in data["texts"].items()
        },
        common_text=[CommonText(**common) for common in data["common_text"]],
        alike_groups=list(map(load_alike, data["alike"])),
        task=data["task"] and CommonText(**data["task"]),
        histogram=data["histogram"],
        language=data["language"],
        settings=inputs.settings,
        paraphrase_checked=False,
        notices=data["notices"],
        context=lambda: context,
        term_index=lambda: TermIndex.from_bytes(terms()),
    )


def _evidence(pair: Pair) -> list[Any] | None:
    if not (pair.flagged or pair.apart):
        return None
    return [pair.reasons, pair.share_of_a, pair.share_of_b, dump_evidence(pair.evidence)]


def _digest(inputs: Inputs) -> str:
    """Of everything that the engine is given, except for the order, which renaming changes."""
    digest = hashlib.sha256(json.dumps(dump_settings(inputs.settings)).encode())
    for key, work in (*sorted(inputs.readable.items()), *(("", template) for template in inputs.handed_out)):
        digest.update(repr((key, work.is_source, work.is_reference, work.found_among, sorted(work.authors))).encode())
        digest.update(repr((work.sections, len(work.text))).encode())
        digest.update(repr(work.marks).encode() + work.text.encode())
    return digest.hexdigest()
