"""`plagcheck archive`."""

import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from plagcheck.archive.folder import Archived, ArchiveError, open_archive
from plagcheck.checks.results import COMPARED, Work
from plagcheck.cli.documents import origin_finder, parted, works_in
from plagcheck.cli.entries import entries, sort_out
from plagcheck.cli.loading import latest, load
from plagcheck.cli.output import Failure, inert, warn
from plagcheck.cli.progress import progress_bar
from plagcheck.intake import names
from plagcheck.intake.results import Choices, Entry, Submission
from plagcheck.intake.unpacking import Progress
from plagcheck.reports.check import count, distinct_names
from plagcheck.reports.data import dump
from plagcheck.scratch import scratch_folder
from plagcheck.sections import Content


def run(arguments: Namespace) -> None:
    try:
        {"add": _add, "remove": _remove, "info": _info, "rebuild": _rebuild}[arguments.action](arguments)
    except ArchiveError as error:
        raise Failure(str(error)) from None


def _add(arguments: Namespace) -> None:
    own = arguments.archive.resolve()  # it may lie in the folder that is added
    files, collections = parted([each for each in entries(arguments.paths) if own not in each.path.resolve().parents])
    with open_archive(arguments.archive, create=True) as archive, progress_bar() as progress:
        counts = archive.add(_documents(files, collections, arguments, progress))
    if not counts:
        raise Failure("No document could be read, so nothing was added.")
    rest = "".join(f", {counts[what]:,} {what}" for what in ("replaced", "unchanged") if counts[what])
    print(f"{count(counts['added'], 'document')} added{rest}.")


def _documents(
    files: list[Entry], collections: list[Path], arguments: Namespace, progress: Progress
) -> Iterator[Archived]:
    for origin, work in chain(_from_files(files, arguments, progress), _from_lines(collections, progress)):
        for remark in (file for file in work.files if file.unread and not work.is_unread):
            warn(f"{work.name}: {remark.name} was not added. {remark.unread}")
        if work.status == COMPARED:
            about = {"people": work.people, "files": [file.name for file in work.files]} if work.people else {}
            yield Archived(work.name, origin, Content(work.text, tuple(work.sections), tuple(work.marks)), about)
        else:
            warn(f"{work.name} was not added. {work.reason}")


def _from_lines(paths: list[Path], progress: Progress) -> Iterator[tuple[Path, Work]]:
    for path in map(Path.resolve, paths):
        progress(f"adding {path.name}", 0, 0)
        yield from ((path, work) for work in works_in(path))


def _from_files(files: list[Entry], arguments: Namespace, progress: Progress) -> Iterator[tuple[Path, Work]]:
    if not files:
        return
    with scratch_folder() as workspace:
        choices = Choices(arguments.assignment, grouping=arguments.students_are or "auto")
        intake = sort_out(files, choices, workspace, progress)
        if not arguments.students_are:
            intake = replace(intake, submissions=tuple(_as_documents(intake.submissions)))
        works = load(intake, progress)
    for file in intake.left_out:
        warn(f"{file.origin} was not added. {file.refusal}")
    by_origin, origin_of = defaultdict(list), origin_finder(files)
    for submission, work in zip(latest(intake), works, strict=True):
        by_origin[origin_of(submission)].append(work)
    for origin, own in by_origin.items():
        for name, work in zip(distinct_names([work.name for work in own]), own, strict=True):
            yield origin, replace(work, name=name)


def _as_documents(submissions: Sequence[Submission]) -> Iterator[Submission]:
    """A folder that is not called after a person is a shelf, and each file on it is a document of its own."""
    for each in submissions:
        if not each.owner.startswith("folder:") or len(each.files) < 2 or names.looks_personal(each.name):
            yield each
        else:
            for file in each.files:
                yield Submission(f"{each.owner}/{file.origin}", f"{each.name}/{names.stem(file.name)}", (file,))


def _remove(arguments: Namespace) -> None:
    with open_archive(arguments.archive) as archive:
        if missing := archive.missing(arguments.names):
            raise Failure(f"Nothing was removed, since no document is called {', '.join(missing)}.")
        print(f"{count(archive.remove(arguments.names), 'document')} removed.")


def _info(arguments: Namespace) -> None:
    with open_archive(arguments.archive) as archive:
        info = archive.info()
        if arguments.names:
            sys.stdout.writelines(f"{inert(name)}\n" for name in archive.names())
        elif arguments.format == "json":
            sys.stdout.write(dump(info))
        else:
            sizes = f"{info['characters']:,} characters of text, in {info['bytes']:,} bytes on disk"
            print(f"{count(info['documents'], 'document')}: {sizes}.")


def _rebuild(arguments: Namespace) -> None:
    with open_archive(arguments.archive) as archive, progress_bar() as progress:
        archive.rebuild(partial(progress, "indexing"))
        print(f"{count(len(archive), 'document')} indexed.")
