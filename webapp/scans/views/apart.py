"""The report's pairs whose likeness something explains, under each explanation. `doubts` has the questions."""

from collections import defaultdict
from typing import Any

from plagcheck.checks.doubts import POSSIBLY_ONE
from plagcheck.matching.results import why_apart
from webapp.scans.models import Scan

MOST_PAIRS = 10  # for each explanation; the rest lead the list of pairs that were not flagged


def explained(scan: Scan, names: dict[int, str]) -> list[dict[str, Any]]:
    by_code = defaultdict(list)
    for pair in (
        scan.pairs.exclude(apart__in=["", POSSIBLY_ONE]).order_by("rank").values("a_id", "b_id", "score", "apart")
    ):
        by_code[pair["apart"]].append({**pair, "name_a": names[pair["a_id"]], "name_b": names[pair["b_id"]]})
    return [
        {"why": why_apart(code), "pairs": pairs[:MOST_PAIRS], "more": len(pairs[MOST_PAIRS:])}
        for code, pairs in by_code.items()
    ]
