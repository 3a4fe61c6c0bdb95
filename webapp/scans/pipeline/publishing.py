"""Making a report the one on show."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from operator import itemgetter
from typing import Any, TypeVar

from django.db.models import F, QuerySet
from django.utils import timezone

from plagcheck.matching.results import Report
from webapp.scans import hooks
from webapp.scans.models import Pair, Result, Scan, ScanData
from webapp.scans.pipeline.inputs import Inputs
from webapp.scans.pipeline.rows import Rows
from webapp.scans.pipeline.state import start_check
from webapp.scans.signals import published
from webapp.scans.works import submissions_for

Row = TypeVar("Row", Pair, Result)
Values = Mapping[str, Any]  # of a row, by field

BATCH_ROWS = 500
TEXT = ("submission", "fingerprint", "is_source")


def publish(scan: Scan, rows: Rows, data: ScanData) -> None:
    """Call with the assignment locked. Readers see the old report or the new one, never a mixture."""
    if _lost_work(scan, rows):
        return

    before = scan.assignment.scans.current()
    is_other_work = _texts(Result.objects.filter(scan__in=before).only(*TEXT)) != _texts(rows.results)
    old_pairs = Pair.objects.filter(scan__in=before)
    ids = {_sides(old): old["id"] for old in old_pairs.values("id", "a_id", "b_id")}
    old_pairs.delete()
    Result.objects.filter(scan__in=before).delete()
    ScanData.objects.filter(scan__in=before).delete()
    before.update(is_current=False)

    _store_totals(scan, rows)
    data.scan = scan
    data.save(force_insert=True)
    for result in rows.results:
        result.scan_id = scan.pk
    for pair in rows.pairs:
        pair.scan_id, pair.pk = scan.pk, ids.get(_sides(vars(pair)))
    Result.objects.bulk_create(rows.results, BATCH_ROWS)
    Pair.objects.bulk_create(rows.pairs, BATCH_ROWS)
    published.send(Scan, scan=scan)
    # Later assignments take this work as a source. Their own work has not changed, so their checks start no more.
    if is_other_work:
        for later in scan.assignment.later.exclude(scans=None).order_by("pk"):
            start_check(later, scan.started_by)


def _texts(results: Iterable[Result]) -> set[tuple[int, str]]:
    return {(result.submission_id, result.fingerprint) for result in results if not result.is_source}


def amend(scan: Scan, rows: Rows) -> None:
    """As `publish`, for the scan that is on show already. Only the rows that differ are written."""
    if _lost_work(scan, rows) or not ScanData.objects.filter(scan=scan).update(wording={}):
        scan.outdated = True
        return
    _store_totals(scan, rows)
    _reconcile(scan, scan.results.all(), rows.results, itemgetter("submission_id"))
    _reconcile(scan, scan.pairs.all(), rows.pairs, _sides)
    published.send(Scan, scan=scan)


def _lost_work(scan: Scan, rows: Rows) -> bool:
    """Whether work was deleted meanwhile. Nothing of it may come back, so the check starts again."""
    lost = not rows.drawn_on.issubset(submissions_for(scan.assignment).values_list("pk", flat=True))
    scan.outdated |= lost
    return lost


def _store_totals(scan: Scan, rows: Rows) -> None:
    fields = rows.totals | {"is_current": True, "published_at": timezone.now()}
    fields["notices"] = [*rows.totals["notices"], *hooks.archive_notices(scan.assignment)]
    Scan.objects.filter(pk=scan.pk).update(**fields)
    scan.refresh_from_db(fields=list(fields))


def _sides(pair: Values) -> frozenset[int]:
    return frozenset((pair["a_id"], pair["b_id"]))


def _reconcile(scan: Scan, stored: QuerySet[Row], wanted: list[Row], key_of: Callable[[Values], Hashable]) -> None:
    """Make the stored rows the wanted ones. A row that changes keeps its id."""
    fields = [field.attname for field in stored.model._meta.fields if field.name not in ("id", "scan", "rank")]
    values_of = itemgetter(*fields)
    outdated = {key_of(old): old for old in stored.values()}
    moved: dict[int, list[int]] = defaultdict(list)
    fresh = []
    for row in wanted:
        old = outdated.get(key := key_of(vars(row)))
        row.scan_id, row.pk = scan.pk, old["id"] if old else None
        if not old or values_of(vars(row)) != values_of(old):
            fresh.append(row)
            continue
        del outdated[key]
        if isinstance(row, Pair) and (places := row.rank - old["rank"]):  # one new flag moves all below it alike
            moved[places].append(row.pk)
    stored.filter(pk__in=[old["id"] for old in outdated.values()]).delete()
    stored.bulk_create(fresh, BATCH_ROWS)
    for places, ids in moved.items():
        scan.pairs.filter(pk__in=ids).update(rank=F("rank") + places)


def with_earlier_paraphrase(report: Report, given: Inputs) -> Report:
    """A wording report that keeps the last check's paraphrase flags, or they would vanish until that stage ends."""
    before = given.assignment.scans.current().first()
    if not before or before.settings != report.settings:
        return report
    fingerprints = before.results.filter(flagged_count__gt=0).values_list("submission", "fingerprint")
    unchanged = {pk for pk, old in fingerprints if str(pk) in given.readable and given.fingerprints[str(pk)] == old}
    earlier = before.pairs.filter(flagged=True, paraphrase=True)
    kept = [pair.as_match() for pair in earlier if {pair.a_id, pair.b_id} <= unchanged]
    if not kept:
        return report
    flagged = [pair for pair in report.pairs if pair.flagged or pair.apart]
    pairs = {frozenset((pair.a, pair.b)): pair for pair in (*report.pairs, *kept, *flagged)}  # the last one wins
    return replace(report, pairs=sorted(pairs.values(), key=lambda pair: -pair.score))
