"""Who handed in what: the one way in for the site and the command line."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from plagcheck.intake.attempts import slot
from plagcheck.intake.claims import Claim, Layout
from plagcheck.intake.class_sections import with_sections
from plagcheck.intake.classes import OwnedFile, tell_apart
from plagcheck.intake.formats import in_one_format
from plagcheck.intake.handouts import broken_downloads, handouts
from plagcheck.intake.layouts import blackboard, brightspace, canvas, folders, gradescope, moodle, teams
from plagcheck.intake.names import LONGEST_NAME
from plagcheck.intake.oversize import within_limits
from plagcheck.intake.projects import only_written
from plagcheck.intake.results import Choices, Entry, File, Intake, IntakeError, SeveralAssignments, Submission
from plagcheck.intake.tables.answers import answer_tables
from plagcheck.intake.unpacking import unpack
from plagcheck.intake.workspace import Workspace
from plagcheck.messages import Message
from plagcheck.reading import Limits
from plagcheck.stopping import Progress

LAYOUTS: dict[str, Layout] = {
    "Moodle": moodle.claims,
    "Blackboard": blackboard.claims,
    "Brightspace": brightspace.claims,
    "Gradescope": gradescope.claims,
    "Teams": teams.claims,
    "Canvas": canvas.claims,
}


def collect(
    entries: Iterable[Entry],
    workspace: Path,
    *,
    limits: Limits | None = None,
    choices: Choices | None = None,
    known: Collection[OwnedFile] = (),
    progress: Progress | None = None,
) -> Intake:
    """Sort one upload into submissions. ZIP members are unpacked into `workspace`, which the caller removes.

    `known` is what the assignment already has, by which a late folder is told from a class, and one class from another.
    A bad file is listed with its reason and never raises; `IntakeError` asks the teacher for a choice.
    """
    limits, choices, folder = limits or Limits.from_env(), choices or Choices(), Workspace(workspace)
    items = unpack(entries, folder, limits, progress or (lambda stage, done, total: None))
    alone = len(items) == 1
    claims: dict[str, list[Claim]] = {}

    def take(layout: str, found: Iterable[Claim]) -> None:
        claims[layout] = list(found)
        claimed = {claim.item for claim in claims[layout]}
        items[:] = [item for item in items if item not in claimed]

    # The layout that explains most files goes first, since a student's own file may be named as another LMS would.
    while offers := [(name, found) for name in LAYOUTS if name not in claims and (found := list(LAYOUTS[name](items)))]:
        take(*max(offers, key=lambda offer: len(offer[1])))
    by_platforms = [claim for found in claims.values() for claim in found]
    known_owners = {owner for owner, _ in known}
    take("a folder for each student", folders.student_folders(items, choices.grouping, known_owners))
    tables, rows = answer_tables(items, alone, limits, choices)
    take("an answer table", rows)
    take("nobody's", [*handouts(items, by_platforms, limits), *broken_downloads(items)])
    take("a file for each student", in_one_format(folders.loose_files(items), known_owners, limits))

    chosen = list(_of_one_assignment([claim for found in claims.values() for claim in found], choices.assignment))
    left_out = {claim.item: replace(claim.item.file, refusal=claim.left_out) for claim in chosen if claim.left_out}
    submissions = _submissions(claim.work for claim in tell_apart(chosen, known) if claim.work)
    return Intake(
        submissions=with_sections([within_limits(only_written(submission), limits) for submission in submissions]),
        layouts=tuple(layout for layout, found in claims.items() if any(claim.work for claim in found)),
        tables=tuple(tables),
        left_out=tuple(left_out.values()),
    )


def _of_one_assignment(claims: list[Claim], wanted: str | None) -> Iterator[Claim]:
    assignments = sorted({claim.assignment for claim in claims} - {""})
    if wanted is None:
        if _are_mixed(claims):
            raise SeveralAssignments(assignments)
        yield from claims
        return
    matching = [a for a in assignments if a == wanted] or [a for a in assignments if a.casefold() == wanted.casefold()]
    if assignments and not matching:
        raise IntakeError(Message("intake.no_such_assignment", name=wanted, names=", ".join(assignments)))
    for claim in claims:
        if claim.assignment in ("", *matching):
            yield claim
        else:
            yield Claim(claim.item, left_out=Message("intake.other_assignment", name=claim.assignment))


def _are_mixed(claims: list[Claim]) -> bool:
    """Two downloads with different students may call one assignment by two names, and are simply compared."""
    seen = defaultdict(set)
    for claim in claims:
        if claim.work and claim.assignment:
            seen["download", claim.item.parts[0]].add(claim.assignment)
            seen["owner", claim.work.owner].add(claim.assignment)
    return any(len(assignments) > 1 for assignments in seen.values())


def _submissions(pieces: Iterable[Submission]) -> tuple[Submission, ...]:
    """Join each attempt's files, and mark what a later attempt replaces as superseded."""
    owners: dict[str, dict[str, Submission]] = defaultdict(dict)
    files: dict[str, dict[tuple[str, str], File]] = defaultdict(dict)
    for piece in pieces:
        owners[piece.owner].setdefault(piece.attempt, piece)
        for file in piece.files:
            files[piece.key].setdefault((file.name, file.sha256), file)
    submissions = []
    for attempts in owners.values():
        in_order = [attempts[attempt] for attempt in sorted(attempts)]
        kept = [attempt for attempt in in_order if files[attempt.key]] or in_order[-1:]  # a blank one replaces nothing
        latest = {slot(attempt.owner, file.name): attempt for attempt in kept for file in files[attempt.key].values()}
        for attempt in kept:
            parts: dict[bool, list[File]] = defaultdict(list)
            for file in files[attempt.key].values():
                is_earlier = latest[slot(attempt.owner, file.name)] is not attempt
                parts[is_earlier and bool(attempt.attempt)].append(file)  # one that is not numbered may be the last
            name = attempt.name[:LONGEST_NAME].strip() or "Unnamed"
            submissions += [
                replace(attempt, name=name, files=tuple(part), superseded=superseded)
                for superseded, part in (parts or {False: []}).items()
            ]
    return tuple(sorted(submissions, key=lambda each: (each.name.casefold(), each.owner, each.attempt)))
