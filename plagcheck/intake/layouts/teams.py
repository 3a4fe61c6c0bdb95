"""Teams: `Student Work/Submitted files/Mira Okafor/Essay 1/Version 2/essay.docx`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from plagcheck.intake.claims import Claim, find
from plagcheck.intake.names import looks_personal, owner_key, stem
from plagcheck.intake.results import Person, Submission
from plagcheck.intake.unpacking import Item, Parts
from plagcheck.messages import Message

_AREA = re.compile(r"(?:submitted|(?P<working>working)) files(?:\.zip)?", re.IGNORECASE)
_NUMBERED = re.compile(r"[^\d_]{1,12}?(?P<number>\d{1,6})|(?P<first>\d{1,6})\. \w{1,12}")
_VERSION = re.compile(
    "^(?:\\d+. )?(?:ver[sz]|wersj|верс|sürüm|έκδοση|版本|バージョン|버전|الإصدار|גרסה)", re.IGNORECASE
)


def claims(items: Sequence[Item]) -> Iterator[Claim]:
    paths: dict[Item, Parts] = {}  # from the student's folder down
    working: list[Item] = []
    for each in find(_AREA, items):
        path = each.item.parts[each.depth + 1 :]
        if path and stem(each.match[0]) == path[0]:  # "Submitted files.zip" holds "Submitted files"
            path = path[1:]
        if len(path) >= 3 and each.match["working"]:
            working.append(each.item)
        elif len(path) >= 3:
            paths[each.item] = path
    by_shape = not paths and not working
    if by_shape:
        paths, working = _by_shape(items)
    yield from (Claim(item, left_out=Message("intake.working_file")) for item in working)
    for item, (name, assignment, *rest) in paths.items():
        version = _NUMBERED.fullmatch(rest[0]) if rest[1:] and (by_shape or _VERSION.search(rest[0])) else None
        file = item.named(*(rest[1:] if version else rest))
        attempt = (version["number"] or version["first"]).zfill(6) if version else ""
        work = Submission(owner_key("teams", name), name, (file,), (Person(name),), attempt)
        yield Claim(item, work, assignment, download=item.parts[: -len(rest) - 2])


def _by_shape(items: Sequence[Item]) -> tuple[dict[Item, Parts], list[Item]]:
    """What was handed in and the working files, in another language or downloaded from further down.

    The working files lie in a second area with the same students and assignments, and no versions. Where there is
    none, the word must tell a version from a "Part 2".
    """
    numbered = [  # each with the place of the student's folder
        (item, start) for item in items for start, part in enumerate(item.parts[2:-1]) if _NUMBERED.fullmatch(part)
    ]
    areas = defaultdict(set)  # those in which files lie straight in a student's assignment
    for folder in {item.parts[:-1] for item in items}:
        areas[folder[:-3], folder[-2:]].add(folder[:-2])
    twins = {
        item.parts[:start]: others
        for item, start in numbered
        if start and looks_personal(item.parts[start])
        if (others := areas[item.parts[: start - 1], item.parts[start : start + 2]] - {item.parts[:start]})
    }
    paths: dict[Item, Parts] = {}
    for item, start in numbered:
        if item.parts[:start] in twins or _VERSION.search(item.parts[start + 2]):
            paths.setdefault(item, item.parts[start:])
    students, assignments = ({path[level] for path in paths.values()} for level in (0, 1))
    if len(students) <= len(assignments) and not twins:
        return {}, []
    working = {area for others in twins.values() for area in others}
    return paths, [i for i in items if i not in paths and any(i.parts[: len(area)] == area for area in working)]
