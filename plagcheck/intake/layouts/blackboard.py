"""Blackboard: `Essay 1_mokafor_attempt_2026-03-14-21-05-33_essay.docx`, with a receipt `..._21-05-33.txt`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from plagcheck.intake.claims import Claim, Found, find
from plagcheck.intake.names import owner_key, tidy
from plagcheck.intake.results import Person, Submission
from plagcheck.intake.typed import typed_text
from plagcheck.intake.unpacking import Item
from plagcheck.reading import ReadError
from plagcheck.reading.decoding import decode

_NAME = re.compile(
    r"(?P<prefix>[^_]*_.+?)_(?P<attempt>[^_\d]+)_(?P<when>\d{4}(?:-\d\d){5})(?:(?P<receipt>\.txt)|_(?P<file>.+))",
    re.IGNORECASE,
)
_WHO = re.compile(r"[^:：]{1,30}[:：] ?(?P<name>.+?)(?: ?[(（](?P<user>[^()（）]+)[)）])?")
_HEADING = re.compile(r"^[^\n:：]{1,40}[:：][ \t]*$", re.MULTILINE)
LONGEST_STOCK_PHRASE = 120  # Blackboard fills an empty field with one sentence that says so


def claims(items: Sequence[Item]) -> Iterator[Claim]:
    by_word = defaultdict(list)  # for "attempt", which is in the language of whoever downloaded it
    for each in find(_NAME, items):
        by_word[each.match["attempt"]].append(each)
    found = [each for alike in by_word.values() if _is_blackboard(alike) for each in alike]
    receipts = {each.item: _receipt(each) for each in found if each.match["receipt"]}
    with_files = {each.match.group("prefix", "when") for each in found if each.match["file"]}
    signed = {each.match["prefix"]: who for each in found if (who := _signature(receipts.get(each.item, "")))}
    assignments = {prefix.removesuffix(f"_{who['user']}") for prefix, who in signed.items()} - set(signed)
    assignments = assignments or _common_start({each.match["prefix"] for each in found})
    for each in found:
        prefix, when = each.match.group("prefix", "when")
        # Both the assignment's name and the user name may hold underscores; the receipts tell where one ends.
        fitting = (prefix[:end] for end, letter in enumerate(prefix) if letter == "_" and prefix[:end] in assignments)
        assignment = max(fitting, key=len, default=prefix.rpartition("_")[0])
        user = prefix.removeprefix(f"{assignment}_")
        name = signed[prefix]["name"] if prefix in signed else user
        if not receipts.get(each.item):
            files = [each.item.named(*each.work_name())]
        else:
            answer = _answer(receipts[each.item], has_files=(prefix, when) in with_files)
            files = [replace(each.item.file, name="Typed answer.txt", text=answer)] if answer else []
        owner = owner_key("blackboard", user)
        person = Person(name, user.lower() if "@" in user else "", owner)
        yield Claim(each.item, Submission(owner, name, tuple(files), (person,), when), assignment)


def _is_blackboard(found: list[Found]) -> bool:
    """A receipt proves it. Without any, the word must be the same for several users, as a name would not be."""
    if any(each.match["receipt"] and _signature(_receipt(each)) for each in found):
        return True
    users = {each.match["prefix"] for each in found if each.match["file"]}
    return len(users) > 1 or found[0].match["attempt"].lower() == "attempt"


def _signature(receipt: str) -> re.Match[str] | None:
    return _WHO.fullmatch(tidy(receipt.partition("\n")[0][:300]))


def _common_start(prefixes: set[str]) -> set[str]:
    """With no receipts, user names like `mira_okafor` would give nearly everybody an assignment of their own."""
    if len({prefix.rpartition("_")[0] for prefix in prefixes}) <= max(2, len(prefixes) / 2):
        return set()
    words = zip(*(prefix.split("_") for prefix in prefixes), strict=False)
    return {"_".join(alike[0] for alike in takewhile(lambda alike: len(set(alike)) == 1, words))}


def _receipt(each: Found) -> str:
    """Empty when it is no receipt that can be read; it is then listed as a file like any other."""
    path = each.item.file.path
    try:
        return "\n".join(decode(path.read_bytes()).strip().splitlines()) if path else ""
    except ReadError:
        return ""


def _answer(receipt: str, has_files: bool) -> str:
    """What stands under "Submission Field:". In any language that is the first heading, and two more follow it."""
    headings = list(_HEADING.finditer(receipt))
    if not headings:
        return ""
    start = next((h for h in headings if h[0].lower().startswith("submission field")), headings[0])
    later = [heading for heading in headings if heading.start() > start.start()]
    ends = [heading for heading in later if heading[0].lower().startswith("comments")][-1:] or later[-2:]
    answer = typed_text(receipt[start.end() : ends[0].start() if ends else None])
    is_stock = has_files or answer.lower().startswith("there is no student submission text")
    return "" if is_stock and len(answer) <= LONGEST_STOCK_PHRASE else answer
