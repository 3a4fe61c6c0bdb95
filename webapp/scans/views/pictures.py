"""The geometry of the pages' inline SVG."""

import math
from dataclasses import dataclass
from typing import Any

from plagcheck.matching.results import Passage
from webapp.scans.highlight import colour
from webapp.scans.views.entries import Entry

MOST_NODES = 24  # of a group's picture; more would only make a disc
MOST_INITIALS = 8  # past this there is no room for letters
THINNEST_BAND = 0.4  # per cent of a text: a sentence of a thesis must still show


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    count: int
    left: float  # this and the rest in per cent of the chart
    top: float
    height: float
    flagged: bool
    labelled: bool

    @property
    def middle(self) -> float:
        return round(self.left + 2.2, 1)


def histogram(counts: list[int], threshold: float) -> list[Bin]:
    """Heights are square roots: on a plain scale one copy beside a thousand honest essays would not show."""
    tallest = max(counts, default=0)
    bins = []
    for index, count in enumerate(counts):
        low, high = index / len(counts), (index + 1) / len(counts)
        height = round(max(2, 100 * math.sqrt(count / tallest)), 1) if count else 0
        labelled = 0 < count < 100 or count == tallest > 0  # longer figures would run into their neighbours
        flagged = (low + high) / 2 >= threshold
        bins.append(Bin(low, high, count, round(100 * low, 1), 100 - height, height, flagged, labelled))
    return bins


def cluster(entry: Entry, names: dict[int, str], *, hidden: bool) -> dict[str, Any]:
    """Members on a circle around (0, 0), in pixels, with a line for each flagged pair."""
    members = entry.members[:MOST_NODES]
    lettered = len(members) <= MOST_INITIALS
    radius, reach = (13, 8 + 6.5 * len(members)) if lettered else (4, 60)
    first = math.pi if len(members) == 2 else -math.pi / 2
    angles = {member: first + math.tau * index / len(members) for index, member in enumerate(members)}
    at = {m: (round(reach * math.cos(angle)), round(reach * math.sin(angle))) for m, angle in angles.items()}
    xs, ys = zip(*at.values(), strict=True)
    margin = radius + 5
    return {
        "left": min(xs) - margin,
        "top": min(ys) - margin,
        "width": max(xs) - min(xs) + 2 * margin,
        "height": max(ys) - min(ys) + 2 * margin,
        "radius": radius,
        "nodes": [(*at[m], _initials(names[m], hidden=hidden) if lettered else "") for m in members],
        "edges": [
            (*at[pair.a_id], *at[pair.b_id], pair.paraphrase)
            for pair in entry.pairs
            if {pair.a_id, pair.b_id} <= at.keys()
        ],
    }


def _initials(name: str, *, hidden: bool) -> str:
    words = name.split() or [""]
    return words[-1][:2] if hidden or len(words) == 1 else words[0][0] + words[-1][0]


def ribbons(passages: list[Passage], length_a: int, length_b: int) -> list[tuple[int, str, str]]:
    """Each passage's number, classes and outline, from where it lies in the left text to where it lies in the right."""
    shapes = []
    for number, passage in enumerate(passages, 1):
        a0, a1 = _band(passage.a_start, passage.a_end, length_a)
        b0, b1 = _band(passage.b_start, passage.b_end, length_b)
        outline = f"M0 {a0}H18C50 {a0} 50 {b0} 82 {b0}H100V{b1}H82C50 {b1} 50 {a1} 18 {a1}H0Z"
        shapes.append((number, f"{passage.kind} {colour(number)}", outline))
    return shapes


def _band(start: int, end: int, length: int) -> tuple[float, float]:
    top = min(100 * start / length, 100 - THINNEST_BAND)
    return round(top, 2), round(max(100 * end / length, top + THINNEST_BAND), 2)
