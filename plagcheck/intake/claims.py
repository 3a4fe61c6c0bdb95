"""What a layout says about one file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from re import Match, Pattern

from plagcheck.intake.results import Submission
from plagcheck.intake.unpacking import Item


@dataclass(frozen=True)
class Claim:
    item: Item
    work: Submission | None = None  # whose it is, holding this file alone; None for what is nobody's hand-in
    assignment: str = ""  # for downloads that can mix several
    left_out: str = ""  # why it is nobody's, when the teacher should know
    download: tuple[str, ...] | None = None  # the folder of its class, where the owner is no more than a name


Layout = Callable[[Sequence[Item]], Iterator[Claim]]


@dataclass(frozen=True)
class Found:
    """A file with a folder or name of the kind that an LMS makes."""

    item: Item
    match: Match[str]
    depth: int  # which part of the path matched

    @property
    def folder(self) -> tuple[str, ...]:
        return self.item.parts[: self.depth]

    def work_name(self) -> tuple[str, ...]:
        """The file's path without what the LMS put before it."""
        own = self.match.groupdict().get("file")
        return (*([own] if own else []), *self.item.parts[self.depth + 1 :]) or self.item.parts[-1:]


def find(pattern: Pattern[str], items: Sequence[Item], start: int = 0) -> list[Found]:
    """The outermost match counts: anything further in was named by a student."""
    found = []
    for item in items:
        for depth, part in enumerate(item.parts[start:], start):
            if match := pattern.fullmatch(part):
                found.append(Found(item, match, depth))
                break
    return found
