"""Saying what played no part in a check, though it is nobody's in the class."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from plagcheck.checks.results import Work
from plagcheck.messages import Message

MOST_NAMED = 10  # files left out for one reason; a class's working copies would bury the report


def omissions(
    files: Iterable[tuple[str, str]], materials: Iterable[Work], *, any_work: bool, named: bool
) -> Iterator[Message]:
    """`files` are the path of each file that became no submission, and why. `materials` are templates and sources."""
    by_reason = defaultdict(list)
    for name, reason in (*files, *((work.name, work.reason) for work in materials if work.reason)):
        by_reason[reason].append(name)
    for reason, names in by_reason.items():
        if named and len(names) <= MOST_NAMED:
            yield Message("checks.left_out_by_name", names=", ".join(names), reason=reason)
        else:
            yield Message("checks.left_out", count=len(names), reason=reason)
    if not any_work:
        yield Message("checks.no_work")
