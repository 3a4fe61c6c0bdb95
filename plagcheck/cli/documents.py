"""The documents in .jsonl files, for every command that takes them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from plagcheck.checks.joining import ReadFile, join
from plagcheck.checks.results import Work
from plagcheck.cli.entries import limits
from plagcheck.intake.names import split_path
from plagcheck.intake.results import Entry, Submission
from plagcheck.reading import Document, ReadError
from plagcheck.reading.jsonl import is_jsonl, read_lines


def parted(found: Sequence[Entry]) -> tuple[list[Entry], list[Path]]:
    """The ordinary files, and those that hold many documents."""
    return [entry for entry in found if not is_jsonl(entry.path)], [each.path for each in found if is_jsonl(each.path)]


def lines_of(path: Path, label: str, taken: set[str]) -> Iterator[tuple[str, Document | ReadError]]:
    """Each under its id, or else as `label:line`. A name that is `taken` gets both, and every name is then taken."""
    with path.open("rb") as file:
        for number, name, outcome in read_lines(file):
            if not name or name in taken or isinstance(outcome, ReadError):
                name = f"{name} ({label}:{number})" if name else f"{label}:{number}"
            taken.add(name)
            yield name, outcome


def works_in(path: Path, *, is_source: bool = False) -> Iterator[Work]:
    allowed = limits()
    for name, outcome in lines_of(path, path.name, set()):
        yield replace(join(name, [ReadFile(path.name, "", outcome)], allowed), is_source=is_source)


def origin_finder(found: Sequence[Entry]) -> Callable[[Submission], Path]:
    """Tells the file on disk that a submission came from: its own first one, or the ZIP or table that holds it."""
    paths = {split_path(entry.name): entry.path for entry in found}

    def origin_of(submission: Submission) -> Path:
        parts = split_path(submission.files[0].origin) if submission.files else ()
        holders = (paths[parts[:end]] for end in range(len(parts), 0, -1) if parts[:end] in paths)
        return next(holders, found[0].path).resolve()

    return origin_of
