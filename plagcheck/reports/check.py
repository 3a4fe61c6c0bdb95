"""What every way of showing a check shares."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from plagcheck.checks.results import Work
from plagcheck.matching.results import Passage
from plagcheck.reports.listings import line_at
from plagcheck.sections import Content

LONGEST_QUESTION = 100  # characters


@dataclass(frozen=True)
class Event:
    """A line of a pair's decision history, or of the audit log."""

    at: datetime
    who: str
    what: str
    note: str = ""


@dataclass(frozen=True)
class StudentRecord:
    """What a referral came to for one of its students."""

    name: str
    outcome: str
    hearing_on: date | None
    sanction: str = ""
    response: str = ""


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


def about_passage(passage: Passage, a: Work, b: Work) -> str:
    if passage.kind == "code":
        first, second = _lines(a, passage.a_start, passage.a_end), _lines(b, passage.b_start, passage.b_end)
        return f"{_amount(passage)} ({first} of the first, {second} of the second)"
    pages = {"first": page_at(a, passage.a_start), "second": page_at(b, passage.b_start)}
    where = ", ".join(f"page {page} of the {text} text" for text, page in pages.items() if page)
    asked = next((s.name for s in a.sections if s.question and s.start <= passage.a_start < s.end), "")
    about = f"{textwrap.shorten(asked, LONGEST_QUESTION, placeholder='…')} · " * bool(asked) + _amount(passage)
    return about + (f" ({where})" if where else "")


def _lines(work: Work, start: int, end: int) -> str:
    section = next(section for section in work.sections if section.end > start)
    first, last = line_at(work.text, section, start), line_at(work.text, section, end)
    return f"line {first}" if first == last else f"lines {first} to {last}"


def page_at(work: Work, offset: int) -> str:
    return Content(work.text, marks=tuple(work.marks)).page_at(offset)


def _amount(passage: Passage) -> str:
    if passage.kind == "paraphrase":
        return "Similar meaning in other words, which is weaker evidence than shared wording"
    few = {0: "nobody else has it", 1: "1 other text has it too"}
    others = few.get(passage.classmates, f"{passage.classmates:,} other texts have it too")
    unit = {"code": "token", "data": "number"}.get(passage.kind, "word")
    return f"{count(passage.words, unit)} {'matches' if passage.words == 1 else 'match'}; {others}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
