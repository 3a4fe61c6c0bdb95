"""The documents to archive in some files and folders."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from plagcheck.archive.folder import Archived
from plagcheck.checks.results import COMPARED, Work
from plagcheck.cli.documents import origin_finder, parted, works_in
from plagcheck.cli.entries import entries, sort_out
from plagcheck.cli.loading import latest, load
from plagcheck.intake import names
from plagcheck.intake.names import distinct_names
from plagcheck.intake.projects import is_code
from plagcheck.intake.results import Choices, Entry, Submission
from plagcheck.scratch import scratch_folder
from plagcheck.sections import Content
from plagcheck.stopping import Progress

Warn = Callable[[str], None]


def gather(
    paths: Sequence[Path],
    warn: Warn,
    choices: Choices = Choices(),  # noqa: B008 (frozen)
    progress: Progress = lambda stage, done, total: None,
    without: Collection[Path] = (),
) -> Iterator[Archived]:
    """`warn` is told of all that cannot be read. Lines of .jsonl files are read as they are asked for."""
    files, collections = parted(entries(paths, without))
    for origin, work in chain(_from_files(files, choices, warn, progress), _from_lines(collections, progress)):
        for remark in (file for file in work.files if file.unread and not work.is_unread):
            warn(f"{work.name}: {remark.name} was not added. {remark.unread}")
        if work.status == COMPARED:
            about = {"people": work.people, "files": [file.name for file in work.files]} if work.people else {}
            yield Archived(work.name, origin, Content(work.text, tuple(work.sections), tuple(work.marks)), about)
        else:
            warn(f"{work.name} was not added. {work.reason}")


def _from_lines(paths: list[Path], progress: Progress) -> Iterator[tuple[Path, Work]]:
    for path in map(Path.resolve, paths):
        progress(f"adding {path.name}", 0, 0)
        yield from ((path, work) for work in works_in(path))


def _from_files(files: list[Entry], choices: Choices, warn: Warn, progress: Progress) -> Iterator[tuple[Path, Work]]:
    if not files:
        return
    with scratch_folder() as workspace:
        intake = sort_out(files, choices, workspace, progress)
        if choices.grouping == "auto":
            intake = replace(intake, submissions=tuple(_as_documents(intake.submissions)))
        works = load(intake, progress)
    for file in intake.left_out:
        warn(f"{file.origin} was not added. {file.refusal}")
    by_origin, origin_of = defaultdict(list), origin_finder(files)
    for submission, work in zip(latest(intake), works, strict=True):
        by_origin[origin_of(submission)].append(work)
    for origin, own in by_origin.items():
        for name, work in zip(distinct_names([work.name for work in own]), own, strict=True):
            yield origin, replace(work, name=name)


def _as_documents(submissions: Sequence[Submission]) -> Iterator[Submission]:
    """A folder of prose that is not called after a person is a shelf: each file on it is a document."""
    for each in submissions:
        is_one = len(each.files) < 2 or names.looks_personal(each.name) or any(is_code(f.name) for f in each.files)
        if is_one or not each.owner.startswith("folder:"):
            yield each
        else:
            for file in each.files:
                yield Submission(f"{each.owner}/{file.origin}", f"{each.name}/{names.stem(file.name)}", (file,))
