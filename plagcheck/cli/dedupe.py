"""`plagcheck dedupe`."""

import csv
import hashlib
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path

from plagcheck.archive.duplicates import Cluster, dedupe
from plagcheck.cli.documents import lines_of, parted
from plagcheck.cli.entries import entries, limits
from plagcheck.cli.output import Failure, count, inert, warn
from plagcheck.cli.progress import progress_bar
from plagcheck.intake.names import is_litter
from plagcheck.messages import percent
from plagcheck.reading import ReadError, read_many
from plagcheck.reports.data import csv_text, dump
from plagcheck.stopping import Progress

AT_ONCE = 5000  # files; their texts wait in memory


def run(arguments: Namespace) -> None:
    if not 0 < arguments.threshold <= 1:
        raise Failure("The threshold must be above 0 and at most 1.")
    files, collections = parted([each for each in entries(arguments.paths) if not is_litter((each.path.name,))])
    # By its real path, or else a link might be the one to keep.
    paths = [entry.path.resolve() for entry in files if entry.path.is_file()]
    with progress_bar() as progress:
        clusters = dedupe(chain(_files(paths, progress), _lines(collections)), arguments.threshold)
    if arguments.format == "json":
        sys.stdout.write(dump({"clusters": [asdict(cluster) for cluster in clusters]}))
    elif arguments.format == "csv":
        sys.stdout.write("\ufeff")
        csv.writer(sys.stdout).writerows([("cluster", "path", "keep", "similarity"), *_rows(clusters)])
    else:
        print("\n".join(_table(clusters)))


def _files(paths: list[Path], progress: Progress) -> Iterator[tuple[str, str]]:
    """A file that gives no text stands as the hash of its bytes, so its exact copies are still found."""
    unbounded = replace(limits(), words=sys.maxsize)
    for start in range(0, len(paths), AT_ONCE):
        some = paths[start : start + AT_ONCE]
        for done, (path, outcome) in enumerate(zip(some, read_many(some, unbounded), strict=True), start):
            progress("reading", done, len(paths))
            if not isinstance(outcome, ReadError):
                yield str(path), outcome.text
                continue
            try:
                with path.open("rb") as file:
                    if file.peek():
                        yield str(path), hashlib.file_digest(file, "sha256").hexdigest()
                        warn(f"{path} was compared only byte for byte. {outcome.message}")
            except OSError:
                warn(f"{path} was not compared. {outcome.message}")


def _lines(paths: list[Path]) -> Iterator[tuple[str, str]]:
    taken: set[str] = set()
    for path in paths:
        for name, outcome in lines_of(path, str(path), taken):
            if isinstance(outcome, ReadError):
                warn(f"{name} was not compared. {outcome.message}")
            else:
                yield name, outcome.text


def _rows(clusters: list[Cluster]) -> Iterator[tuple[int, str, str, str]]:
    for number, cluster in enumerate(clusters, 1):
        for member in cluster.members:
            keep = "yes" if member.path == cluster.keep else "no"
            yield number, csv_text(member.path), keep, f"{member.similarity:.4f}"


def _table(clusters: list[Cluster]) -> Iterator[str]:
    spare = sum(len(cluster.members) - 1 for cluster in clusters)
    yield f"{count(spare, 'duplicate')} in {count(len(clusters), 'cluster')}." if clusters else "No duplicates."
    for cluster in clusters:
        yield ""
        for member in cluster.members:
            label = "keep" if member.path == cluster.keep else percent(member.similarity)
            yield f"{label:>5}  {inert(member.path.replace(chr(10), ' '))}"
