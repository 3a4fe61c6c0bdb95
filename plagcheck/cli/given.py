"""Reads all that `compare` was given: the class, its sources, reference answers and templates."""

from argparse import Namespace
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from plagcheck.checks.identity import Who, authors_of
from plagcheck.checks.results import Work
from plagcheck.cli.documents import origin_finder, parted, works_in
from plagcheck.cli.entries import entries, sort_out, take_in
from plagcheck.cli.loading import latest, load
from plagcheck.cli.output import Failure
from plagcheck.cli.settling import settled, who
from plagcheck.intake.names import distinct_names
from plagcheck.intake.results import Choices, Entry, Intake
from plagcheck.stopping import Progress


@dataclass(frozen=True)
class Given:
    intake: Intake  # how the class's files were understood
    templates: list[Work]
    works: dict[str, Work]  # the class and its sources by name, with namesakes numbered
    whos: dict[str, Who]  # by the keys of `works`, for those that somebody handed in
    origins: set[tuple[str, Path]]  # each work's name and file, by which an archive's copy of it is known


class _Files(NamedTuple):
    of_class: list[Entry]
    sources: list[Entry]
    reference_answers: list[Entry]
    templates: list[Entry]


class _Loaded(NamedTuple):
    work: Work
    origin: Path
    who: Who | None = None
    authors: Collection[str] = frozenset()


def read_given(arguments: Namespace, workspace: Path, progress: Progress) -> Given:
    def one_for_each_file(found: list[Entry]) -> list[Work]:
        return load(sort_out(found, Choices(grouping="files"), workspace, progress), progress)

    files = _files(arguments)
    class_files, class_jsonl = parted(files.of_class)
    source_files, source_jsonl = parted(files.sources)

    templates = one_for_each_file(files.templates)
    if templates and all(template.reason for template in templates):
        raise Failure(f"The template {templates[0].name} could not be read. {templates[0].reason}")

    intake = settled(take_in(class_files, arguments, workspace, progress))
    if intake.left_out and not intake.submissions:
        raise Failure(f"{intake.left_out[0].origin}: {intake.left_out[0].refusal}")
    students, students_works = latest(intake), load(intake, progress, arguments.all_attempts)
    source_intake = sort_out(source_files, Choices(), workspace, progress)
    sources, source_works = latest(source_intake), load(source_intake, progress)

    origin_of, authors = origin_finder(class_files + source_files), iter(authors_of(students, sources))
    loaded = [
        _Loaded(replace(work, section=each.section), origin_of(each), who(each), next(authors))
        for each, work in zip(students, students_works, strict=True)
    ]
    loaded += (
        _Loaded(replace(work, is_source=True), origin_of(each), who(each, "sources"), next(authors))
        for each, work in zip(sources, source_works, strict=True)
    )
    for path in class_jsonl + source_jsonl:
        origin = path.resolve()
        loaded += (_Loaded(work, origin) for work in works_in(path, is_source=path in source_jsonl))
    for answer in one_for_each_file(files.reference_answers):
        loaded.append(_Loaded(replace(answer, is_source=True, is_reference=True), workspace))

    named = dict(zip(distinct_names([each.work.name for each in loaded]), loaded, strict=True))
    return Given(
        intake,
        templates,
        works={key: replace(each.work, name=key, authors=each.authors) for key, each in named.items()},
        whos={key: each.who for key, each in named.items() if each.who},
        origins={(name, each.origin) for key, each in named.items() for name in (key, each.work.name)},
    )


def _files(arguments: Namespace) -> _Files:
    """A template or a source may lie in the class's folder, and so may the last report and the archive."""
    taken = [path for path in (arguments.output, arguments.partners) if path]
    taken += arguments.archive.glob("*") if arguments.archive else ()
    reference_answers = entries(arguments.reference_answer, without=taken)
    taken += (entry.path for entry in reference_answers)
    of_class = entries(arguments.paths, without=[*arguments.template, *arguments.source, *taken])
    sources = entries(arguments.source, without=[*(entry.path for entry in of_class), *taken])
    return _Files(of_class, sources, reference_answers, entries(arguments.template, without=taken))
