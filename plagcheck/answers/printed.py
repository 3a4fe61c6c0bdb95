"""The wording of a worksheet itself: its template's lines, or those that the class has in common."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from plagcheck.answers.questions import length_of

SAMPLE = 60  # texts that are read to learn what the class has in common
COMMON, COMMON_FROM = 0.7, 4  # the share and the number of them that must have a line
LONGEST_QUESTION = 600  # characters
SENTENCE = 4  # words

_BLANK = re.compile(r"_{3,}|\.{4,}|…{2,}")
_UP_TO_A_STOP = re.compile(r".{8,}?(?:[?:.](?= |$)|[？：。])")
_ASKS = re.compile(r"(?:q(?:uestion)? ?)?\d{1,3}[a-z]?[.):](?: .*)?|.*[?？:：=]")


def sample_of(texts: Sequence[str]) -> list[str]:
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


def in_templates(templates: Sequence[str]) -> Counter[str]:
    found: Counter[str] = Counter()
    for template in templates:  # one worksheet may be given in two formats
        found |= Counter(piece for piece in map(_tidy, _pieces(template)) if len(piece) <= LONGEST_QUESTION)
    return found


def in_common(texts: Sequence[str]) -> Counter[str]:
    """Each common line, or common start of a line that was answered on, and whether a text has it once or more."""
    texts = sample_of(texts)
    enough = max(COMMON_FROM, COMMON * len(texts))
    sample = [[_starts(_tidy(piece)) for piece in pieces] for pieces in _opening_alike(texts, enough)]
    holders = Counter(start for lines in sample for start in {start for starts in lines for start in starts})

    def common(lines: list[list[str]]) -> Counter[str]:
        held = ([start for start in starts if holders[start] >= enough] for starts in lines)
        return Counter(_question_among(starts) for starts in held if starts)

    fullest = max(map(common, sample), key=len, default=Counter[str]())
    # The rest are answers that most gave.
    return Counter({wording: times for wording, times in fullest.items() if is_question(wording)})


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


def is_question(wording: str) -> bool:
    return bool(_ASKS.fullmatch(wording)) or length_of(wording) >= SENTENCE
