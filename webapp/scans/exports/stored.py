"""A stored report as the `Check` that the exports draw, in a fixed number of queries."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from django.utils import timezone

from plagcheck.checks.omissions import omissions
from plagcheck.checks.results import Check, Finding, Work
from plagcheck.intake.names import distinct_names
from plagcheck.messages import Message, code_of
from plagcheck.sections import Mark, Role
from webapp.courses.left_out import left_out
from webapp.courses.models import Submission
from webapp.local import mid_sentence
from webapp.scans import evidence, hooks
from webapp.scans.history import with_own_sources
from webapp.scans.models import Pair, Scan
from webapp.scans.rulings import Decision, Outcome
from webapp.scans.works import CHANGED, as_checked, load_works, submissions_for

UNREAD_MATERIALS = {"checks.unread_templates", "checks.unread_sources"}
OF_OTHER_STUDENTS = {"archive.hidden_matches"}  # in a case file it would read as a second charge against these two


def whole_check(scan: Scan, *, printed: bool, named: bool = True) -> Check:
    """When `printed` it has the flagged pairs' texts, and otherwise the evidence of the other pairs too."""
    results = {str(result.submission_id): result for result in scan.results.all()}
    now = load_works(scan.assignment_id, Submission.objects.filter(results__scan=scan))
    works = {key: results[key].applied_to(work) for key, work in now.items() if key in results}
    changed = {key for key, work in works.items() if not results[key].fits(work.text)}
    rows = hooks.with_decision(scan.pairs.order_by("rank"))
    rows_left = [row for row in rows if {str(row.a_id), str(row.b_id)} <= works.keys()]
    notices = [notice for notice in scan.notices if code_of(notice) not in UNREAD_MATERIALS]
    notices += _omissions(scan, works, named)
    if not printed:
        evidence.explain(scan, rows_left, works | {key: replace(works[key], status=CHANGED) for key in changed})
        if not all(row.has_evidence for row in rows_left):
            rows_left = [row for row in rows_left if row.has_evidence]
            notices.append(Message("checks.near_pairs_left_out"))

    findings = _findings(scan, rows_left)
    quoted = {key for each in findings if printed and each.pair.flagged for key in (each.pair.a, each.pair.b)}
    if changed & quoted:
        findings = [_without_passages(each) if changed & {each.pair.a, each.pair.b} else each for each in findings]
        notices.append(Message("checks.text_changed"))
    alike = [replace(group, members=[key for key in group.members if key in works]) for group in scan.alike_groups()]
    works = {
        key: work if key in quoted else replace(work, text="", sections=(), marks=_times(work))
        for key, work in works.items()
    }
    return replace(_check(scan, works, findings, notices), alike=alike, task=scan.restated_task())


def one_pair(scan: Scan, a: Submission, b: Submission, copy_for: Submission | None = None) -> Check:
    listed = scan.pairs.between(a.pk, b.pk).first()
    works, finding = evidence.open_any(scan, a.pk, b.pk, listed)
    works = with_own_sources(scan.assignment, works)
    notices: list[str] = [notice for notice in scan.notices if code_of(notice) not in OF_OTHER_STUDENTS]
    if not (listed and finding.compared):
        notices.insert(0, Message("checks.pair_not_listed" if finding.compared else "checks.pair_not_compared"))
    ruling = _ruling(*hooks.ruling(scan.assignment, a, b, copy_for))
    return _check(scan, works, [replace(finding, decision=ruling)], notices)


def one_submission(scan: Scan, submission: Submission) -> Check:
    """With its pairs that are flagged or set apart, and its author's own outcomes."""
    rows = list(hooks.with_decision(scan.pairs.of(submission.pk).exclude(flagged=False, apart="").order_by("rank")))
    works = as_checked(scan, {submission.pk, *(side for row in rows for side in (row.a_id, row.b_id))})
    changed = {key for key, work in works.items() if work.status == CHANGED}
    rows = [row for row in rows if {str(row.a_id), str(row.b_id)} <= works.keys()]
    findings = [
        replace(each, decision=_ruling(*hooks.ruling(scan.assignment, row.a, row.b, submission)))
        if row.decision == Decision.REFERRED
        else each
        for row, each in zip(rows, _findings(scan, rows), strict=True)
    ]
    findings = [_without_passages(each) if changed & {each.pair.a, each.pair.b} else each for each in findings]
    return _check(scan, works, findings, [*scan.notices, *[Message("checks.text_changed")] * bool(changed)])


def _times(work: Work) -> list[Mark]:
    return [mark for mark in work.marks if mark.role in (Role.STARTED, Role.FINISHED)]


def _findings(scan: Scan, rows: list[Pair]) -> list[Finding]:
    outcomes = hooks.outcomes(scan.assignment_id)
    rulings = (_ruling(row.decision, outcomes.get(frozenset((row.a_id, row.b_id)), "")) for row in rows)
    return [
        Finding(row.as_match(), row.file_clues, ruling, group=row.group)
        for row, ruling in zip(rows, rulings, strict=True)
    ]


def _omissions(scan: Scan, works: Mapping[str, Work], named: bool) -> Iterator[Message]:
    """The report counts the templates and sources that could not be read. An export says which, and why."""
    materials = {}
    if UNREAD_MATERIALS.intersection(map(code_of, scan.notices)):
        others = submissions_for(scan.assignment).exclude(pk__in=scan.assignment.submissions.work())
        materials = load_works(scan.assignment_id, others)
    files = ((path, why) for why, paths in left_out(scan.assignment).items() for path in paths)
    return omissions(files, materials.values(), any_work=not all(w.is_source for w in works.values()), named=named)


def _ruling(decision: str, outcome: str) -> str:
    return str(Decision(decision).label) + (f", {mid_sentence(Outcome(outcome).label)}" if outcome else "")


def _check(scan: Scan, works: Mapping[str, Work], findings: list[Finding], notices: list[str]) -> Check:
    keys = sorted(works, key=lambda key: works[key].is_source)  # a source, and not a student, is the "(2)"
    names = distinct_names([works[key].name for key in keys])
    return Check(
        title=f"{scan.assignment.name}, {scan.assignment.course.name}",
        checked_at=timezone.localtime(scan.published_at or scan.created_at),
        version=scan.version,
        works={key: replace(works[key], name=name) for key, name in zip(keys, names, strict=True)},
        findings=findings,
        settings=scan.settings,
        language=scan.language,
        paraphrase_checked=scan.paraphrase_checked,
        notices=[*[Message("checks.still_running")] * (scan.state == Scan.State.RUNNING), *notices],
        templates=scan.template_count,
        sources=scan.source_count,
    )


def _without_passages(finding: Finding) -> Finding:
    """Their offsets point into a text that is gone."""
    without = replace(finding.pair.evidence, passages=[], answers=[], pictures=[])
    return replace(finding, pair=replace(finding.pair, explain=lambda: without))
