"""Results for a person at a terminal. Every string goes in as `Text`, so that none is read as Rich's markup."""

import shutil
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from plagcheck.checks.results import Check, Finding
from plagcheck.cli.output import count, inert
from plagcheck.intake.results import Intake
from plagcheck.matching.results import why_apart
from plagcheck.messages import Message, percent

WIDTH_OF_A_FILE = 120
SHOWN_TERMS = 6
SHOWN_NEAR_MISSES = 3


def render(parts: Iterable[RenderableType], styled: bool) -> str:
    width = shutil.get_terminal_size().columns if styled else WIDTH_OF_A_FILE
    console = Console(width=width, force_terminal=styled, highlight=False)
    with console.capture() as captured:
        for part in parts:
            console.print(part)
    return "".join(f"{line.rstrip()}\n" for line in captured.get().splitlines())


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], figures: Sequence[int] = ()) -> Table:
    """The columns at `figures` are aligned to the right."""
    columns = (
        Column(header, justify="right", no_wrap=True) if number in figures else Column(header, overflow="fold")
        for number, header in enumerate(headers)
    )
    result = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(headers))
    for row in rows:
        result.add_row(*(Text(inert(str(cell))) for cell in row))
    return result


def report_text(check: Check, intake: Intake, styled: bool) -> str:
    return render(_report(check, intake), styled)


def _report(check: Check, intake: Intake) -> Iterable[RenderableType]:
    flagged = check.flagged
    not_compared = check.not_compared
    totals = f"{count(len(check.submissions) - len(not_compared), 'submission')} compared"
    totals += f", {len(not_compared):,} not compared" if not_compared else ""
    yield Text(f"{totals}. {count(len(flagged), 'pair') if flagged else 'No pair'} worth a look.", "bold")
    if intake.layouts:
        yield Text(f"Read as: {', '.join(intake.layouts)}.")
    for each in intake.tables:
        if each.columns.answers:
            yield Text(inert("Answers: " + "; ".join(each.headers[column][:60] for column in each.columns.answers)))
    yield from (Text(inert(notice)) for notice in check.notices)

    for code in dict.fromkeys(finding.pair.apart for finding in check.apart):
        yield _heading("Alike, but not flagged")
        yield Text(why_apart(code))
        yield _pairs(check, [finding for finding in check.apart if finding.pair.apart == code])
    if flagged:
        yield _heading("Pairs worth a look")
        yield _pairs(check, flagged)
        yield _heading("Why")
        yield table(("", ""), ((rank, _why(finding)) for rank, finding in enumerate(flagged, 1)), figures=[0])
    if check.groups:
        yield _heading("Groups")
        members = (", ".join(check.names(group)) for group in check.groups)
        yield table(("", ""), enumerate(members, 1), figures=[0])
    for group in check.alike:
        yield _heading("As if from one outside origin")
        yield Text(Message("matching.alike", count=len(group.members)))
        yield Text(inert(", ".join(check.names(group.members))))
        yield table(("Used by", "Phrase"), ((phrase.used_by, phrase.text) for phrase in group.phrases), figures=[0])
    if check.task:
        yield _heading("What the openings restate")
        yield Text(inert(" ".join(check.task.text.split())))
        yield Text("If that is from the task, give the task with --template.")
    if near := [each for each in check.findings if not (each.pair.flagged or each.pair.apart)][:SHOWN_NEAR_MISSES]:
        yield _heading("The closest pairs that were not flagged")
        yield _pairs(check, near, first=len(flagged) + 1)
    if not_compared:
        yield _heading("Not compared")
        rows = ((work.name, "\n".join(file.name for file in work.files), work.reason) for work in not_compared)
        yield table(("Submission", "Files", "Why"), rows)
    if remarks := [(work.name, "\n".join(work.remarks())) for work in check.submissions if work.remarks()]:
        yield _heading("Notices")
        yield table(("", ""), remarks)


def _heading(title: str) -> Text:
    return Text(f"\n{title}", "bold")


def _pairs(check: Check, findings: Sequence[Finding], first: int = 1) -> Table:
    rows = []
    for rank, finding in enumerate(findings, first):
        pair, (a, b) = finding.pair, check.sides(finding)
        other = f"{b.name} (source)" if b.is_source else b.name
        figures = f"{pair.score:.2f}", f"{pair.cosine:.2f}"
        rows.append((rank, a.name, percent(pair.share_of_a), other, percent(pair.share_of_b), *figures))
    return table(("#", "Submission", "Share", "Similar to", "Share", "Score", "Cosine"), rows, figures=[0, 2, 4, 5, 6])


def _why(finding: Finding) -> str:
    lines = [*finding.pair.reasons, *finding.clues()]
    if terms := finding.pair.rare_terms[:SHOWN_TERMS]:
        lines.append("Rare terms: " + ", ".join(f"{term.term} (in {term.used_by})" for term in terms))
    return "\n".join(lines)
