"""Moodle: `Mira Okafor_70412_assignsubmission_file/essay.docx`, or flat, with `_` for `/`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from plagcheck.intake.claims import Claim, Found, find
from plagcheck.intake.names import owner_key
from plagcheck.intake.results import Person, Submission
from plagcheck.intake.unpacking import Item

_NAME = re.compile(r"(?P<who>(?P<name>.+?)(?:_(?P<number>\d+))?)_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?", re.I)


def claims(items: Sequence[Item]) -> Iterator[Claim]:
    found = find(_NAME, items)
    blind = _is_blind(found)
    groups = _groups(found)
    members = defaultdict(list)
    for who, group in groups.items():
        members[group].append(Person(who.removeprefix(f"{group}-").rpartition("_")[0]))
    for each in found:
        who, name, number = each.match.group("who", "name", "number")
        files = (each.item.named(*each.work_name()),)
        if who in groups:
            group = groups[who]
            work = Submission(owner_key("moodle", group), group, files, tuple(members[group]))
        elif not number:
            work = Submission(owner_key("moodle", name), name, files)
        elif blind:
            work = Submission(owner_key("moodle", number), f"{name} {number}", files)
        else:
            work = Submission(owner_key("moodle", number), name, files, (Person(name),))
        yield Claim(each.item, work, download=each.folder if who in groups or not number else None)


def _is_blind(found: list[Found]) -> bool:
    """Under blind marking everybody is called "Participant", in the site's language."""
    numbered = {each.match["number"]: each.match["name"] for each in found if each.match["number"]}
    names = set(numbered.values())
    return names == {"Participant"} or (len(names) == 1 and len(numbered) > (2 if " " in min(names) else 1))


def _groups(found: list[Found]) -> dict[str, str]:
    """Each member's group, in downloads that repeat a group's files for every member as `Group A-Mira Okafor`."""
    work = defaultdict(set)
    for each in found:
        work[each.match["who"]].add(each.item.file.sha256)
    prefixes = {who: [who[: dash.start()] for dash in re.finditer(r"(?<=.)-(?=.+_\d+$)", who)] for who in work}
    versions = defaultdict(set)
    for who in work:
        for prefix in prefixes[who]:
            versions[prefix].add(frozenset(work[who]))
    groups = {who: next((prefix for prefix in prefixes[who] if len(versions[prefix]) == 1), "") for who in work}
    # Anne-Marie and Anne-Sophie with the same file are no group. Everybody must be in one, and if that is the only
    # one, it must be larger or be called as no first name is.
    names = set(groups.values())
    is_plain = len(names) > 1 or len(groups) > 2 or not all(group.isalpha() for group in names)
    return groups if all(names) and is_plain and len(names) < len(groups) else {}
