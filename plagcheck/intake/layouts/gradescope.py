"""Gradescope: `submission_204918833/...` or `204918833.pdf`, with the names in `submission_metadata.yml`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from plagcheck.intake.claims import Claim, find
from plagcheck.intake.names import owner_key, tidy
from plagcheck.intake.results import Person, Submission
from plagcheck.intake.unpacking import Item
from plagcheck.messages import Message

_NAME = re.compile(r"(?:submission_)?(?P<number>\d{1,20})(?:\.\w+)?")
DEEPEST_METADATA = 50


def claims(items: Sequence[Item]) -> Iterator[Claim]:
    lists = {item.parts[:-1]: item for item in items if item.parts[-1].lower() == "submission_metadata.yml"}
    exports = defaultdict(list)  # the outermost list counts: any further in came from a student
    for item in items if lists else ():
        folders = (item.parts[:end] for end in range(len(item.parts)))
        if (folder := next((folder for folder in folders if folder in lists), None)) is not None:
            exports[folder].append(item)
    for folder, inside in exports.items():
        path = lists[folder].file.path
        submitters = _submitters(path) if path else {}
        yield Claim(lists[folder], left_out="" if submitters else Message("intake.damaged_metadata"))
        for each in find(_NAME, inside, start=len(folder)):
            number = each.match["number"]
            people = submitters.get(number, ())
            ids = sorted(person.email or person.user_id or number for person in people) or [number]
            name = " & ".join(person.name for person in people) or number
            files = (each.item.named(*each.work_name()),)
            yield Claim(each.item, Submission(owner_key("gradescope", *ids), name, files, people, number.zfill(20)))


def _submitters(path: Path) -> dict[str, tuple[Person, ...]]:
    """Submission number -> who handed it in."""
    fields: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    try:
        for place, value in _scalars(path):
            if len(place) == 4 and place[1].lstrip(":") == "submitters" and (match := _NAME.fullmatch(place[0])):
                fields[match["number"]][place[2]][place[3].lstrip(":")] = tidy(value)
    except yaml.YAMLError:
        return {}
    return {number: tuple(_person(each) for each in people.values()) for number, people in fields.items()}


def _person(fields: dict[str, str]) -> Person:
    email, sid = fields.get("email", "").lower(), fields.get("sid", "")
    return Person(fields.get("name") or email or sid or "Unnamed", email, owner_key("gradescope", sid) if sid else "")


def _scalars(path: Path) -> Iterator[tuple[list[str], str]]:
    """Each value with the keys and positions that lead to it.

    Walks the parser's events, as loading would build objects for Ruby's tags and expand aliases without a limit.
    """
    place: list[str] = []
    nodes_seen: list[int] = []  # at each level; in a mapping, keys and values take turns
    in_mapping: list[bool] = []
    with path.open("rb") as content:
        for event in yaml.parse(content, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.CollectionEndEvent):
                del place[-1], nodes_seen[-1], in_mapping[-1]
            elif isinstance(event, yaml.NodeEvent) and place:
                value = event.value if isinstance(event, yaml.ScalarEvent) else ""
                is_key = in_mapping[-1] and nodes_seen[-1] % 2 == 0
                if is_key or not in_mapping[-1]:
                    place[-1] = value if is_key else str(nodes_seen[-1])
                nodes_seen[-1] += 1
                if value and not is_key:
                    yield place, value
            if isinstance(event, yaml.CollectionStartEvent):
                if len(place) > DEEPEST_METADATA:
                    raise yaml.YAMLError
                place.append("")
                nodes_seen.append(0)
                in_mapping.append(isinstance(event, yaml.MappingStartEvent))
