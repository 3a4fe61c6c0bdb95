"""What `search` and `terms` share: the documents' index, and printing its rows."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from plagcheck.cli.entries import entries, take_in
from plagcheck.cli.loading import load
from plagcheck.cli.output import Failure, warn
from plagcheck.cli.progress import progress_bar
from plagcheck.matching.terms import TermIndex
from plagcheck.reports.check import distinct_names
from plagcheck.reports.data import dump


def build_index(arguments: Namespace) -> tuple[TermIndex, dict[str, str]]:
    with TemporaryDirectory(prefix="plagcheck-") as workspace, progress_bar() as progress:
        intake = take_in(entries(arguments.paths), arguments, Path(workspace), progress)
        works = [each.work for each in load(intake, progress, arguments.all_attempts)]
        named = dict(zip(distinct_names([work.name for work in works]), works, strict=True))
        texts = {name: work.text for name, work in named.items() if work.text}
        progress("counting words", 0, 0)
        index = TermIndex.build(texts, stem=not arguments.no_stem, keep_stop_words=arguments.keep_stop_words)
    for file in intake.left_out:
        warn(f"{file.origin}: {file.refusal}")
    for name, work in named.items():
        for message in filter(None, [work.reason, *work.remarks()]):
            warn(f"{name}: {message}")
    if not texts:
        raise Failure("No text was found.")
    return index, texts


def print_rows(rows: Sequence[Any], form: str, when_empty: str) -> None:
    """`rows` are dataclasses, whose fields become the keys or the columns."""
    records = [vars(row) for row in rows]
    if form == "json":
        sys.stdout.write(dump(records))
    elif not records:
        print(when_empty)
    else:
        from plagcheck.cli.tables import render, table

        figures = [number for number, value in enumerate(records[0].values()) if not isinstance(value, str)]
        cells = ([f"{value:.5f}" if isinstance(value, float) else value for value in r.values()] for r in records)
        sys.stdout.write(render([table(list(records[0]), cells, figures)], styled=sys.stdout.isatty()))
