"""Groups that mean something: flagged pairs that are about the same text, and that text.

A stretch of a text is kept as a whole number with one bit for each character, so that overlap is one `&`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from plagcheck.arrays import joined_sets
from plagcheck.matching.groups import find_groups

if TYPE_CHECKING:
    from plagcheck.matching.results import Pair, Span

SAME_TEXT = 0.6  # two pairs of one student are about the same text when this much of the longer match is in both
PART = 0.5  # a smaller set joins a group that has this share of its members, and this share of its text in one of them


@dataclass(frozen=True)
class SharedText:
    holder: str  # the member who has the most of it
    spans: "list[Span]"  # in the holder's text
    shares: dict[str, float]  # how much of it each member has, the most first


def members_of(pairs: Iterable["Pair"]) -> set[str]:
    return {name for pair in pairs for name in (pair.a, pair.b)}


def split_groups(flagged: Sequence["Pair"]) -> list[list["Pair"]]:
    """The pairs of each group of three or more, the largest first. A student who copied two texts may be in two."""
    chained = {name for group in find_groups((pair.a, pair.b) for pair in flagged) for name in group}
    pairs = [pair for pair in flagged if pair.a in chained]
    sides = [_sides(pair) for pair in pairs]
    sets = [(sorted(numbers), _union(sides[number] for number in numbers)) for numbers in _about_one_text(sides)]
    sets.sort(key=lambda each: (-len(each[1]) * sum(map(int.bit_count, each[1].values())), each[0]))

    groups: list[tuple[list[int], dict[str, int]]] = []
    groups_of: dict[str, list[int]] = defaultdict(list)  # without those who join later, so that groups cannot chain
    for numbers, own in sets:
        near = Counter(group for name in own for group in groups_of[name])
        homes = (g for g, count in near.most_common() if count >= PART * len(own) and _overlaps(own, groups[g][1]))
        if (home := next(homes, None)) is not None:
            groups[home][0].extend(numbers)
        else:
            for name in own:
                groups_of[name].append(len(groups))
            groups.append((numbers, own))
    found = ([pairs[number] for number in sorted(numbers)] for numbers, _ in groups)
    return sorted((group for group in found if len(members_of(group)) > 2), key=lambda group: -len(members_of(group)))


def _sides(pair: "Pair") -> dict[str, int]:
    in_a = _bits((passage.a_start, passage.a_end) for passage in pair.passages)
    return {pair.a: in_a, pair.b: _bits((passage.b_start, passage.b_end) for passage in pair.passages)}


def _bits(spans: Iterable["Span"]) -> int:
    bits = 0
    for start, end in spans:
        bits |= (1 << end) - (1 << start)
    return bits


def _union(sides: Iterable[dict[str, int]]) -> dict[str, int]:
    joined: dict[str, int] = defaultdict(int)
    for side in sides:
        for name, bits in side.items():
            joined[name] |= bits
    return dict(joined)


def _about_one_text(sides: Sequence[dict[str, int]]) -> list[list[int]]:
    """The pairs' numbers, joined wherever two match nearly the same stretch of one student's text."""
    links = [(number, number) for number in range(len(sides))]
    seen: dict[str, list[tuple[int, int]]] = defaultdict(list)  # each different stretch of a text, and a pair with it
    for number, side in enumerate(sides):
        for name, bits in side.items():
            same = [n for n, other in seen[name] if _both(bits, other) >= SAME_TEXT * max(_size(bits), _size(other))]
            links += ((number, other) for other in same)
            if not same:
                seen[name].append((number, bits))
    return joined_sets(links)


_size = int.bit_count


def _both(one: int, other: int) -> int:
    return _size(one & other)


def _overlaps(own: dict[str, int], group: dict[str, int]) -> bool:
    return any(
        _both(bits, group[name]) >= PART * min(_size(bits), _size(group[name]))
        for name, bits in own.items()
        if name in group
    )


def shared_text(pairs: Sequence["Pair"]) -> SharedText | None:
    """What at least two others have of one member's text, if anything."""
    matches: dict[str, dict[str, int]] = defaultdict(dict)  # in each member's text, what each partner has
    for pair in pairs:
        matches[pair.a][pair.b], matches[pair.b][pair.a] = _sides(pair).values()
    if not matches:
        return None
    holder = max(sorted(matches), key=lambda name: sum(map(_size, matches[name].values())))
    once = twice = 0
    for bits in matches[holder].values():
        once, twice = once | bits, twice | once & bits
    if not twice:
        return None
    # In a large group not every pair is listed. Then a member has as much as its closest partner has of its text.
    sizes = {
        name: _both(matches[holder][name], twice) if name in matches[holder] else max(map(_size, own.values()))
        for name, own in matches.items()
    }
    shares = {name: min(1, size / _size(twice)) for name, size in sizes.items()} | {holder: 1}
    spans = [match.span() for match in re.finditer("1+", f"{twice:b}"[::-1])]
    return SharedText(holder, spans, dict(sorted(shares.items(), key=lambda item: -item[1])))
