"""Runs a check on what the command line was given."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from plagcheck.checks.omissions import omissions
from plagcheck.checks.results import Check
from plagcheck.cli.arguments import SET_ASIDE
from plagcheck.cli.given import read_given
from plagcheck.cli.output import Failure
from plagcheck.intake.results import Intake
from plagcheck.matching.results import Report
from plagcheck.matching.settings import Settings
from plagcheck.messages import Message
from plagcheck.stopping import Progress

if TYPE_CHECKING:
    from plagcheck.checks.assembly import Inputs


def run_check(
    arguments: Namespace, workspace: Path, progress: Progress, all_evidence: bool
) -> tuple[Check, Intake, Callable[[], bytes]]:
    """The check, how the files were understood, and the report's context. Works are keyed by their names."""
    settings = _settings(arguments)
    given = read_given(arguments, workspace, progress)
    works, unknown_partners = given.works, list[str]()
    if arguments.partners:
        from plagcheck.cli.partners import with_partners

        share_all = arguments.partners_share != "data"
        works, unknown_partners = with_partners(works, arguments.partners, share_all=share_all)

    from plagcheck.checks import assembly  # slow to import, so not before the files are being read

    inputs = assembly.Inputs(works, given.templates, settings, whos=given.whos)
    if arguments.archive:
        from plagcheck.cli.matched import with_archive

        progress("searching the archive", 0, 0)
        inputs = with_archive(inputs, arguments.archive, given.origins)
    inputs, report = _compare(inputs, progress, paraphrase=not arguments.no_paraphrase, all_evidence=all_evidence)
    check = assembly.assemble(inputs, report, _title(arguments))
    if not arguments.case_file:  # which says nothing of other students' files
        notices = [*check.notices, *_omissions(inputs, given.intake, named=not arguments.hide_names)]
        if unknown_partners and not arguments.hide_names:
            notices.append(Message("answers.unknown_partners", names=", ".join(unknown_partners)))
        check = replace(check, notices=notices)
    return check, given.intake, report.context


def _omissions(inputs: "Inputs", intake: Intake, *, named: bool) -> Iterator[Message]:
    files = ((file.origin, file.refusal) for file in intake.left_out)
    sources = [work for work in inputs.works.values() if work.is_source]
    return omissions(files, [*inputs.templates, *sources], any_work=len(sources) < len(inputs.works), named=named)


def _compare(inputs: "Inputs", progress: Progress, *, paraphrase: bool, all_evidence: bool) -> tuple["Inputs", Report]:
    """The report, and its inputs: work that holds the check up is listed in those as too slow."""
    from plagcheck.checks import assembly, deadlines, fetching

    def both_stages(given: "Inputs", progress: Progress) -> Report:
        wording = assembly.compare_wording(given, progress)
        return assembly.compare_meaning(given, wording, progress) if paraphrase else wording

    while True:
        try:
            return inputs, fetching.report_in_time(both_stages, inputs, progress, all_evidence=all_evidence)
        except deadlines.AtFault as fault:
            inputs = fault.without(inputs)
        except deadlines.Overdue as error:
            raise Failure(str(error)) from None


def _title(arguments: Namespace) -> str:
    """The first path may be called after a student."""
    is_safe = len(arguments.paths) == 1 and not (arguments.hide_names or arguments.copy_for)
    return str(arguments.title or (arguments.paths[0].resolve().stem if is_safe else "Assignment"))


def _settings(arguments: Namespace) -> Settings:
    figures = ("score_threshold", "cosine_threshold", "shortest_passage", "weighting")
    values = {name: getattr(arguments, name) for name in figures}
    values |= {f"set_aside_{kind}": kind not in arguments.count for kind in SET_ASIDE}
    try:
        return Settings(**values)
    except ValueError as error:
        raise Failure(str(error)) from None
