"""One work from a submission's files, or the reason why they give none."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from plagcheck.checks.results import FileRecord, Work
from plagcheck.messages import Message
from plagcheck.reading import Document, Limits, ReadError, Status, refusals
from plagcheck.reading.links import is_only_links
from plagcheck.reading.size import CHARACTERS_PER_WORD, crowded_out
from plagcheck.sections import Content


class ReadFile(NamedTuple):
    name: str
    sha256: str
    outcome: Document | ReadError


def join(name: str, files: Iterable[ReadFile], limits: Limits) -> Work:
    """When no file could be read, the work has the status of the first and the reasons of all."""
    files = _within_limit(map(_unless_a_link, files), limits)
    documents = [file.outcome for file in files if isinstance(file.outcome, Document)]
    content = Content.of(documents)
    work = Work(
        name,
        [FileRecord(f.name, f.sha256, f.outcome.message if isinstance(f.outcome, ReadError) else "") for f in files],
        notices=list(dict.fromkeys(notice for document in documents for notice in document.notices)),
        text=content.text,
        sections=content.sections,
        marks=content.marks,
        facts=[document.facts for document in documents if document.facts.sha256],
    )
    if work.text.strip():
        return work
    refusal = _as_one([file.outcome for file in files if isinstance(file.outcome, ReadError)])
    return replace(work, status=refusal.status, reason=refusal.message)


def _unless_a_link(file: ReadFile) -> ReadFile:
    """Text that was typed or pasted has not been through a reader."""
    is_link = isinstance(file.outcome, Document) and is_only_links(file.outcome.text)
    return file._replace(outcome=refusals.link()) if is_link else file


def _within_limit(files: Iterable[ReadFile], limits: Limits) -> list[ReadFile]:
    """Texts past the limit are let go as they arrive, so a thousand of them are never held together."""
    kept: list[ReadFile] = []

    def trim() -> None:
        for number in crowded_out({number: file.outcome for number, file in enumerate(kept)}, limits):
            kept[number] = kept[number]._replace(outcome=refusals.crowded(limits))

    unchecked = 0  # characters
    for file in files:
        kept.append(file)
        unchecked += len(file.outcome.text) if isinstance(file.outcome, Document) else 0
        if unchecked > limits.words * CHARACTERS_PER_WORD:
            trim()
            unchecked = 0
    trim()
    return kept


def _as_one(errors: list[ReadError]) -> ReadError:
    if not errors:
        return ReadError(Status.NO_TEXT, Message("checks.no_text"))
    reasons: dict[str, None] = dict.fromkeys(error.message for error in errors)
    return ReadError(errors[0].status, reduce(lambda a, b: Message("checks.two_reasons", first=a, second=b), reasons))
