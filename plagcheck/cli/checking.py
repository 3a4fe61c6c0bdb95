"""Runs a check on what the command line was given."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from plagcheck.checks.identity import authors_of
from plagcheck.checks.omissions import omissions
from plagcheck.checks.results import Check, Work
from plagcheck.cli.arguments import SET_ASIDE
from plagcheck.cli.documents import origin_finder, parted, works_in
from plagcheck.cli.entries import entries, sort_out, take_in
from plagcheck.cli.loading import latest, load
from plagcheck.cli.output import Failure
from plagcheck.cli.settling import settled, who
from plagcheck.intake.results import Choices, Intake
from plagcheck.matching.results import Report
from plagcheck.matching.settings import Settings
from plagcheck.messages import Message
from plagcheck.reports.check import distinct_names
from plagcheck.stopping import Progress

if TYPE_CHECKING:
    from plagcheck.checks.assembly import Inputs


def run_check(
    arguments: Namespace, workspace: Path, progress: Progress, all_evidence: bool
) -> tuple[Check, Intake, Callable[[], bytes]]:
    """The check, how the files were understood, and the report's context. Works are keyed by their names."""
    settings = _settings(arguments)
    # A template or a source may lie in the class's folder, and so may the last report and the archive.
    own_files = [arguments.output] if arguments.output else []
    own_files += [arguments.partners] if arguments.partners else []
    own_files += arguments.archive.glob("*") if arguments.archive else ()
    reference_entries = entries(arguments.reference_answer, without=own_files)
    own_files += [entry.path for entry in reference_entries]
    class_entries = entries(arguments.paths, without=[*arguments.template, *arguments.source, *own_files])
    source_entries = entries(arguments.source, without=[*(entry.path for entry in class_entries), *own_files])
    template_entries = entries(arguments.template, without=own_files)
    (class_entries, class_lines), (source_entries, source_lines) = parted(class_entries), parted(source_entries)

    templates = load(sort_out(template_entries, Choices(grouping="files"), workspace, progress), progress)
    if templates and all(template.reason for template in templates):
        raise Failure(f"The template {templates[0].name} could not be read. {templates[0].reason}")
    intake = settled(take_in(class_entries, arguments, workspace, progress))
    if intake.left_out and not intake.submissions:
        raise Failure(f"{intake.left_out[0].origin}: {intake.left_out[0].refusal}")
    students = load(intake, progress, arguments.all_attempts)
    students = [replace(work, section=each.section) for work, each in zip(students, latest(intake), strict=True)]
    source_intake = sort_out(source_entries, Choices(), workspace, progress)
    sources = [replace(source, is_source=True) for source in load(source_intake, progress)]
    authors = authors_of(latest(intake), latest(source_intake))
    origin_of = origin_finder(class_entries + source_entries)
    origins = [origin_of(each) for each in latest(intake) + latest(source_intake)]
    everything = students + sources
    for path in class_lines + source_lines:
        lines = list(works_in(path, is_source=path in source_lines))
        (sources if path in source_lines else students).extend(lines)
        everything += lines
        authors += (set() for _ in lines)
        origins += [path.resolve()] * len(lines)
    for answer in load(sort_out(reference_entries, Choices(grouping="files"), workspace, progress), progress):
        everything.append(replace(answer, is_source=True, is_reference=True))
        authors.append(set())
        origins.append(workspace)
    works, unknown = _by_name(everything, authors), list[str]()
    if arguments.partners:
        from plagcheck.cli.partners import with_partners

        works, unknown = with_partners(works, arguments.partners, share_all=arguments.partners_share != "data")

    from plagcheck.checks import assembly

    whos = [*map(who, latest(intake)), *(who(source, "sources") for source in latest(source_intake))]
    inputs = assembly.Inputs(works, templates, settings, whos=dict(zip(works, whos, strict=False)))
    if arguments.archive:
        from plagcheck.cli.matched import with_archive

        progress("searching the archive", 0, 0)
        given = {
            (name, origin)
            for key, work, origin in zip(works, everything, origins, strict=True)
            for name in (key, work.name)
        }
        inputs = with_archive(inputs, arguments.archive, given)
    inputs, report = _compare(inputs, progress, paraphrase=not arguments.no_paraphrase, all_evidence=all_evidence)
    check = assembly.assemble(inputs, report, _title(arguments))
    if not arguments.case_file:  # which says nothing of other students' files
        files = ((file.origin, file.refusal) for file in intake.left_out)
        materials = [*inputs.templates, *(work for work in inputs.works.values() if work.is_source)]
        unused = omissions(files, materials, any_work=bool(students), named=not arguments.hide_names)
        strangers = [Message("answers.unknown_partners", names=", ".join(unknown))] * bool(
            unknown and not arguments.hide_names
        )
        check = replace(check, notices=[*check.notices, *unused, *strangers])
    return check, intake, report.context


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
