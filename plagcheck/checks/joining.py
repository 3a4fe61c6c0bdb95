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
    """A work that cannot be compared has no text, and the status of its first file."""
    outcomes = [_unless_blank(file.outcome) for file in files]
    documents = [outcome for outcome in outcomes if isinstance(outcome, Document)]
    records = [
        FileRecord(file.name, file.sha256, outcome.message if isinstance(outcome, ReadError) else "")
        for file, outcome in zip(files, outcomes, strict=True)
    ]
    work = Work(
        name,
        records,
        notices=list(dict.fromkeys(notice for document in documents for notice in document.notices)),
        facts=[document.facts for document in documents if document.facts.sha256],
    )
    content = Content.of(documents)
    if not documents:
        refusal = _as_one([outcome for outcome in outcomes if isinstance(outcome, ReadError)])
    elif len(content.text) > limits.words and len(content.text.split()) > limits.words:
        refusal = refusals.too_many_words(limits)
    else:
        return replace(work, text=content.text, sections=content.sections)
    return replace(work, status=refusal.status, reason=refusal.message)


def _unless_blank(outcome: Document | ReadError) -> Document | ReadError:
    is_blank = isinstance(outcome, Document) and (not outcome.text or outcome.text.isspace())
    return refusals.no_text() if is_blank else outcome


def _as_one(errors: list[ReadError]) -> ReadError:
    if not errors:
        return ReadError(Status.NO_TEXT, Message("checks.no_text"))
    reasons: dict[str, None] = dict.fromkeys(error.message for error in errors)
    return ReadError(errors[0].status, reduce(lambda a, b: Message("checks.two_reasons", first=a, second=b), reasons))
