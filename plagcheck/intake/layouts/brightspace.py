"""Brightspace: `50321-88412 - Mira Okafor - Mar 14, 2026 905 PM - essay.docx`, or a folder so named."""

import re
from collections.abc import Iterator, Sequence

from plagcheck.intake.claims import Claim, find
from plagcheck.intake.names import owner_key
from plagcheck.intake.results import Person, Submission
from plagcheck.intake.unpacking import Item

_NAME = re.compile(
    r"(?P<user>\d+)-\d+ ?- (?P<name>.+?) ?- (?P<when>(?:(?! - ).){0,30}?\b20\d\d\b(?:(?! - ).){0,30})"
    r"(?: - (?P<file>.+))?"
)
_TIME = re.compile(
    r"(?P<date>.+?),? (?P<hour>\d\d?)[:_.h]?(?P<minute>\d\d) ?(?:(?P<half>[ap])\.? ?m\.?)?(?: ?\(\d+\))?"
)
# How the months begin in English, French, Spanish, Portuguese, Dutch and German.
_MONTHS = (
    "jan|ene", "feb|f[eé]v", "m[aä]r|mrt|maa", "a[pvb]r", "ma[yi]|mei", "jun|juin",
    "jul|juil", "aug|ao[uû]|ago", "se[pt]", "o[cku]t", "nov", "d[eé][cz]|dic",
)  # fmt: skip


def claims(items: Sequence[Item]) -> Iterator[Claim]:
    found = find(_NAME, items)
    named = {each.match.group("user", "name") for each in found}
    if len(named) >= 2 * len({user for user, _ in named}):  # the number is no user's: `2026-03 - Mira Okafor - ...`
        return
    for each in found:
        owner, name = owner_key("brightspace", each.match["user"]), each.match["name"]
        files, people = (each.item.named(*each.work_name()),), (Person(name, user_id=owner),)
        yield Claim(each.item, Submission(owner, name, files, people, _sortable(each.match["when"])))
    indexes = {(*each.folder, "index.html") for each in found}
    yield from (Claim(item) for item in items if item.parts in indexes)


def _sortable(when: str) -> str:
    """Empty for a date that cannot be read for sure: all of that student's files then count, and none is lost."""
    if not (time := _TIME.fullmatch(when.lower())):
        return ""
    numbers = [int(number) for number in re.findall(r"\d+", time["date"])]
    months = [month for month, start in enumerate(_MONTHS, 1) if re.search(rf"\b(?:{start})", time["date"])]
    if len(months) == 1 and len(numbers) == 2:
        year, month, day = max(numbers), months[0], min(numbers)
    elif len(numbers) == 3 and numbers[0] > 31:
        year, month, day = numbers
    else:
        return ""
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] == "p" else 0)
    return f"{year}-{month:02}-{day:02}-{hour:02}-{time['minute']}"
