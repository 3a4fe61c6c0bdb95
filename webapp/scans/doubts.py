"""The pairs of a report that may be one student's, and about which the teacher has yet to say."""

from dataclasses import dataclass

from plagcheck.checks.doubts import POSSIBLY_ONE
from webapp.courses.models import Submission
from webapp.courses.roster import whos_of
from webapp.scans.models import Scan


@dataclass(frozen=True)
class Doubt:
    """Is `new` the work of whoever handed in `known`?"""

    known: Submission
    new: Submission
    share: float  # of `new`, how much is in `known` too
    in_class: bool  # otherwise `new` is a source, or earlier work


def open_doubts(scan: Scan) -> list[Doubt]:
    doubtful = scan.pairs.filter(apart=POSSIBLY_ONE, a__removed=False, b__removed=False).order_by("rank")
    pairs = list(doubtful.select_related("a", "b").defer("evidence"))
    if not pairs:
        return []
    whos = whos_of(Submission.objects.filter(pk__in={side for pair in pairs for side in (pair.a_id, pair.b_id)}))
    doubts = []
    for pair in pairs:
        if str(pair.b_id) in whos[pair.a_id].not_with:  # answered since the check
            continue
        known, new = pair.a, pair.b
        if not pair.b_is_source:
            known, new = sorted((known, new), key=lambda side: (not whos[side.pk].is_named, side.pk))
        share = pair.share_of_a if new == pair.a else pair.share_of_b
        doubts.append(Doubt(known, new, share or 0, in_class=not pair.b_is_source))
    return doubts
