"""Cut filled-in worksheets into answers, at the wording of the template or that which the class has in common."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from plagcheck.answers.questions import length_of
from plagcheck.sections import Section

FEWEST_QUESTIONS = 3  # with fewer, it is an essay under its task
SAMPLE = 60  # texts that are read to learn what the class has in common
COMMON, COMMON_FROM = 0.7, 4  # the share and the number of them that must have a line
LONGEST_QUESTION = 600  # characters
MOST_QUESTIONS = 500
SENTENCE = 4  # words

_BLANK = re.compile(r"_{3,}|\.{4,}|…{2,}")
_UP_TO_A_STOP = re.compile(r".{8,}?(?:[?:.](?= |$)|[？：。])")
_ASKS = re.compile(r"(?:q(?:uestion)? ?)?\d{1,3}[a-z]?[.):](?: .*)?|.*[?？:：=]")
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
    for found in (_handed_out(templates), _in_common(texts[:class_size])):
        once = [_line(wording) for wording, times in found.items() if times == 1][:MOST_QUESTIONS]
        if sum(line.asks for line in once) < FEWEST_QUESTIONS:
            continue
        # A label such as "Answer:" recurs, and is skipped at the start of each answer.
        labels = [_spaced(wording) for wording, times in found.items() if times > 1 and wording[-1] in ":："]
        label = re.compile(rf"(?:[{_PADDING}]|\.\.+|{'|'.join(labels) or '_'})*", re.IGNORECASE)
        # Trying a few first spares a class of essays the search for every line of their task.
        tried = [_answers(text, once, label) for text in _sample(texts[:class_size])]
        if sum(map(bool, tried)) >= max(2, len(tried) / 4):
            return [_answers(text, once, label) for text in texts]
    return [[] for _ in texts]


def _sample(texts: Sequence[str]) -> list[str]:
    written = [text for text in texts if text and not text.isspace()]
    return written[:: max(1, len(written) // SAMPLE)]


def _pieces(text: str) -> Iterator[str]:
    """Lines, cut at the blanks that are to be filled in."""
    for line in text.splitlines():
        if not 0 < len(line) <= 4 * LONGEST_QUESTION:
            continue
        for piece in _BLANK.split(line) if "_" in line or "...." in line or "…" in line else [line]:
            if any(map(str.isalpha, piece)) or _ASKS.fullmatch(piece.strip()):
                yield piece


def _tidy(piece: str) -> str:
    return " ".join(piece.lower().split())


def _handed_out(templates: Sequence[str]) -> Counter[str]:
    found: Counter[str] = Counter()
    for template in templates:  # one worksheet may be given in two formats
        found |= Counter(piece for piece in map(_tidy, _pieces(template)) if len(piece) <= LONGEST_QUESTION)
    return found


def _in_common(texts: Sequence[str]) -> Counter[str]:
    """Each common line, or common start of a line that was answered on, and whether a text has it once or more."""
    texts = _sample(texts)
    enough = max(COMMON_FROM, COMMON * len(texts))
    sample = [[_starts(_tidy(piece)) for piece in pieces] for pieces in _opening_alike(texts, enough)]
    holders = Counter(start for lines in sample for start in {start for starts in lines for start in starts})

    def common(lines: list[list[str]]) -> Counter[str]:
        held = ([start for start in starts if holders[start] >= enough] for starts in lines)
        return Counter(_question_among(starts) for starts in held if starts)

    fullest = max(map(common, sample), key=len, default=Counter[str]())
    return Counter({wording: times for wording, times in fullest.items() if _asks(wording)})  # the rest are answers


def _opening_alike(texts: Sequence[str], enough: float) -> list[list[str]]:
    """Each text's pieces that open as a piece of enough texts does. A third of a class of essays shows that none do."""
    read: list[list[str]] = []
    holders: Counter[str] = Counter()
    for text in texts:
        read.append(list(_pieces(text)))
        holders.update(set(map(_opening, read[-1])))
        if max(holders.values(), default=0) + len(texts) - len(read) < enough:
            return []
    return [[piece for piece in pieces if holders[_opening(piece)] >= enough] for pieces in read]


def _opening(piece: str) -> str:
    """The same for any two pieces that have one of their `_starts` in common."""
    return _tidy(" ".join(piece.split(None, 4)[:4]))[:7].partition(":")[0]


def _question_among(starts: list[str]) -> str:
    """Where most gave one answer on the question's own line, that is common too."""
    asking = [start for start in starts if start[-1] in "?？"]
    stopped = [start for start in starts if start[-1] in ":：.。" and length_of(starts[-1][len(start) :]) < SENTENCE]
    return asking[0] if asking else (stopped or starts)[-1]


def _starts(line: str) -> list[str]:
    stops = [found.end() for found in _UP_TO_A_STOP.finditer(line[:LONGEST_QUESTION])]
    label = [line[: line.index(":") + 1]] if ":" in line[:8] else []
    return [*label, *(line[:stop] for stop in stops), *([line] if len(line) <= LONGEST_QUESTION else [])]


def _spaced(wording: str) -> str:
    return r"\s+".join(map(re.escape, wording.split()))


def _asks(wording: str) -> bool:
    return bool(_ASKS.fullmatch(wording)) or length_of(wording) >= SENTENCE


def _line(wording: str) -> _Line:
    asks = _asks(wording)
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
