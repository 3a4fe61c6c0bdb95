"""What every way of showing a check shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from plagcheck.matching.results import Passage


@dataclass(frozen=True)
class Event:
    """A line of a pair's decision history, or of the audit log."""

    at: datetime
    who: str
    what: str
    note: str = ""


def distinct_names(names: Sequence[str]) -> list[str]:
    """Namesakes are numbered, so that a pair always says which one it means."""
    taken = set(names)
    last_number: dict[str, int] = {}
    result = []
    for name in names:
        label = name
        if name in last_number:
            while label in taken:
                last_number[name] += 1
                label = f"{name} ({last_number[name]})"
            taken.add(label)
        last_number.setdefault(name, 1)
        result.append(label)
    return result


def about_passage(passage: Passage) -> str:
    if passage.kind == "paraphrase":
        return "Similar meaning in other words, which is weaker evidence than shared wording"
    few = {0: "nobody else has it", 1: "1 other text has it too"}
    others = few.get(passage.classmates, f"{passage.classmates:,} other texts have it too")
    return f"{passage.words:,} words match; {others}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
