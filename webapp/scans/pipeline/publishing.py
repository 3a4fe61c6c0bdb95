"""Making a report the one on show."""

from dataclasses import replace
from itertools import pairwise

from django.utils import timezone

from plagcheck.matching.groups import find_groups
from plagcheck.matching.results import Report
from webapp.scans.models import Pair, Result, Scan, ScanData
from webapp.scans.pipeline.inputs import Inputs, submissions_for
from webapp.scans.pipeline.rows import Rows
from webapp.scans.signals import published

BATCH_ROWS = 500


def publish(scan: Scan, rows: Rows) -> None:
    """Call with the assignment locked. Readers see the old report or the new one, never a mixture."""
    if not rows.drawn_on.issubset(submissions_for(scan.assignment).values_list("pk", flat=True)):
        scan.outdated = True  # work was deleted meanwhile, and nothing of it may come back
        return

    before = scan.assignment.scans.current()
    old_pairs = Pair.objects.filter(scan__in=before)
    ids = {frozenset((a, b)): pk for pk, a, b in old_pairs.values_list("pk", "a_id", "b_id")}
    old_pairs.delete()
    Result.objects.filter(scan__in=before).delete()
    ScanData.objects.filter(scan__in=before).delete()
    before.update(is_current=False)

    fields = rows.totals | {"is_current": True, "published_at": timezone.now()}
    Scan.objects.filter(pk=scan.pk).update(**fields)
    scan.refresh_from_db(fields=list(fields))
    rows.data.scan = scan
    rows.data.save(force_insert=True)
    for result in rows.results:
        result.scan_id = scan.pk
    for pair in rows.pairs:
        pair.scan_id, pair.pk = scan.pk, ids.get(frozenset((pair.a_id, pair.b_id)))
    Result.objects.bulk_create(rows.results, BATCH_ROWS)
    Pair.objects.bulk_create(rows.pairs, BATCH_ROWS)
    published.send(Scan, scan=scan)


def with_earlier_paraphrase(report: Report, given: Inputs) -> Report:
    """A wording report that keeps the last check's paraphrase flags, or they would vanish until that stage ends."""
    before = given.assignment.scans.current().filter(options=vars(report.settings))
    fingerprints = Result.objects.filter(scan__in=before, flagged_count__gt=0).values_list("submission", "fingerprint")
    unchanged = {pk for pk, old in fingerprints if (now := given.pairable.get(str(pk))) and now.fingerprint == old}
    earlier = Pair.objects.filter(scan__in=before, flagged=True, paraphrase=True)
    kept = [pair.as_match() for pair in earlier if {pair.a_id, pair.b_id} <= unchanged]
    if not kept:
        return report
    flagged = [pair for pair in report.pairs if pair.flagged]
    pairs = {frozenset((pair.a, pair.b)): pair for pair in (*report.pairs, *kept, *flagged)}  # the last one wins
    edges = [edge for members in report.groups for edge in pairwise(members)]
    edges += [(pair.a, pair.b) for pair in (*kept, *flagged)]
    return replace(report, pairs=sorted(pairs.values(), key=lambda pair: -pair.score), groups=find_groups(edges))
