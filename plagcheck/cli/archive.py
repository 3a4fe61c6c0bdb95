"""`plagcheck archive`."""

import sys
from argparse import Namespace
from functools import partial

from plagcheck.archive.folder import ArchiveError, open_archive
from plagcheck.cli.entries import entries
from plagcheck.cli.gathering import gather
from plagcheck.cli.output import Failure, count, inert, warn
from plagcheck.cli.progress import progress_bar
from plagcheck.intake.results import Choices
from plagcheck.reports.data import dump


def run(arguments: Namespace) -> None:
    try:
        {"add": _add, "remove": _remove, "info": _info, "rebuild": _rebuild}[arguments.action](arguments)
    except ArchiveError as error:
        raise Failure(str(error)) from None


def _add(arguments: Namespace) -> None:
    choices = Choices(arguments.assignment, grouping=arguments.students_are or "auto")
    entries(arguments.paths)  # a mistyped path fails here, before an archive is made
    with open_archive(arguments.archive, create=True) as archive, progress_bar() as progress:
        own = list(arguments.archive.iterdir())  # it may lie in the folder that is added
        counts = archive.add(gather(arguments.paths, warn, choices, progress, without=own))
    if not counts:
        raise Failure("No document could be read, so nothing was added.")
    rest = "".join(f", {counts[what]:,} {what}" for what in ("replaced", "unchanged") if counts[what])
    print(f"{count(counts['added'], 'document')} added{rest}.")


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
