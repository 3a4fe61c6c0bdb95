"""Two texts that retell one source, or come from one outside origin, say the same things without copying."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from plagcheck.matching.origins import Origins
from plagcheck.matching.paraphrase import Rewording
from plagcheck.matching.results import Span

BEYOND_ALIKE = 0.95  # between two stock texts, only a rewording that follows sentence by sentence scores this
EXPLAINED = 0.5  # what an explained rewording's score is multiplied by, which keeps it below a flag


def discounted(
    found: Mapping[tuple[str, str], Rewording], origins: Origins, numbers: Mapping[str, int], class_size: int
) -> dict[tuple[str, str], Rewording]:
    """The rewordings, with lower scores for those between classmates that something else explains."""
    sourced: dict[int, list[Span]] = defaultdict(list)
    for text, start, end in origins.sourced.tolist():
        sourced[text].append((start, end))
    for (a, b), rewording in found.items():
        if numbers[b] >= class_size and rewording.score >= 0.5:
            sourced[numbers[a]] += [(passage.a_start, passage.a_end) for passage in rewording.passages]

    def explained(a: int, b: int, rewording: Rewording) -> bool:
        if b >= class_size:
            return False
        if origins.stock[a] and origins.stock[b] and rewording.score < BEYOND_ALIKE:
            return True
        from_sources = sum(
            _within(p.a_start, p.a_end, sourced[a]) and _within(p.b_start, p.b_end, sourced[b])
            for p in rewording.passages
        )
        return 2 * from_sources > len(rewording.passages)

    return {
        (a, b): replace(each, score=EXPLAINED * min(each.score, BEYOND_ALIKE))
        if explained(numbers[a], numbers[b], each)
        else each
        for (a, b), each in found.items()
    }


def _within(start: int, end: int, spans: Sequence[Span]) -> bool:
    return any(first <= (start + end) / 2 < last for first, last in spans)
