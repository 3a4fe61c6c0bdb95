"""When a work was handed in, made and changed, and which of its earlier versions first had each passage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from plagcheck.checks.results import Work
from plagcheck.checks.versions import ATTEMPT, CURRENT, DRAFT, Version
from plagcheck.matching.passages import align
from plagcheck.matching.results import Pair, Span
from plagcheck.messages import Message

MOMENTS = "handed_in", "dated", "uploaded", "created", "modified"
MOST_EARLIER = 10  # versions that are searched for the passages, the latest of them


@dataclass(frozen=True)
class Stage:
    title: str
    moments: Sequence[tuple[str, datetime]]
    had: str = ""  # of the passages


def chronologies(works: Mapping[str, Work], pair: Pair) -> dict[str, list[Stage]]:
    """Of each of a pair's two works, by its key."""
    return {
        pair.a: _stages(works[pair.a], [(passage.a_start, passage.a_end) for passage in pair.passages]),
        pair.b: _stages(works[pair.b], [(passage.b_start, passage.b_end) for passage in pair.passages]),
    }


def _stages(work: Work, passages: Sequence[Span]) -> list[Stage]:
    """The oldest first. `passages` are the pair's, in this work's text and in the order of their numbers."""
    stages, seen = [], set[int]()
    counts = {ATTEMPT: 0, DRAFT: 0, CURRENT: 0}
    for version in work.history[-MOST_EARLIER - 1 :]:
        had = _had(work, version, passages) if version.text and passages else None
        if version.kind == DRAFT and not had:  # most earlier work has nothing to do with this
            continue
        counts[version.kind] += 1
        said = ""
        if new := sorted((had or set()) - seen):
            said = Message("drafts.first_had", count=len(new), numbers=", ".join(map(str, new)))
        elif had is not None and not had:
            said = Message("drafts.had_none")
        seen.update(new)
        moments = [(Message(f"drafts.{name}"), at) for name in MOMENTS if (at := getattr(version, name))]
        stages.append(Stage(Message(f"drafts.version_{version.kind}", number=counts[version.kind]), moments, said))
    return [stage for stage in stages if stage.moments or stage.had]


def _had(work: Work, version: Version, passages: Sequence[Span]) -> set[int]:
    """The numbers of the passages that are mostly in an earlier version too."""
    kept = align(work.text, version.text)
    return {
        number
        for number, (start, end) in enumerate(passages, 1)
        if 2 * sum(max(0, min(end, each.a_end) - max(start, each.a_start)) for each in kept) > end - start
    }
