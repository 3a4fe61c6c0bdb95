"""Runs a check on what the command line was given."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from plagcheck.checks.identity import authors_of
from plagcheck.checks.omissions import omissions
from plagcheck.checks.results import Check, Work
from plagcheck.cli.arguments import SET_ASIDE
from plagcheck.cli.entries import entries, sort_out, take_in
from plagcheck.cli.loading import latest, load
from plagcheck.cli.output import Failure
from plagcheck.intake.results import Choices, Intake
from plagcheck.intake.unpacking import Progress
from plagcheck.matching.settings import Settings
from plagcheck.reports.check import distinct_names


def run_check(arguments: Namespace, workspace: Path, progress: Progress) -> tuple[Check, Intake, Callable[[], bytes]]:
    """The check, how the files were understood, and the report's context. Works are keyed by their names."""
    settings = _settings(arguments)
    # A template or a source may lie in the class's folder, and so may the last report.
    last_report = [arguments.output] if arguments.output else []
    class_entries = entries(arguments.paths, without=[*arguments.template, *arguments.source, *last_report])
    source_entries = entries(arguments.source, without=[*(entry.path for entry in class_entries), *last_report])
    template_entries = entries(arguments.template, without=last_report)

    templates = load(sort_out(template_entries, Choices(grouping="files"), workspace, progress), progress)
    if templates and all(template.reason for template in templates):
        raise Failure(f"The template {templates[0].name} could not be read. {templates[0].reason}")
    intake = take_in(class_entries, arguments, workspace, progress)
    if intake.left_out and not intake.submissions:
        raise Failure(f"{intake.left_out[0].origin}: {intake.left_out[0].refusal}")
    students = load(intake, progress, arguments.all_attempts)
    source_intake = sort_out(source_entries, Choices(), workspace, progress)
    sources = [replace(source, is_source=True) for source in load(source_intake, progress)]
    works = _by_name(students + sources, authors_of(latest(intake), latest(source_intake)))

    from plagcheck.checks import assembly

    inputs = assembly.Inputs(works, templates, settings)
    report = assembly.compare_wording(inputs, progress)
    if not arguments.no_paraphrase:
        report = assembly.compare_meaning(inputs, report, progress)
    check = assembly.assemble(inputs, report, _title(arguments))
    if not arguments.case_file:  # which says nothing of other students' files
        files = ((file.origin, file.refusal) for file in intake.left_out)
        unused = omissions(files, templates + sources, any_work=bool(students), named=not arguments.hide_names)
        check = replace(check, notices=[*check.notices, *unused])
    return check, intake, report.context


def _by_name(works: list[Work], authors: list[set[str]]) -> dict[str, Work]:
    named = zip(distinct_names([work.name for work in works]), works, authors, strict=True)
    return {name: replace(work, name=name, authors=keys) for name, work, keys in named}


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
