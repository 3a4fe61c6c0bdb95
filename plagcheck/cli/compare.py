"""`plagcheck compare`."""

import secrets
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from plagcheck.checks.opening import open_finding
from plagcheck.checks.results import COMPARED, Check, Finding
from plagcheck.cli.checking import run_check
from plagcheck.cli.output import Failure, warn
from plagcheck.cli.overwriting import refuse_to_overwrite
from plagcheck.cli.progress import progress_bar
from plagcheck.intake.results import Intake
from plagcheck.reports.data import to_csv, to_json
from plagcheck.reports.hiding import hide_names
from plagcheck.reports.pdf.typeset import NotTypeset
from plagcheck.scratch import scratch_folder


def run(arguments: Namespace) -> None:
    form = _format(arguments)
    with scratch_folder() as workspace, progress_bar() as progress:
        check, intake, context = run_check(arguments, workspace, progress, all_evidence=form in ("json", "csv"))
        progress("writing the report", 0, 0)
        if arguments.case_file:
            check = replace(check, findings=[_finding(check, arguments.case_file, context)])
        if arguments.hide_names:
            check = hide_names(check, _aliases(check))
        try:
            content = _render(check, intake, form, arguments)
        except NotTypeset as refusal:
            raise Failure(str(refusal)) from None
    if form in ("csv", "json"):
        for notice in check.notices:
            warn(notice)
    if form == "csv":  # a list of pairs has no place for these
        for work in check.not_compared:
            warn(f"{work.name} was not compared. {work.reason}")
    if arguments.output:
        arguments.output.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)


def _format(arguments: Namespace) -> str:
    """Also refuses now what would otherwise fail only after the long work."""
    output: Path | None = arguments.output
    ending = output.suffix.lower().lstrip(".") if output else ""
    form = arguments.format or (
        "pdf" if arguments.case_file else ending if ending in ("json", "csv", "pdf") else "table"
    )
    if arguments.case_file and form != "pdf":
        raise Failure("A case file is a PDF: leave out --format.")
    if arguments.copy_for and arguments.copy_for not in (arguments.case_file or ()):
        raise Failure("--copy-for takes one of the two names given to --case-file.")
    if form == "pdf" and not output and sys.stdout.isatty():
        raise Failure("Say where to write the PDF, with --output report.pdf.")
    if output and (output.is_dir() or not output.absolute().parent.is_dir()):
        raise Failure(f"{output}: --output takes a file in a folder that exists.")
    if output:
        given = arguments.paths + arguments.template + arguments.source + arguments.reference_answer
        refuse_to_overwrite(output, [*given, arguments.partners] if arguments.partners else given)
    return form


def _render(check: Check, intake: Intake, form: str, arguments: Namespace) -> bytes:
    if arguments.case_file:
        from plagcheck.reports.pdf.case_file import case_file_pdf

        return case_file_pdf(check, check.findings[0], copy_for=arguments.copy_for)
    if form == "pdf":
        from plagcheck.reports.pdf.report import report_pdf

        return report_pdf(check)
    if form == "table":
        from plagcheck.cli.tables import report_text

        return report_text(check, intake, styled=not arguments.output and sys.stdout.isatty()).encode()
    return (to_json(check) if form == "json" else to_csv(check)).encode()


def _aliases(check: Check) -> dict[str, str]:
    """Numbered at random, since the alphabet would give the names away."""
    aliases: dict[str, str] = {}
    for label, is_source in (("Student", False), ("Source", True)):
        keys = [key for key, work in check.works.items() if work.is_source == is_source]
        secrets.SystemRandom().shuffle(keys)
        aliases |= {key: f"{label} {number}" for number, key in enumerate(keys, 1)}
    return aliases


def _finding(check: Check, names: list[str], context: Callable[[], bytes]) -> Finding:
    compared = {work.name: key for key, work in check.works.items() if work.status == COMPARED}
    names = [compared.get(name, name) for name in names]
    if len(set(names) & set(compared.values())) < 2:
        raise Failure(f"--case-file takes two of the submissions that were compared: {', '.join(compared)}.")
    listed = next((finding for finding in check.findings if {finding.pair.a, finding.pair.b} == set(names)), None)
    return open_finding({name: check.works[name] for name in names}, listed, context)
