"""What pages and exports say beside a passage or a work: how much matches, where, and when."""

import textwrap

from plagcheck.checks.results import Work
from plagcheck.matching.results import Passage
from plagcheck.messages import gettext, ngettext
from plagcheck.sections import Content, Role, line_at

LONGEST_QUESTION = 100  # characters


def about_passage(passage: Passage, a: Work, b: Work) -> str:
    if passage.kind == "code":
        first, second = _lines(a, passage.a_start, passage.a_end), _lines(b, passage.b_start, passage.b_end)
        # Translators: each is "line 3" or "lines 3 to 9", of the first program and of the second.
        lines = gettext("{first} of the first, {second} of the second", first=first, second=second)
        return f"{_amount(passage)} ({lines})"
    pages = []
    if page := page_at(a, passage.a_start):
        pages.append(gettext("page {page} of the first text", page=page))
    if page := page_at(b, passage.b_start):
        pages.append(gettext("page {page} of the second text", page=page))
    asked = next((s.name for s in a.sections if s.question and s.start <= passage.a_start < s.end), "")
    question = f"{textwrap.shorten(asked, LONGEST_QUESTION, placeholder='…')} · " if asked else ""
    return question + _amount(passage) + (f" ({', '.join(pages)})" if pages else "")


def _lines(work: Work, start: int, end: int) -> str:
    section = next(section for section in work.sections if section.end > start)
    first, last = line_at(work.text, section, start), line_at(work.text, section, end)
    if first == last:
        return gettext("line {number}", number=first)
    return gettext("lines {first} to {last}", first=first, last=last)


def times_of(work: Work) -> tuple[str, str]:
    """When a test was started and finished, as far as its export says."""
    started, finished = (
        [mark.label for mark in work.marks if mark.role == role] for role in (Role.STARTED, Role.FINISHED)
    )
    return "".join(started[:1]), "".join(finished[-1:])


def page_at(work: Work, offset: int) -> str:
    return Content(work.text, marks=tuple(work.marks)).page_at(offset)


def _amount(passage: Passage) -> str:
    if passage.translated:
        return gettext("Reads as a translation, which is weaker evidence than shared wording")
    if passage.kind == "paraphrase":
        return gettext("Similar meaning in other words, which is weaker evidence than shared wording")
    if passage.kind == "code":
        amount = ngettext("{count:,} token matches", "{count:,} tokens match", passage.words)
    elif passage.kind == "data":
        amount = ngettext("{count:,} number matches", "{count:,} numbers match", passage.words)
    else:
        amount = ngettext("{count:,} word matches", "{count:,} words match", passage.words)
    others = ngettext("{count:,} other text has it too", "{count:,} other texts have it too", passage.classmates)
    return "; ".join([amount, others if passage.classmates else gettext("nobody else has it")])
