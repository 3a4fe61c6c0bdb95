"""Reads what intake found: one work for each student or group."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import import_module

from plagcheck.checks.joining import ReadFile, join
from plagcheck.checks.results import Work
from plagcheck.cli.entries import limits
from plagcheck.intake.results import File, Intake, Submission
from plagcheck.intake.unpacking import Progress
from plagcheck.reading import Limits, read_many


def latest(intake: Intake) -> list[Submission]:
    """Each owner's last attempt, in the order of `load`."""
    return list({submission.owner: submission for submission in intake.submissions}.values())


def load(intake: Intake, progress: Progress, all_attempts: bool = False) -> list[Work]:
    files: dict[str, list[File]] = defaultdict(list)
    earlier: dict[str, int] = defaultdict(int)
    for attempt in intake.submissions:
        files[attempt.owner] += attempt.files if all_attempts or not attempt.superseded else ()
        earlier[attempt.owner] += attempt.superseded
    allowed = limits()
    read = _read([file for own in files.values() for file in own], allowed, progress)
    return [
        replace(
            join(each.name, (next(read) for _ in files[each.owner]), allowed),
            people=[known_as for person in each.people for known_as in (person.name, *person.ids)],
            late=each.late,
            earlier_attempts=earlier[each.owner],
            attempts_included=all_attempts,
        )
        for each in latest(intake)
    ]


def _read(files: Sequence[File], limits: Limits, progress: Progress) -> Iterator[ReadFile]:
    unread = [file for file in files if file.path and not file.outcome]
    documents = read_many([str(file.path) for file in unread], limits, names=[file.name for file in unread])
    import_module("plagcheck.matching.terms")  # the slowest import, made while the readers work
    for done, file in enumerate(files):
        progress("reading", done, len(files))
        yield ReadFile(file.name, file.sha256, file.outcome or next(documents))
