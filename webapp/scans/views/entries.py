"""The report's list: which pairs it holds, in what order, and which of them fold into a group."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from plagcheck.matching.groups import find_groups
from webapp.scans import hooks
from webapp.scans.models import Pair
from webapp.scans.rulings import Decision


class Link(NamedTuple):
    """A pair's figures without its evidence: light enough to load a whole class's."""

    pk: int
    a: int
    b: int
    flagged: bool
    score: float
    cosine: float
    share_of_a: float
    share_of_b: float
    paraphrase: bool
    b_is_source: bool
    group: int | None
    decision: str


KINDS: dict[str, Callable[[Link], bool]] = {
    "wording": lambda link: not link.paraphrase,
    "paraphrase": lambda link: link.paraphrase,
    "sources": lambda link: link.b_is_source,
}


@dataclass(frozen=True)
class Entry:
    """A pair, or all the pairs of a group, best first."""

    links: list[Link]

    @property
    def best(self) -> Link:
        return self.links[0]

    @property
    def members(self) -> list[int]:
        return list(dict.fromkeys(member for link in self.links for member in (link.a, link.b)))

    @property
    def top_share(self) -> float:
        return max(max(link.share_of_a, link.share_of_b) for link in self.links)

    @property
    def open_count(self) -> int:
        return sum(link.decision == Decision.OPEN for link in self.links)

    @property
    def decision(self) -> str:
        """Empty when its pairs were decided differently."""
        return self.best.decision if all(link.decision == self.best.decision for link in self.links) else ""


def reaching(score: float, cosine: float) -> Q:
    return Q(score__gte=score) | Q(cosine__gte=cosine)


def load(pairs: QuerySet[Pair]) -> list[Link]:
    return list(map(Link._make, hooks.with_decision(pairs).order_by("rank").values_list(*Link._fields)))


def regrouped(links: list[Link]) -> list[Link]:
    """With the groups that they would form if just these were flagged. A source joins nobody into a group."""
    groups = find_groups((str(link.a), str(link.b)) for link in links if not link.b_is_source)
    group_of = {int(member): number for number, group in enumerate(groups, 1) for member in group}
    return [link._replace(group=group_of.get(link.b)) for link in links]


def grouped(links: list[Link]) -> list[Entry]:
    entries: defaultdict[int | Link, list[Link]] = defaultdict(list)
    for link in links:
        entries[link.group or link].append(link)
    return [Entry(links) for links in entries.values()]


def single(links: Iterable[Link]) -> list[Entry]:
    return [Entry([link]) for link in links]


def narrowed(entries: list[Entry], chosen: dict[str, Any], names: dict[int, str], pairs: QuerySet[Pair]) -> list[Entry]:
    """The entries that the filters leave, sorted. A group stays whole when any of its pairs passes."""
    tests: list[Callable[[Link], bool]] = []
    if kind := KINDS.get(chosen["show"]):
        tests.append(kind)
    if chosen["decision"]:
        tests.append(lambda link: link.decision == chosen["decision"])
    if query := (chosen["q"] or "").casefold():
        named = {pk for pk, name in names.items() if query in name.casefold()}
        terms = pairs.values_list("pk", "top_terms")
        using = {pk for pk, top in terms if any(query in term["term"].casefold() for term in top)}
        tests.append(lambda link: link.a in named or link.b in named or link.pk in using)
    if tests:
        entries = [entry for entry in entries if any(all(test(link) for test in tests) for link in entry.links)]

    orders: dict[str, Callable[[Link], Any]] = {
        "share": lambda link: -max(link.share_of_a, link.share_of_b),
        "cosine": lambda link: -link.cosine,
        "name": lambda link: min(names[link.a].casefold(), names[link.b].casefold()),
    }
    order = orders.get(chosen["sort"], lambda link: -link.score)
    return sorted(entries, key=lambda entry: min(map(order, entry.links)))
