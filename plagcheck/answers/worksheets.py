"""Cut filled-in worksheets into answers, at the wording of the template or that which the class has in common."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from plagcheck.answers.printed import SENTENCE, in_common, in_templates, is_question, sample_of
from plagcheck.answers.questions import length_of
from plagcheck.sections import Section

FEWEST_QUESTIONS = 3  # with fewer, it is an essay under its task
MOST_QUESTIONS = 500

_OPTION = re.compile(r"\(?[a-h][.)] ")
_ABOUT_THE_STUDENT = re.compile(
    r"(?:(?:your|student|full|first|last|lab|group) )*(?:name|id|number|date|class|period|section|group|team|teacher"
    r"|partner|member|e-?mail|nom|nombre|nome|datum|fecha|klasse|classe|姓名|氏名)(?:s|\(s\))? ?[:：]?"
)
_PADDING = " \t\n_…"


@dataclass(frozen=True)
class _Line:
    """Wording that was handed out."""

    pattern: re.Pattern[str]
    asks: bool  # whether what follows is an answer
    is_option: bool


def cut(texts: Sequence[str], class_size: int, templates: Sequence[str]) -> list[list[Section]]:
    """Each text's answers; none for a text that is no worksheet. The sections' names are as that text has them."""
    for found in (in_templates(templates), in_common(texts[:class_size])):
        once = [_line(wording) for wording, times in found.items() if times == 1][:MOST_QUESTIONS]
        if sum(line.asks for line in once) < FEWEST_QUESTIONS:
            continue
        # A label such as "Answer:" recurs, and is skipped at the start of each answer.
        labels = [_spaced(wording) for wording, times in found.items() if times > 1 and wording[-1] in ":："]
        label = re.compile(rf"(?:[{_PADDING}]|\.\.+|{'|'.join(labels) or '_'})*", re.IGNORECASE)
        # Trying a few first spares a class of essays the search for every line of their task.
        tried = [_answers(text, once, label) for text in sample_of(texts[:class_size])]
        if sum(map(bool, tried)) >= max(2, len(tried) / 4):
            return [_answers(text, once, label) for text in texts]
    return [[] for _ in texts]


def _spaced(wording: str) -> str:
    return r"\s+".join(map(re.escape, wording.split()))


def _line(wording: str) -> _Line:
    asks = is_question(wording)
    is_option = bool(_OPTION.match(wording))
    if length_of(wording) >= SENTENCE:
        pattern = _spaced(wording)
    else:  # a few words may as well be part of an answer, unless they begin a line or fill it
        pattern = rf"^ *{_spaced(wording)}" + (r"(?!\d)" if asks else "(?=[ _]*$)")
    asks = (asks or is_option) and not _ABOUT_THE_STUDENT.fullmatch(wording)
    return _Line(re.compile(pattern, re.IGNORECASE | re.MULTILINE), asks, is_option)


def _answers(text: str, lines: list[_Line], label: re.Pattern[str]) -> list[Section]:
    found, done = [], 0
    for number, line in enumerate(lines):
        if match := line.pattern.search(text, done) or line.pattern.search(text, 0, done):
            found.append((*match.span(), number))
            done = match.end()
    answers, asked = [], ""
    for (start, end, number), (following, _, _) in pairwise([*sorted(found), (len(text), 0, 0)]):
        asked = asked if lines[number].is_option and asked else text[start:end].strip()
        if lines[number].asks and end < following and (skipped := label.match(text, end, following)):
            answer = text[skipped.end() : following].rstrip(_PADDING)
            if any(map(str.isalnum, answer)):
                answers.append(Section(skipped.end(), skipped.end() + len(answer), name=asked, question=number + 1))
    return answers if len(answers) >= FEWEST_QUESTIONS else []
