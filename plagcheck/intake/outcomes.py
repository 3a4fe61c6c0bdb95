"""Reads the files that intake found."""

from collections.abc import Iterator, Sequence

from plagcheck.intake.results import File
from plagcheck.reading import Document, Limits, ReadError, read_many


def needs_reading(file: File) -> bool:
    """A typed answer or a refused file does not."""
    return bool(file.path) and not file.outcome


def outcomes_of(files: Sequence[File], limits: Limits) -> Iterator[Document | ReadError]:
    """One for each file, in order. Reading starts at once, in the background."""
    unread = list(filter(needs_reading, files))
    documents = read_many([str(file.path) for file in unread], limits, names=[file.name for file in unread])
    return (file.outcome or next(documents) for file in files)
