"""Any two works of a finished check, side by side, whether or not it lists them as a pair."""

from collections.abc import Callable, Mapping

from plagcheck.checks.results import COMPARED, Finding, Work
from plagcheck.matching.results import Evidence, Pair

NO_EVIDENCE = Evidence([], 0, 0, [], [])


def open_finding(works: Mapping[str, Work], listed: Finding | None, context: Callable[[], bytes]) -> Finding:
    """`works` are the two, with their texts. `listed` is what the check has on them, and `context` is its report's."""
    a, b = sorted(works, key=lambda key: works[key].is_source)
    if any(work.status != COMPARED for work in works.values()):
        return Finding(Pair(a, b, False, 0, 0, lambda: NO_EVIDENCE), compared=False)
    if listed:
        return listed
    from plagcheck.matching.reopening import open_pairs  # slow to import, and most pairs are listed

    return Finding(open_pairs(context(), works, [(a, b)])[0])
