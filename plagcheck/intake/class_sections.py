"""The sections of a class, such as "Period 2", from the folders that its work came in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from plagcheck.intake import names
from plagcheck.intake.results import Submission

LONGEST_SECTION = 60  # characters


def with_sections(submissions: Sequence[Submission]) -> tuple[Submission, ...]:
    """A section is the outermost folder, ZIP or table that has the work of several students, but not of all."""
    paths = [_folders(each) for each in submissions]
    owners: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for each, folders in zip(submissions, paths, strict=True):
        for depth in range(len(folders) + 1):
            owners[folders[:depth]].add(each.owner)
    everybody = {each.owner for each in submissions if each.files}

    def section(folders: tuple[str, ...]) -> str:
        outer = (folders[:depth] for depth in range(1, len(folders) + 1))
        name = next((path[-1] for path in outer if len(owners[path]) > 1 and not owners[path] >= everybody), "")
        is_file = names.extension(name) in ("zip", "csv", "tsv", "xlsx", "xls", "ods")
        return names.tidy(names.stem(name) if is_file else name)[:LONGEST_SECTION]

    found = list(map(section, paths))
    if len(set(found) - {""}) < 2:
        return tuple(submissions)
    return tuple(replace(each, section=each.section or name) for each, name in zip(submissions, found, strict=True))


def _folders(submission: Submission) -> tuple[str, ...]:
    if not submission.files:
        return ()
    file = submission.files[0]
    table, is_row, _ = file.origin.rpartition(", row ")
    return tuple(table.split("/") if is_row and file.text is not None else file.origin.split("/")[:-1])
