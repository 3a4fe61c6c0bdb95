"""Teams: `Student Work/Submitted files/Mira Okafor/Essay 1/Version 2/essay.docx`."""

import re
from collections.abc import Iterator, Sequence

from plagcheck.intake.claims import Claim, find
from plagcheck.intake.names import owner_key, stem
from plagcheck.intake.results import Person, Submission
from plagcheck.intake.unpacking import Item
from plagcheck.messages import Message

_AREA = re.compile(r"(?:submitted|(?P<working>working)) files(?:\.zip)?", re.IGNORECASE)
_VERSION = re.compile(r"versi(?:on|ón|one|e) (?P<number>\d{1,6})", re.IGNORECASE)


def claims(items: Sequence[Item]) -> Iterator[Claim]:
    paths: dict[Item, tuple[str, ...]] = {}  # from the student's folder down
    working = []
    for each in find(_AREA, items):
        path = each.item.parts[each.depth + 1 :]
        if path and stem(each.match[0]) == path[0]:  # "Submitted files.zip" holds "Submitted files"
            path = path[1:]
        if len(path) >= 3 and each.match["working"]:
            working.append(each.item)
        elif len(path) >= 3:
            paths[each.item] = path
    yield from (Claim(item, left_out=Message("intake.working_file")) for item in working)
    if not paths and not working:
        paths = _by_shape(items)
    for item, (name, assignment, *rest) in paths.items():
        version = _VERSION.fullmatch(rest[0]) if len(rest) > 1 else None
        file = item.named(*(rest[1:] if version else rest))
        attempt = version["number"].zfill(6) if version else ""
        work = Submission(owner_key("teams", name), name, (file,), (Person(name),), attempt)
        yield Claim(item, work, assignment, download=item.parts[: -len(rest) - 2])


def _by_shape(items: Sequence[Item]) -> dict[Item, tuple[str, ...]]:
    """The same folders without "Submitted files": in another language, or downloaded from further down."""
    paths = {
        each.item: each.item.parts[each.depth - 2 :]
        for each in find(_VERSION, items)
        if 2 <= each.depth < len(each.item.parts) - 1
    }
    students, assignments = ({path[level] for path in paths.values()} for level in (0, 1))
    return paths if len(students) > len(assignments) else {}
