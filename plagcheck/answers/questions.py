"""What sort of question it is, told from the answers that it got."""

import re
from collections import Counter
from collections.abc import Mapping
from enum import IntEnum

from plagcheck.sections import ANSWER, Content

LONGEST_PHRASE = 4  # words; such an answer is compared as a whole
ESSAY_FROM = 60  # words; from here on, the comparison of prose does better
MOST_OPTIONS = 6  # of a multiple-choice question, so that in a small class few repeat
LONGEST_OPTION = 150  # characters
FEWEST_TO_TELL = 4  # answers; among fewer, one that recurs may as well be a copy
REPEATED = 0.7  # the share of answers that somebody else gave too, from which they were picked and not written

_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
_BETWEEN_TICKS = re.compile(r"[;,] ?|\n")


class Sort(IntEnum):
    CLOSED = 0  # a choice, a number or a short phrase
    WRITTEN = 1  # a sentence or a few
    ESSAY = 2


def sort_of(answers: Mapping[str, int]) -> Sort:
    """`answers` says how many gave each. Options that were ticked are the teacher's words, however long they are."""
    total = sum(answers.values())
    lengths: Counter[int] = Counter()
    for answer, count in answers.items():
        lengths[length_of(answer)] += count
    ordered = sorted(lengths.elements()) or [0]
    median, upper_quartile = ordered[total // 2], ordered[3 * total // 4]
    if upper_quartile <= LONGEST_PHRASE or _were_picked(answers):
        return Sort.CLOSED
    return Sort.ESSAY if median >= ESSAY_FROM else Sort.WRITTEN


def length_of(answer: str) -> int:
    """In words, of which two characters make one in a script without spaces."""
    return len(answer.split()) + (0 if answer.isascii() else len(_UNSPACED.findall(answer)) // 2)


def words_chosen(content: Content) -> int:
    """In a text's choices, numbers and short phrases, which are not read as prose."""
    return length_of(" ".join([content.text[s.start : s.end] for s in content.sections if s.kind == ANSWER]))


def _were_picked(answers: Mapping[str, int]) -> bool:
    total = sum(answers.values())
    if len(answers) <= MOST_OPTIONS:
        repeated = sum(count for count in answers.values() if count > 1)
        return total >= FEWEST_TO_TELL and 2 * repeated > total and max(map(len, answers)) <= 2 * LONGEST_OPTION
    parts: Counter[str] = Counter()  # where several options can be ticked, it is those that recur
    for answer, count in answers.items():
        parts.update(dict.fromkeys(_BETWEEN_TICKS.split(answer), count))
    repeated = sum(count * len(part) for part, count in parts.items() if count > 1 and len(part) <= LONGEST_OPTION)
    return repeated >= REPEATED * sum(count * len(part) for part, count in parts.items())
