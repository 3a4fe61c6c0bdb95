"""Find references by their shape, so that a missing heading costs nothing and a false one hides nothing."""

import re
from collections.abc import Iterator

import numpy as np

from plagcheck.arrays import Array
from plagcheck.text.tokens import Tokens

# Parts of the usual headings, in the languages that have stems here and a few more.
_NAMED = re.compile(
    "r[eé]f[eé]?r[eêé]n|[cs]ited|citation|citad|consult|gra(?:ph|f)[iíy]|source|fuente|fonte|quelle|litt?erat|notes|"
    "reading|bronnen|käll|kilder|lähteet|kaynak|pustaka|tham khảo|литератур|літератур|источник|джерел|библиограф|"
    "βιβλιογραφ|πηγές|مراجع|مصادر|منابع|ביבליוגרפיה|दर्भ|บรรณานุกรม|อ้างอิง|[参參]考|文献|참고",
)
# Chinese and Japanese prose writes a year with 年; an entry does so only before its edition, issue, page or end.
_CITES = re.compile(
    r"(?:1[5-9]|20)(?<!\d..)\d\d(?!\d| ?年)|年(?:版|[，,、]? ?第? ?[\d-]{1,9} ?[页頁期卷巻号]|[)）]?[。．.]?$)"
    r"|https?:|www\.|doi(?<!\w...)\b|isbn\b|n(?<!\w.)\.d\.|p(?<!\w.)p?\. ?\d|\((?<=\d.)\d{1,4}\),",
)
# How an entry opens: a number, a surname and a comma, initials, a name and a year in brackets, or an address.
_OPENS = re.compile(
    r"\W*+(?:\d{1,3}\b|[^\W\d][\w'’ -]{1,24}+[,，] ?[^\Wa-zà-ÿа-џά-ώ\d]|\w\. ?\w|[^()]{2,60}+\((?:\d{4}|n\.d)|http|www)"
)
_INLINE = ("Works Cited", "References", "Bibliography", "Sources")  # headings that may have lost their own line
_STOPS = re.compile(r"\.(?!(?<=\d.)\d)|．")
# Not the marks within a figure, nor the wide comma, of which Chinese prose has as many as any entry.
_MARKS = re.compile(r"[.,](?!(?<=\d.)\d{1,3}\b(?![(:./]))|[;:()/．。：（）《［]|\[[A-Z]")
_WORDS = re.compile(r"[\u3040-\u9fff]{1,2}|[\u0e00-\u0e7f]{1,3}|[^\s\u3040-\u9fff]+")
_LINE = re.compile(r"[^\r\n]+")
_INKED_LINE = re.compile(r"\S[^\r\n]*")

HEADING = 60  # characters, at most
DENSE, FAIRLY_DENSE = 0.25, 0.15  # punctuation marks to a word, alone and under a heading; prose has about 0.1
LONG = 60  # words; a longer line is a list run together, or has many authors, so its full stops alone must be dense
WRAPPED, ENTRY = 100, 300  # characters in a wrapped line, and in the part of an entry that has no date
# So many lines are looked at, and one more for so many characters: a file of tiny lines costs little more than prose.
MOST_LINES, SHORTEST_LINE = 300, 50


def possible_lines(tokens: Tokens) -> Array:
    """The starts of the lines that are a few words, as a heading is, or have a year or an address."""
    points, breaks, figures = tokens.points, tokens.breaks, tokens.figures
    short = np.flatnonzero((np.diff(breaks) > 2) & (np.diff(breaks) <= 2 * HEADING))
    short = breaks[short[tokens.starts.searchsorted(breaks[short]) < tokens.starts.searchsorted(breaks[short + 1])]]
    four = tokens.starts[figures[tokens.ends[figures] - tokens.starts[figures] == 4]]
    years = four[(points[four] - np.uint32(ord("1")) < 2) & (points[four + 3] - np.uint32(ord("0")) < 10)]
    slashes = tokens.where("/")
    dated = breaks[breaks.searchsorted(np.append(years, slashes[points[slashes - 1] == ord("/")])) - 1]
    return np.union1d(short, dated) + 1


def find_references(text: str, lines: list[int]) -> Iterator[tuple[int, int]]:
    """Each entry, or heading with the entries under it, given the starts of the lines that may be one."""
    most = MOST_LINES + len(text) // SHORTEST_LINE
    end, turns = 0, iter(range(most))
    for start in lines[-most:]:  # references come last
        if start < end or not (match := _LINE.match(text, start)):
            continue
        line = match[0].strip()
        if _is_heading(line) and (listed := _list_end(text, match.end(), turns)):
            yield start, (end := listed)
        elif _OPENS.match(line) and _is_entry(line, DENSE):
            yield start, (end := _list_end(text, match.end(), turns) or match.end())
        elif (inline := max(map(match[0].rfind, _INLINE))) >= 0 and _is_entry(match[0][inline:], DENSE):
            yield start + inline, (end := _list_end(text, match.end(), turns) or match.end())


def _list_end(text: str, start: int, turns: Iterator[int]) -> int:
    """Where the entries that follow `start` end, or 0 if none do. Each line uses up one of the `turns`."""
    end, undated, unfinished, doubtful, dated = 0, 0, False, "", False
    for match, _ in zip(_INKED_LINE.finditer(text, start), turns, strict=False):
        line = match[0].strip()
        doubtful, cites = f"{doubtful} {line}".strip(), _cites(line)
        dated |= cites
        if (
            (unfinished and len(line) <= WRAPPED)
            or (dated and _is_dense(doubtful, FAIRLY_DENSE))
            or _is_titled(doubtful)
        ):
            # An entry may be wrapped over lines, but a broken sentence after it is not the rest of it for ever.
            undated = len(line) if cites else undated + len(line)
            end, unfinished, doubtful, dated = match.end(), line[-1:].isalpha() and undated < ENTRY, "", False
        elif len(line) > WRAPPED or len(doubtful) > ENTRY or (not end and _is_heading(line)):
            break  # a later heading starts its own search, so no line is looked at for two
    return end


def _is_heading(line: str) -> bool:
    return len(line) <= HEADING and bool(_NAMED.search(line.lower()))


def _cites(line: str) -> bool:
    return bool(_CITES.search(line.lower()))


def _is_entry(line: str, density: float) -> bool:
    """Dated or located, and punctuated as no sentence is."""
    return _cites(line) and _is_dense(line, density)


def _is_dense(line: str, density: float) -> bool:
    words = len(_WORDS.findall(line))
    if words > LONG and len(_STOPS.findall(line)) < min(density, FAIRLY_DENSE) * words:
        return False
    return len(_MARKS.findall(line)) >= density * words


def _is_titled(line: str) -> bool:
    """Mostly names and titles, as an entry with no date is."""
    words = line.split()
    return (
        len(words) > 2
        and sum(word.lstrip('"“‘(')[:1].isupper() and not word.isupper() for word in words) > len(words) / 2
    )
