"""One student's matches: every flagged pair of theirs with its passages, and their whole text."""

from dataclasses import replace

from plagcheck.checks.results import Check, Finding
from plagcheck.matching.results import why_apart
from plagcheck.reports.pdf import pieces, prose
from plagcheck.reports.pdf.length import cuts
from plagcheck.reports.pdf.report import as_many_as_fit
from plagcheck.reports.pdf.typeset import typeset
from plagcheck.reports.segments import highlights, matching_parts, segments


def matches_pdf(check: Check, key: str) -> bytes:
    """In the text, a number stands for the other text, however many passages the two share."""
    work = check.works[key]
    own = [_from_side(each, key) for each in check.findings if key in (each.pair.a, each.pair.b)]
    flagged = [finding for finding in own if finding.pair.flagged]
    quoted = as_many_as_fit(flagged)
    differing = [pieces.differing(check, finding) for finding in quoted]
    matched = [
        replace(highlight, number=number)
        for number, (finding, differs) in enumerate(zip(quoted, differing, strict=True), 1)
        for highlight in matching_parts(work.text, highlights(finding.pair.passages, "a"), differs[0])[0]
    ]
    content = {
        "title": check.title,
        "name": work.name,
        "notices": [*check.notices, *filter(None, [work.reason]), *work.remarks(), *cuts(check, quoted, flagged)],
        "pairs": [pieces.figures(check, finding) for finding in flagged],
        "evidence": [pieces.evidence(check, *each) for each in zip(quoted, differing, strict=True)],
        "apart": [(check.works[each.pair.b].name, why_apart(each.pair.apart)) for each in own if each.pair.apart],
        "text": prose.blocks(work, segments(work.text, matched, (), (), work.set_aside, work.sections)),
        "method": pieces.method(check),
    }
    return typeset("matches.typ", content)


def _from_side(finding: Finding, key: str) -> Finding:
    return finding if finding.pair.a == key else replace(finding, pair=finding.pair.flipped())
