"""How much of one pair is printed. Typst takes about a megabyte for a page, and two copies of a book fill thousands."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from plagcheck.checks.results import Check, Finding
from plagcheck.matching.results import Passage
from plagcheck.messages import Message

MOST_OF_A_SIDE = 150_000  # characters of passages, about 25,000 words
LONGEST_WHOLE_WORK = 600_000  # characters, which a doctoral thesis has


def shortened(finding: Finding) -> Finding:
    """With only the first of its passages, if all are too long to print. Otherwise the very same finding."""
    kept: list[Passage] = []
    room = MOST_OF_A_SIDE
    for passage in finding.pair.passages:
        length = max(passage.a_end - passage.a_start, passage.b_end - passage.b_start)
        if length > room:
            if not kept:
                a_end, b_end = min(passage.a_end, passage.a_start + room), min(passage.b_end, passage.b_start + room)
                kept.append(replace(passage, a_end=a_end, b_end=b_end))
            break
        kept.append(passage)
        room -= length
    if kept == finding.pair.passages:
        return finding
    evidence = replace(finding.pair.evidence, passages=kept)
    return replace(finding, pair=replace(finding.pair, explain=lambda: evidence))


def cuts(check: Check, printed: Iterable[Finding], whole: Iterable[Finding]) -> Iterator[Message]:
    """A notice for each finding that was shortened."""
    for finding, original in zip(printed, whole, strict=False):
        if finding is not original:
            a, b = check.sides(finding)
            yield Message("limits.pdf_shortened", a=a.name, b=b.name)
