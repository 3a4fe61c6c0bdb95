"""The numbers that manuscripts and legal papers print in the margin, beside every line or every fifth."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from plagcheck.reading.lines import Line

FEWEST = 4  # numbers on a page
STEPS = (1, 2, 5, 10)
# Beside shorter lines, counting numbers are a table's first column, or those of the questions in a test.
SHORTEST_LINE = 25  # characters

_AT_LEFT = re.compile(r"(\d{1,5})(?: |$)")
_AT_RIGHT = re.compile(r"(?:^| )(\d{1,5})$")


def without_line_numbers(lines: Sequence[Line]) -> Sequence[Line]:
    lines = _without(lines, [_AT_LEFT.match(line.text) for line in lines], "left")
    return _without(lines, [_AT_RIGHT.search(line.text[-7:]) for line in lines], "right")


def _without(lines: Sequence[Line], matches: list[re.Match[str] | None], side: str) -> Sequence[Line]:
    """They count up in even steps, and lie further out than the lines that have none."""
    numbered = {index: match for index, match in enumerate(matches) if match and not lines[index].typed}
    if len(numbered) < FEWEST:
        return lines
    outward = [-line.left if side == "left" else line.right for line in lines]
    size, edge = median(line.size for line in lines), median(outward[index] for index in numbered)
    numbered = {index: match for index, match in numbered.items() if abs(outward[index] - edge) < size}
    steps = Counter(int(b[1]) - int(a[1]) for a, b in pairwise(numbered.values()))
    if len(numbered) < FEWEST or max(steps[step] for step in STEPS) < 0.75 * steps.total():
        return lines
    others = sorted(outward[index] for index in range(len(lines)) if index not in numbered)
    if sum(place > edge - size / 2 for place in others) > min(2, len(lines) // 10):  # a header or a footer may
        return lines
    # Where most lines have a number, the few others say nothing of where the text starts.
    margin = others[len(others) * 3 // 4] if len(others) > len(numbered) else edge
    kept = list(lines)
    for index, match in numbered.items():
        line = lines[index]
        if side == "left":
            kept[index] = replace(line, text=line.text.removeprefix(match[0]), left=-margin)
        else:
            kept[index] = replace(line, text=line.text.removesuffix(match[0]), right=margin)
    kept = [line for line in kept if line.text]
    lengths = sorted(len(line.text) for line in kept)
    return kept if kept and lengths[len(lengths) * 3 // 4] >= SHORTEST_LINE else lines
