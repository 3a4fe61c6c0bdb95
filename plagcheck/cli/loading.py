"""Reads what intake found: one work for each student or group."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import import_module

from plagcheck.checks.joining import ReadFile, join
from plagcheck.checks.results import Work
from plagcheck.checks.versions import ATTEMPT, CURRENT, Version, filed_under, version_of
from plagcheck.cli.entries import limits
from plagcheck.intake.outcomes import needs_reading, outcomes_of
from plagcheck.intake.results import File, Intake, Submission
from plagcheck.reading import Limits
from plagcheck.stopping import Progress

MANY_FILES = 8  # fewer are likely to be the templates, which are read before the class


def latest(intake: Intake) -> list[Submission]:
    """Each owner's last attempt, in the order of `load`."""
    return list({submission.owner: submission for submission in intake.submissions}.values())


def load(intake: Intake, progress: Progress, all_attempts: bool = False) -> list[Work]:
    files: dict[str, list[File]] = defaultdict(list)
    earlier: dict[str, list[Submission]] = defaultdict(list)
    for attempt in intake.submissions:
        files[attempt.owner] += attempt.files if all_attempts or not attempt.superseded else ()
        earlier[attempt.owner] += [attempt] if attempt.superseded else []
    allowed = limits()
    replaced = [] if all_attempts else [attempt for own in earlier.values() for attempt in own]
    wanted = [*(attempt.files for attempt in replaced), *files.values()]
    read = _read([file for own in wanted for file in own], allowed, progress)
    history = defaultdict(list)
    for attempt in replaced:
        work = join(attempt.name, (next(read) for _ in attempt.files), allowed)
        history[attempt.owner].append(_version(ATTEMPT, work, attempt))
    return [
        replace(
            work := join(each.name, (next(read) for _ in files[each.owner]), allowed),
            history=[*history[each.owner], _version(CURRENT, work, each)],
            filed_under=next((filed_under(file.origin) for file in each.files), ""),
            people=[known_as for person in each.people for known_as in (person.name, *person.ids)],
            late=each.late,
            earlier_attempts=len(earlier[each.owner]),
            attempts_included=all_attempts,
        )
        for each in latest(intake)
    ]


def _version(kind: str, work: Work, attempt: Submission) -> Version:
    return version_of(kind, work, attempt.attempt, (file.dated for file in attempt.files))


def _read(files: Sequence[File], limits: Limits, progress: Progress) -> Iterator[ReadFile]:
    outcomes = outcomes_of(files, limits)
    if sum(map(needs_reading, files)) >= MANY_FILES:
        import_module("plagcheck.matching.compare")  # the slowest import, made while the readers work
    for done, file in enumerate(files):
        progress("reading", done, len(files))
        yield ReadFile(file.name, file.sha256, next(outcomes))
