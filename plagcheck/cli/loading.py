"""Reads what intake found: one text for each student or group."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module

from plagcheck.cli.entries import limits
from plagcheck.intake.results import File, Intake, Person, Submission
from plagcheck.intake.unpacking import Progress
from plagcheck.reading import Document, FileFacts, Limits, ReadError, Status, read_many, refusals
from plagcheck.reports.check import NO_TEXT, FileRecord, Work, count

Outcome = Document | ReadError


@dataclass(frozen=True)
class Loaded:
    work: Work  # "compared" so far means only that it has text
    people: tuple[Person, ...]
    facts: list[FileFacts]
    owner: str


def load(intake: Intake, progress: Progress, all_attempts: bool = False) -> list[Loaded]:
    attempts = defaultdict(list)
    for submission in intake.submissions:
        attempts[submission.owner].append(submission)
    files = {
        owner: [file for attempt in own if all_attempts or not attempt.superseded for file in attempt.files]
        for owner, own in attempts.items()
    }
    allowed = limits()
    outcomes = _read([file for own in files.values() for file in own], allowed, progress)
    return [
        _join(attempts[owner], [(file, next(outcomes)) for file in own], allowed, all_attempts)
        for owner, own in files.items()
    ]


def _read(files: Sequence[File], limits: Limits, progress: Progress) -> Iterator[Outcome]:
    documents = read_many([file.path for file in files if file.path and not file.refusal and file.text is None], limits)
    import_module("plagcheck.matching.terms")  # the slowest import, made while the readers work
    for done, file in enumerate(files):
        progress("reading", done, len(files))
        if file.refusal:
            status = next((status for status in Status if status in file.refusal.lower()), Status.UNREADABLE)
            yield ReadError(status, file.refusal)
        elif file.text is None:
            yield next(documents)
        else:
            yield Document(file.text) if file.text.strip() else refusals.no_text()


def _join(attempts: list[Submission], files: list[tuple[File, Outcome]], limits: Limits, all_attempts: bool) -> Loaded:
    latest, earlier = attempts[-1], [attempt for attempt in attempts if attempt.superseded]
    documents = [outcome for _, outcome in files if isinstance(outcome, Document)]
    errors = [outcome for _, outcome in files if isinstance(outcome, ReadError)]
    text = "\n\n".join(document.text for document in documents)
    notices = ["It was handed in late."] * latest.late
    if earlier:
        fate = "included" if all_attempts else "superseded, and not compared"
        notices.append(f"It has {count(len(earlier), 'earlier attempt')}: {fate}.")
    notices += dict.fromkeys(notice for document in documents for notice in document.notices)

    refusal = None
    if not documents:
        reason = " ".join(dict.fromkeys(error.message for error in errors))
        refusal = ReadError(errors[0].status, reason) if errors else ReadError(Status.NO_TEXT, NO_TEXT)
    elif len(text) > limits.words and len(text.split()) > limits.words:
        refusal = refusals.too_many_words(limits)
    records = [FileRecord(f.name, f.sha256, str(read) if isinstance(read, ReadError) else "") for f, read in files]
    people = [known_as for person in latest.people for known_as in vars(person).values() if known_as]
    work = Work(latest.name, records, notices=notices, text=text, people=people)
    if refusal:
        work = replace(work, status=refusal.status, reason=refusal.message, text="")
    return Loaded(
        work, latest.people, [document.facts for document in documents if document.facts.sha256], latest.owner
    )
