"""One work from a submission's files, or the reason why they give none."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from plagcheck.checks.results import FileRecord, Work
from plagcheck.messages import Message
from plagcheck.reading import Document, Limits, ReadError, Status, refusals
from plagcheck.sections import Content


class ReadFile(NamedTuple):
    name: str
    sha256: str
    outcome: Document | ReadError


def join(name: str, files: Sequence[ReadFile], limits: Limits) -> Work:
    """When no file could be read, the work has the status of the first and the reasons of all."""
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
    if not work.text.strip():
        refusal = _as_one([file.outcome for file in files if isinstance(file.outcome, ReadError)])
    elif len(work.text) > limits.words and len(work.text.split()) > limits.words:
        refusal = refusals.too_many_words(limits)
    else:
        return work
    return replace(work, status=refusal.status, reason=refusal.message)


def _as_one(errors: list[ReadError]) -> ReadError:
    if not errors:
        return ReadError(Status.NO_TEXT, Message("checks.no_text"))
    reasons: dict[str, None] = dict.fromkeys(error.message for error in errors)
    return ReadError(errors[0].status, reduce(lambda a, b: Message("checks.two_reasons", first=a, second=b), reasons))
