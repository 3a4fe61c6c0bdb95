"""The report: totals, what was not compared, the flagged pairs, and their passages in full."""

from collections.abc import Iterable

from plagcheck.checks.results import Check, Finding
from plagcheck.matching.results import why_apart
from plagcheck.messages import Message, gettext, local_format, ngettext
from plagcheck.reports.pdf import pieces
from plagcheck.reports.pdf.length import cuts, shortened
from plagcheck.reports.pdf.typeset import typeset

MOST_QUOTED = 1_000_000  # characters of passages, about 250 pages; 500 identical essays would fill thousands


def report_pdf(check: Check) -> bytes:
    flagged = check.flagged
    quoted = as_many_as_fit(flagged)
    not_compared = check.not_compared
    notices = [*check.notices, *cuts(check, quoted, flagged)]
    if len(quoted) < len(flagged):
        notices.append(
            ngettext(
                "Passages are printed for the first {count:,} pair only, as all would fill hundreds more pages. "
                "The others' are in their case files and in the JSON export.",
                "Passages are printed for the first {count:,} pairs only, as all would fill hundreds more pages. "
                "The others' are in their case files and in the JSON export.",
                len(quoted),
            )
        )
    compared = len(check.submissions) - len(not_compared)
    totals = [
        (compared, ngettext("compared", "compared", compared)),
        (len(not_compared), gettext("not compared")),
        (len(flagged), ngettext("pair worth a look", "pairs worth a look", len(flagged))),
        (len(check.groups), ngettext("group", "groups", len(check.groups))),
    ]
    content = {
        "title": check.title,
        "checked": pieces.when(check.checked_at),
        "totals": [(local_format("{:,}", number), label) for number, label in totals],
        "notices": notices,
        "pairs": [pieces.figures(check, finding) | {"group": finding.group} for finding in flagged],
        "evidence": [pieces.evidence(check, finding, pieces.differing(check, finding)) for finding in quoted],
        "groups": [check.names(group) for group in check.groups],
        "alike": [
            {
                "why": Message("matching.alike", count=len(group.members)),
                "names": check.names(group.members),
                "phrases": [(phrase.text, local_format("{:,}", phrase.used_by)) for phrase in group.phrases],
            }
            for group in check.alike
        ],
        "apart": [([work.name for work in check.sides(each)], why_apart(each.pair.apart)) for each in check.apart],
        "not_compared": [(work.name, [file.name for file in work.files], work.reason) for work in not_compared],
        "remarks": [(work.name, work.remarks()) for work in check.submissions if work.remarks()],
        "method": pieces.method(check),
    }
    return typeset("report.typ", content)


def as_many_as_fit(findings: Iterable[Finding]) -> list[Finding]:
    fitting, quoted = [], 0
    for finding in map(shortened, findings):
        if quoted > MOST_QUOTED:
            break
        fitting.append(finding)
        quoted += sum(p.a_end - p.a_start + p.b_end - p.b_start for p in finding.pair.passages)
    return fitting
