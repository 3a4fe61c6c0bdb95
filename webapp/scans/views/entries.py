"""The report's list: which pairs it holds, in what order, and which of them fold into a group."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from plagcheck.checks.grouping import group_numbers
from plagcheck.reports.blanking import Blanker
from webapp.scans import evidence, hooks
from webapp.scans.models import Pair, Scan
from webapp.scans.rulings import Decision

# What a list needs of a pair: light enough to load a whole class's.
FIGURES = (
    "a",
    "b",
    "scan",
    "flagged",
    "apart",
    "score",
    "cosine",
    "share_of_a",
    "share_of_b",
    "paraphrase",
    "translated",
    "b_is_source",
    "group",
)

MOST_REGROUPED = 1000  # pairs; a preview of more keeps the stored groups, since each pair must be aligned for it

KINDS: dict[str, Callable[[Pair], bool]] = {
    "wording": lambda pair: not pair.paraphrase,
    "paraphrase": lambda pair: pair.paraphrase,
    "sources": lambda pair: pair.b_is_source,
}


@dataclass(frozen=True)
class Entry:
    """A pair, or all the pairs of a group, best first."""

    pairs: list[Pair]
    elsewhere: frozenset[int] = frozenset()  # submissions that are in more than one group

    @property
    def best(self) -> Pair:
        return self.pairs[0]

    @property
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


def load(pairs: QuerySet[Pair]) -> list[Pair]:
    return list(hooks.with_decision(pairs).order_by("rank").only(*FIGURES))


def regroup(scan: Scan, pairs: list[Pair], chosen: QuerySet[Pair]) -> None:
    """Put them, without saving, in the groups that they would form if just these, the `chosen`, were flagged."""
    if len(pairs) > MOST_REGROUPED:
        return
    whole = list(chosen.filter(b_is_source=False).order_by("rank"))
    evidence.explain(scan, whole)
    numbers = group_numbers([pair.as_match() for pair in whole])
    for pair in pairs:
        pair.group = numbers.get((str(pair.a_id), str(pair.b_id)))


def grouped(pairs: list[Pair]) -> list[Entry]:
    entries: defaultdict[int | Pair, list[Pair]] = defaultdict(list)
    for pair in pairs:
        entries[pair.group or pair].append(pair)
    memberships = Counter(member for own in entries.values() if own[0].group for member in Entry(own).members)
    twice = frozenset(member for member, groups in memberships.items() if groups > 1)
    return [Entry(own, twice) for own in entries.values()]


def single(pairs: Iterable[Pair]) -> list[Entry]:
    return [Entry([pair]) for pair in pairs]


def narrowed(
    entries: list[Entry], chosen: dict[str, Any], names: dict[int, str], scan: Scan, blank: Blanker
) -> list[Entry]:
    """The entries that the filters leave, sorted. A group stays whole when any of its pairs passes."""
    pairs = [pair for entry in entries for pair in entry.pairs]
    if chosen["q"] or chosen["sort"] == "share":
        evidence.explain(scan, pairs)
    tests: list[Callable[[Pair], bool]] = []
    if kind := KINDS.get(chosen["show"]):
        tests.append(kind)
    if chosen["decision"]:
        tests.append(lambda pair: pair.decision == chosen["decision"])
    if query := (chosen["q"] or "").casefold():
        named = {pk for pk, name in names.items() if query in name.casefold()}
        terms = dict(scan.pairs.exclude(top_terms=[]).values_list("pk", "top_terms"))
        terms |= {pair.pk: pair.top_terms for pair in pairs if "top_terms" not in pair.get_deferred_fields()}
        using = {pk for pk, top in terms.items() if any(query in blank.term(term["term"]).casefold() for term in top)}
        tests.append(lambda pair: pair.a_id in named or pair.b_id in named or pair.pk in using)
    if tests:
        entries = [entry for entry in entries if any(all(test(pair) for test in tests) for pair in entry.pairs)]

    orders: dict[str, Callable[[Pair], Any]] = {
        "share": lambda pair: -pair.top_share,
        "cosine": lambda pair: -pair.cosine,
        "name": lambda pair: min(names[pair.a_id].casefold(), names[pair.b_id].casefold()),
    }
    order = orders.get(chosen["sort"], lambda pair: -pair.score)
    return sorted(entries, key=lambda entry: min(map(order, entry.pairs)))
