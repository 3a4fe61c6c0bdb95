"""Find quotations, in any common style, in time that is linear in the text.

No pattern gives back what it has matched, and a style that finds no closing mark is not tried again on the text that
it has been through.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

LONGEST = 5000  # characters; a mark that closes later is not this quotation's

_BLANK_LINE = r"\n[^\S\n]*+\n\s*+"
_LINE_END = r"\n(?![^\S\n]*+\n)"
# A quotation stays within its paragraph, so that a forgotten mark costs little. It does go on past a blank line in the
# middle of a sentence, as double spacing leaves.
_BREAK = rf"{_LINE_END}|(?<![.!?:\s]){_BLANK_LINE}"
_PAIRS = {
    "„": '“”"',
    "«": "»",
    "»": "«»",
    "‹": "›",
    "›": "‹›",
    "‚": "‘’",
    "「": "」",
    "『": "』",
    "《": "》",
    "〝": "〞〟",
}


class _Style(NamedTuple):
    marks: str  # the characters that it may start with
    pattern: re.Pattern[str]  # matches as far as it looked, and has a group only if it closed


def _style(marks: str, opening: str, piece: str, closing: str) -> _Style:
    """A quotation is its opening, one piece or more, and its closing."""
    return _Style(marks, re.compile(rf"(?:{opening})(?:{piece})++({closing})?", re.MULTILINE))


def _single_marks(piece: str) -> _Style:
    """An apostrophe within a word does not close them, and that of '90s does not open them."""
    opening = r"['‘’`]{1,2}+(?=[\w….\[])(?!\d0s\b)"
    return _style("'‘’`", opening, rf"[^'‘’`\n]++|(?<=\w)['’`](?=\w)|{piece}", r"(?<!\s)['’]{1,2}+(?!\w)")


_STYLES = [
    *(_style(mark, mark, rf"[^{closing}\n]++|{_BREAK}", f"[{closing}]") for mark, closing in _PAIRS.items()),
    _style(",", r",,(?=\w)", rf"[^'’\"“”,\n]++|,(?!,)|(?<=\w)['’](?=\w)|{_BREAK}", "''|’’|[\"“”]"),
    _style("<", "<<", rf"[^<>\n]++|{_BREAK}", ">>"),
    # Curly marks may nest, and each further paragraph opens again.
    _style("“", "“", rf"[^“”\"\n]++|“[^“”\n]++”(?=[^“”\n]++”)|{_BLANK_LINE}“|{_BREAK}", '[”"“]'),
    # A mark that looks the same at both ends opens or closes by which word it clings to.
    _style(
        '"”＂',
        r"(?<![^\s(\[:,—–-]).|.(?=\w)",
        rf"[^\"“”＂\n]++|{_BLANK_LINE}\"(?=\w)|{_BREAK}",
        r"(?!(?<=\s).\w)[\"“”＂]",
    ),
    # A plural's apostrophe closes single marks only if no other mark does.
    _single_marks(rf"(?<=s)['’](?= \w)|{_BREAK}"),
    _single_marks(_BREAK),
    # Style guides set a long quotation apart with no marks: after a colon, and with its citation at the end.
    _style(
        ":",
        r":[ \r]*+\n\s*+",
        rf"[^\n(]++|{_LINE_END}|\((?![^()\n]*+\)\.?[ \r]*+$)",
        r"\((?=[^()\n\d]*+\d)[^()\n]{1,60}+\)(?=\.?[ \r]*+$)",
    ),
    _style(">", "^(?=>)", r"\n?>[^\n]*+", ""),
    _style("\\", r"\\begin\{quot(?:e|ation)\}", r"[^\\]++|\\(?!end\{quot)", r"\\end\{quot(?:e|ation)\}"),
]
_STARTING_WITH = {
    mark: [(number, style.pattern) for number, style in enumerate(_STYLES) if mark in style.marks]
    for mark in "".join(style.marks for style in _STYLES)
}


def find_quotations(text: str, marks: list[int]) -> Iterator[tuple[int, int]]:
    """`marks` are the offsets at which a quotation may open."""
    end, searched = 0, [0] * len(_STYLES)
    for mark in marks:
        if mark < end:
            continue
        for style, pattern in _STARTING_WITH.get(text[mark], ()):
            if mark >= searched[style] and (match := pattern.match(text, mark, mark + LONGEST)):
                if match.lastindex:
                    yield mark, (end := match.end())
                    break
                searched[style] = match.end()
