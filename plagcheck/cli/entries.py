"""From the paths and options that were typed to who handed in what."""

import os
from argparse import Namespace
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from plagcheck.cli.output import Failure
from plagcheck.intake.collect import collect
from plagcheck.intake.names import distinct_names, is_litter
from plagcheck.intake.results import Choices, Columns, Entry, Intake, IntakeError, SeveralAssignments, Table
from plagcheck.reading import Limits, refusals
from plagcheck.reading.links import is_only_links
from plagcheck.stopping import Progress


def limits() -> Limits:
    try:
        return Limits.from_env()
    except ValueError as error:
        raise Failure(str(error)) from None


def entries(paths: Sequence[Path], without: Collection[Path] = ()) -> list[Entry]:
    """Each file once, however many of the paths lead to it."""
    given = list(dict.fromkeys(path.absolute() for path in paths))
    if missing := next((path for path in paths if not (path.is_file() or path.is_dir())), None):
        cause = refusals.link().message if is_only_links(str(missing)) else "There is no such file or folder."
        raise Failure(f"{missing}: {cause}")
    folders = [path for path in given if path.is_dir()]
    found = [Entry(path.name, path) for path in given if path.is_file()]
    for name, folder in zip(distinct_names([folder.resolve().name for folder in folders]), folders, strict=True):
        found += (Entry(f"{name}/{path.relative_to(folder).as_posix()}", path) for path in _files_in(folder))
    unwanted = {path.resolve() for path in without}
    unique = {entry.path.resolve(): entry for entry in reversed(found)}
    return [entry for path, entry in reversed(unique.items()) if path not in unwanted]


def take_in(found: list[Entry], arguments: Namespace, workspace: Path, progress: Progress) -> Intake:
    choices = Choices(arguments.assignment, grouping=arguments.students_are or "auto")
    intake = sort_out(found, choices, workspace, progress)
    if not (arguments.name_column or arguments.email_column or arguments.answer_column):
        return intake
    if not intake.tables:
        raise Failure("Columns were named, but there is no answer table among the files.")
    columns = {table.name: _columns(table, arguments) for table in intake.tables}
    return sort_out(found, replace(choices, columns=columns), workspace, progress)


def sort_out(found: list[Entry], choices: Choices, workspace: Path, progress: Progress) -> Intake:
    try:
        return collect(found, workspace, limits=limits(), choices=choices, progress=progress)
    except SeveralAssignments as error:
        listed = "".join(f"\n  {name}" for name in error.names)
        raise Failure(f"These files hold several assignments. Name one with --assignment:{listed}") from None
    except IntakeError as error:
        raise Failure(str(error)) from None


def _files_in(folder: Path) -> Iterator[Path]:
    def give_up(error: OSError) -> None:
        raise error

    for parent, folders, files in os.walk(folder, onerror=give_up):
        folders[:] = sorted(name for name in folders if not is_litter((name,)))
        yield from filter(Path.is_symlink, (Path(parent, name) for name in folders))  # listed, though not followed
        paths = (Path(parent, name) for name in sorted(files))
        yield from (path for path in paths if path.is_file() or not path.exists())  # a pipe would never end


def _columns(table: Table, arguments: Namespace) -> Columns:
    def position(column: str) -> int:
        headers = [header.casefold() for header in table.headers]
        if column.strip().casefold() in headers:
            return headers.index(column.strip().casefold())
        if column.isdecimal() and 1 <= int(column) <= len(headers):
            return int(column) - 1
        listed = "".join(f"\n  {number}  {header}" for number, header in enumerate(table.headers, 1))
        raise Failure(f"{table.name} has no column {column}. Its columns are:{listed}")

    guess = table.columns
    names = tuple(map(position, arguments.name_column or ())) or guess.names
    email = position(arguments.email_column) if arguments.email_column else guess.email
    answers = tuple(map(position, arguments.answer_column or ()))
    return Columns(names, email, answers or tuple(column for column in guess.answers if column not in (*names, email)))
