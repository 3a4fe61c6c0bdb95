"""A stored report as the `Check` that the exports draw, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import replace

from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone

from plagcheck.matching.compare import open_pair
from plagcheck.matching.results import Evidence, Pair
from plagcheck.reports.check import Check, FileRecord, Finding, Work, count, distinct_names
from webapp.courses.left_out import left_out
from webapp.courses.models import Document, Kind, Submission
from webapp.scans import hooks
from webapp.scans.models import Result, Scan, ScanData
from webapp.scans.rulings import Decision, Outcome

STILL_RUNNING = "The check was still running when this was exported, so the report may yet change."
TEXT_CHANGED = "Some work has changed since this check, so its passages are left out. Export again after the next one."
NOT_COMPARED = (
    "The latest check did not compare these two as they now stand: one was removed, added later, changed, unread or "
    "too short. This file therefore has no figures, and nothing in the texts is marked as matching."
)
WORDING_ONLY = "This pair is not in the latest report. It was compared for this file, by wording only."


def whole_check(scan: Scan, with_texts: bool) -> Check:
    results = {result.submission_id: result for result in scan.results.all()}
    works = _works(scan, Submission.objects.filter(results__scan=scan), results)
    rows = list(hooks.with_decision(scan.pairs.order_by("rank")))
    outcomes = hooks.outcomes(scan.assignment_id)
    findings = [
        Finding(
            row.as_match(), row.file_clues, _ruling(row.decision, outcomes.get(frozenset((row.a_id, row.b_id)), ""))
        )
        for row in rows
    ]
    findings = [finding for finding in findings if {finding.pair.a, finding.pair.b} <= works.keys()]
    notices = [f"Left out: {count(len(paths), 'file')}. {why}" for why, paths in left_out(scan.assignment).items()]
    if with_texts:
        flagged = scan.pairs.filter(flagged=True)
        texts = _texts(Submission.objects.filter(Q(pk__in=flagged.values("a")) | Q(pk__in=flagged.values("b"))))
        changed = {key for key, text in texts.items() if int(key) not in results or not results[int(key)].fits(text)}
        works = {key: replace(work, text=texts.get(key, "")) for key, work in works.items()}
        findings = [_without_passages(each) if changed & {each.pair.a, each.pair.b} else each for each in findings]
        notices += [TEXT_CHANGED] * bool(changed)
    groups = defaultdict(list)
    for key in works:
        if number := results[int(key)].group:
            groups[number].append(key)
    return replace(_check(scan, works, findings, notices), groups=[groups[number] for number in sorted(groups)])


def one_pair(scan: Scan, a: Submission, b: Submission) -> Check:
    both = Submission.objects.filter(pk__in=[a.pk, b.pk])
    texts = _texts(both)
    results = {
        r.submission_id: r for r in scan.results.filter(submission__in=both) if r.fits(texts[str(r.submission_id)])
    }
    works = {key: replace(work, text=texts[key]) for key, work in _works(scan, both, results).items()}
    decision = _ruling(*hooks.ruling(scan.assignment, a, b))
    row = scan.pairs.between(a.pk, b.pk).first()
    if row and len(results) == 2:
        return _check(scan, works, [Finding(row.as_match(), row.file_clues, decision)], [])
    first, second = sorted((str(a.pk), str(b.pk)), key=lambda key: works[key].is_source)
    if sum(result.status == Result.Status.COMPARED for result in results.values()) < 2:
        pair = Pair(first, second, False, 0, 0, lambda: Evidence([], 0, 0, [], []))
        return _check(scan, works, [Finding(pair, decision=decision, compared=False)], [NOT_COMPARED])
    context = bytes(ScanData.objects.values_list("context", flat=True).get(scan=scan))
    pair = open_pair(first, texts[first], second, texts[second], context)
    return _check(scan, works, [Finding(pair, decision=decision)], [WORDING_ONLY])


def _ruling(decision: str, outcome: str) -> str:
    return Decision(decision).label + (f", {Outcome(outcome).label.lower()}" if outcome else "")


def _check(scan: Scan, works: dict[str, Work], findings: list[Finding], notices: list[str]) -> Check:
    return Check(
        title=f"{scan.assignment.name}, {scan.assignment.course.name}",
        checked_at=timezone.localtime(scan.published_at or scan.created_at),
        version=scan.version,
        works=works,
        findings=findings,
        groups=[],
        settings=scan.settings,
        language=scan.language,
        paraphrase_checked=scan.paraphrase_checked,
        notices=[*[STILL_RUNNING] * (scan.state == Scan.State.RUNNING), *notices, *scan.notices],
        templates=scan.template_count,
        sources=scan.source_count,
    )


def _works(scan: Scan, submissions: QuerySet[Submission], results: dict[int, Result]) -> dict[str, Work]:
    files = Document.objects.filter(included=True).only("submission_id", "name", "sha256", "state", "reason")
    found = list(submissions.order_by("name", "pk").prefetch_related(Prefetch("documents", files), "students"))
    works = {}
    for submission, name in zip(found, distinct_names([submission.name for submission in found]), strict=True):
        result = results.get(submission.pk) or Result(status=Result.Status.COMPARED)
        works[str(submission.pk)] = Work(
            name=name,
            files=[
                FileRecord(file.name, file.sha256, file.reason if file.state == Document.State.UNREAD else "")
                for file in submission.documents.all()
            ],
            status=result.status,
            reason=result.reason,
            words=result.words,
            notices=result.notices,
            set_aside=result.asides,
            is_source=submission.kind != Kind.WORK or submission.assignment_id != scan.assignment_id,
            people=[value for s in submission.students.all() for value in (s.name, s.email, s.lms_id) if value],
        )
    return works


def _texts(submissions: QuerySet[Submission]) -> dict[str, str]:
    return {str(submission.pk): submission.text for submission in submissions.prefetch_related("documents")}


def _without_passages(finding: Finding) -> Finding:
    """Their offsets point into a text that is gone."""
    evidence = replace(finding.pair.evidence, passages=[])
    return replace(finding, pair=replace(finding.pair, explain=lambda: evidence))
