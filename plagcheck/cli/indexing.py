"""What `search` and `terms` share: the documents' index, and printing its rows."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any

from rich.cells import cell_len

from plagcheck.cli.entries import entries, take_in
from plagcheck.cli.loading import load
from plagcheck.cli.output import Failure, inert, warn
from plagcheck.cli.progress import progress_bar
from plagcheck.intake.names import distinct_names
from plagcheck.matching.terms import TermIndex
from plagcheck.reports.data import dump
from plagcheck.scratch import scratch_folder


def build_index(arguments: Namespace) -> tuple[TermIndex, dict[str, str]]:
    with scratch_folder() as workspace, progress_bar() as progress:
        intake = take_in(entries(arguments.paths), arguments, workspace, progress)
        works = load(intake, progress, arguments.all_attempts)
        named = dict(zip(distinct_names([work.name for work in works]), works, strict=True))
        texts = {name: work.text for name, work in named.items() if not work.reason}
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
        sys.stdout.writelines(_aligned(records))


def _aligned(records: list[dict[str, Any]]) -> Iterator[str]:
    """Text to the left and figures to the right. Rich's tables take seconds over thousands of rows."""
    columns = []
    for header, example in records[0].items():
        values = (record[header] for record in records)
        cells = [header, *(f"{value:.5f}" if isinstance(value, float) else inert(str(value)) for value in values)]
        width = max(map(cell_len, cells))
        padded = ((cell, " " * (width - cell_len(cell))) for cell in cells)
        columns.append([cell + gap if isinstance(example, str) else gap + cell for cell, gap in padded])
    return ("   ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))
