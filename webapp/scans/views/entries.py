"""The report's list: which pairs it holds, in what order, and which of them fold into a group."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import accumulate, islice
from typing import Any

from django.db.models import IntegerField, Q
from django.db.models.functions import Cast

from plagcheck.checks.grouping import group_numbers
from plagcheck.reports.blanking import Blanker
from webapp.scans import evidence, hooks
from webapp.scans.models import Pair, Scan
from webapp.scans.rulings import Decision
from webapp.scans.searching import pairs_matching

# Most unflagged pairs store no evidence. To sort or group a list, so many are aligned, of so many words in all.
MOST_ALIGNED, MOST_WORDS = 30, 60_000
MOST_REGROUPED = 1000  # pairs; a preview of more keeps the stored groups


@dataclass(eq=False)
class Link:
    """What a list needs of a `Pair`: light enough to load a whole class's."""

    pk: int
    a_id: int
    b_id: int
    flagged: bool
    score: float
    cosine: float
    share_of_a: float | None
    share_of_b: float | None
    paraphrase: bool
    translated: bool
    b_is_source: bool
    group: int | None
    decision: str = Decision.OPEN

    @property
    def top_share(self) -> float:
        return max(self.share_of_a or 0, self.share_of_b or 0)


KINDS: dict[str, Callable[[Link], bool]] = {
    "wording": lambda pair: not pair.paraphrase,
    "paraphrase": lambda pair: pair.paraphrase,
    "sources": lambda pair: pair.b_is_source,
}


@dataclass(frozen=True)
class Entry:
    """A pair, or all the pairs of a group, best first."""

    pairs: list[Link]
    elsewhere: frozenset[int] = frozenset()  # submissions that are in more than one group

    @property
    def best(self) -> Link:
        return self.pairs[0]

    @cached_property
    def members(self) -> list[int]:
        return list(dict.fromkeys(member for pair in self.pairs for member in (pair.a_id, pair.b_id)))

    @property
    def anchor(self) -> int:
        """The member by which an address names this group, since groups are renumbered by each check."""
        return min(self.members, key=self.elsewhere.__contains__)

    @property
    def top_share(self) -> float:
        return max(pair.top_share for pair in self.pairs)

    @property
    def open_count(self) -> int:
        return sum(pair.decision == Decision.OPEN for pair in self.pairs)

    @property
    def decision(self) -> str:
        """Empty when its pairs were decided differently."""
        return self.best.decision if all(pair.decision == self.best.decision for pair in self.pairs) else ""


def reaching(score: float, cosine: float) -> Q:
    return (Q(score__gte=score) | Q(cosine__gte=cosine, cosine_counts=True)) & Q(apart="")


def load(scan: Scan, which: Q) -> list[Link]:
    columns = [field.name for field in fields(Link) if field.name != "decision"]
    # Django converts each boolean in Python, which would be half the time. As numbers they serve as well.
    flags = {field.name: Cast(field.name, IntegerField()) for field in fields(Link) if field.type is bool}
    links = [
        Link(*row) for row in scan.pairs.filter(which).order_by("rank").values_list(*map(flags.get, columns, columns))
    ]
    decisions = hooks.decisions(scan.assignment_id)
    for link in links if decisions else ():
        link.decision = decisions.get(frozenset((link.a_id, link.b_id)), Decision.OPEN)
    return links


def to_align(scan: Scan, links: Iterable[Link]) -> tuple[list[Link], list[Link]]:
    """Of those with no shares, the highest scores that there is time to align, and the rest."""
    unknown = sorted((link for link in links if link.share_of_a is None), key=lambda link: -link.score)
    words = dict(scan.results.values_list("submission", "words")) if unknown else {}
    totals = accumulate(words.get(link.a_id, 0) + words.get(link.b_id, 0) for link in unknown)
    count = bisect_right(list(islice(totals, MOST_ALIGNED)), MOST_WORDS)
    return unknown[:count], unknown[count:]


def align(scan: Scan, links: Iterable[Link]) -> dict[int, Pair]:
    """Give their shares to those that have none stored. Returns those pairs by id, with all their evidence."""
    wanted = {link.pk: link for link in links if link.share_of_a is None}
    pairs = scan.pairs.in_bulk(wanted)
    evidence.explain(scan, pairs.values())
    for pk, pair in pairs.items():
        wanted[pk].share_of_a, wanted[pk].share_of_b = pair.share_of_a, pair.share_of_b
    return pairs


def regroup(scan: Scan, links: list[Link]) -> dict[int, Pair]:
    """Put them, without saving, in the groups that they would form if just these were flagged. Returns as `align`.

    If that would take aligning too many, they stay in the groups that they have.
    """
    if len(links) > MOST_REGROUPED or to_align(scan, links)[1]:
        return {}
    aligned, in_class = align(scan, links), [link for link in links if not link.b_is_source]
    matches = scan.pairs.filter(pk__in=[link.pk for link in in_class]).outlines()
    matches |= {pk: pair.as_match() for pk, pair in aligned.items()}
    numbers = group_numbers([matches[link.pk] for link in in_class if link.pk in matches])
    for link in links:
        link.group = numbers.get((str(link.a_id), str(link.b_id)))
    return aligned


def grouped(links: list[Link]) -> list[Entry]:
    entries: defaultdict[int | Link, list[Link]] = defaultdict(list)
    for link in links:
        entries[link.group or link].append(link)
    memberships = Counter(member for own in entries.values() if own[0].group for member in Entry(own).members)
    twice = frozenset(member for member, groups in memberships.items() if groups > 1)
    return [Entry(own, twice) for own in entries.values()]


def single(links: Iterable[Link]) -> list[Entry]:
    return [Entry([link]) for link in links]


def narrowed(
    entries: list[Entry], chosen: dict[str, Any], names: dict[int, str], scan: Scan, blank: Blanker
) -> list[Entry]:
    """The entries that the filters leave. A group stays whole when any of its pairs passes."""
    tests: list[Callable[[Link], bool]] = []
    if kind := KINDS.get(chosen["show"]):
        tests.append(kind)
    if chosen["decision"]:
        tests.append(lambda link: link.decision == chosen["decision"])
    if chosen["q"]:
        found = set(scan.pairs.filter(pairs_matching(scan, chosen["q"], names, blank)).values_list("pk", flat=True))
        tests.append(lambda link: link.pk in found)
    if not tests:
        return entries
    return [entry for entry in entries if any(all(test(link) for test in tests) for link in entry.pairs)]


def in_order(entries: list[Entry], by: str, names: dict[int, str]) -> list[Entry]:
    orders: dict[str, Callable[[Link], Any]] = {
        "share": lambda link: (link.share_of_a is None, -link.top_share, -link.score),
        "cosine": lambda link: -link.cosine,
        "name": lambda link: min(names[link.a_id].casefold(), names[link.b_id].casefold()),
    }
    order = orders.get(by, lambda link: -link.score)
    return sorted(entries, key=lambda entry: min(map(order, entry.pairs)))
