"""The text that a group's members share, from the stored report."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from plagcheck.matching.results import Pair, Span
from plagcheck.matching.sharing import shared_text
from webapp.scans.models import Scan
from webapp.scans.works import CHANGED, as_checked


@dataclass(frozen=True)
class GroupText:
    whole: str  # the text of the member who has the most of it
    spans: list[Span]
    shares: dict[int, float]  # by submission, the most first
    is_code: bool

    def cut_from(self, whole: str) -> str:
        """`whole` may have had its names blanked."""
        return "\n\n".join(whole[start:end].strip() for start, end in self.spans)

    @property
    def text(self) -> str:
        return self.cut_from(self.whole)


def group_texts(scan: Scan, numbers: Collection[int]) -> dict[int, GroupText]:
    """By group. One has none if its members share no wording, or if the text has changed since the check."""
    pairs: dict[int, list[Pair]] = defaultdict(list)
    rows = scan.pairs.filter(group__in=numbers)
    outlines = rows.outlines()
    for pk, number in rows.filter(pk__in=outlines).values_list("pk", "group"):
        pairs[number or 0].append(outlines[pk])
    found = {number: shared for number, own in pairs.items() if (shared := shared_text(own))}
    works = as_checked(scan, {int(shared.holder) for shared in found.values()}) if found else {}
    return {
        number: GroupText(
            work.text,
            shared.spans,
            {int(key): share for key, share in shared.shares.items()},
            is_code=any(passage.kind == "code" for passage in pairs[number][0].passages),
        )
        for number, shared in found.items()
        if (work := works.get(shared.holder)) and work.status != CHANGED
    }
