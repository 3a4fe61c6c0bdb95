"""Evidence that a report does not store, worked out from its context when somebody looks."""

from collections.abc import Iterable, Mapping

from plagcheck.checks.opening import open_finding
from plagcheck.checks.results import COMPARED, Finding, Work
from webapp.scans.models import Pair, Scan, ScanData
from webapp.scans.works import as_checked


def explain(scan: Scan, pairs: Iterable[Pair], works: Mapping[str, Work] | None = None) -> None:
    """Fill in, without saving, the pairs that have no evidence. Those of a text that has changed since stay without.

    `works` are from `as_checked`, where the caller has them already.
    """
    wanted = {(str(pair.a_id), str(pair.b_id)): pair for pair in pairs if not pair.has_evidence}
    if not wanted:
        return
    from plagcheck.matching.reopening import open_pairs  # or every management command would wait for it

    works = works or as_checked(scan, {int(key) for sides in wanted for key in sides})
    compared = {key for key, work in works.items() if work.status == COMPARED}
    if context := stored_context(scan):
        for opened in open_pairs(context, works, [sides for sides in wanted if compared.issuperset(sides)]):
            wanted[opened.a, opened.b].set_evidence(opened.evidence)


def open_any(scan: Scan, a: int, b: int, listed: Pair | None) -> tuple[dict[str, Work], Finding]:
    """Any two submissions, and how alike they are. `listed` is their row in the report."""
    works = as_checked(scan, [a, b])
    if listed:
        explain(scan, [listed], works)
    finding = Finding(listed.as_match(), listed.file_clues) if listed and listed.has_evidence else None
    return works, open_finding({str(pk): works[str(pk)] for pk in (a, b)}, finding, lambda: stored_context(scan))


def stored_context(scan: Scan) -> bytes:
    """By assignment, since a newer report may have taken this one's place just now."""
    stored = ScanData.objects.filter(scan__assignment=scan.assignment_id).values_list("context", flat=True)
    return bytes(stored.first() or b"")
