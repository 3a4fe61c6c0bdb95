"""How much of one stretch of a text lies in others."""

from collections.abc import Iterable

from plagcheck.matching.results import Span


def is_mostly_in(start: int, end: int, spans: Iterable[Span]) -> bool:
    return 2 * sum(max(0, min(end, last) - max(start, first)) for first, last in spans) > end - start
