"""Find what anybody would write the same way: legal citations, BibTeX, contents pages and standard formulas.

Each pattern looks at one short line or one bounded entry, so the time is linear in the text.
"""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from plagcheck.arrays import Array
from plagcheck.sections import Content, Role
from plagcheck.text.tokens import Tokens

LONGEST_LINE, LONGEST_ENTRY, LONGEST_FORMULA = 300, 2000, 200  # characters
PAGE_NUMBER = 3  # characters, with the line break; no citation or formula is so short
MOST_PROSE = 0.25  # of a citation's words may be ordinary ones in lower case
NEAR = 200  # characters from an indented block within which its citation stands
MOST_LINES, SHORTEST_LINE = 300, 30  # so many lines are looked at, and one more for so many characters

_LINE = re.compile(r"[^\r\n]*+")
_LEGAL = re.compile(
    r"[\[(](?:1[6-9]|20)\d\d[\])] (?:\d{1,3} )?[A-Z][A-Za-z]{1,6}\b"  # [1994] 2 AC 311, (1992) 175 CLR 1
    r"|\b\d{1,4} [A-Z][A-Za-z]{0,5}\. ?(?:[A-Z\d][a-z]{0,4}\.? ?){1,3}(?:§ ?)?\d"  # 347 U.S. 483
    r"|\b(?:Act|Regulations|Rules|Order|Code) (?:1[6-9]|20)\d\d\b|\b(?:Directive|Regulation) (?:\(E[UC]\) )?\d{2,4}/"
    r"|\bCase [CT][-‑]\d|\bApp(?:lication)? [Nn]o\b|\bECLI:|\bBVerfGE? \d|\bBGHZ? \d|§§? ?\d|\(n \d{1,3}\)|\b[Ii]bid\b"
    r"|\w vs?\.? [A-Z]"
)
_LEADER = re.compile(r"(?:\. ?\. ?\. ?\.|…{2}|_{4}) {0,3}\d{1,4} {0,3}$")
_ENTRY = re.compile(r"\s{0,8}@[A-Za-z]{3,20} ?\{[^\s,{}]{1,80},")
_FIELD = re.compile(r"\s*+,?\s*+[\w-]++\s*+=\s*+(?:\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}|\"[^\"]*+\"|\w++)")
_ORDINARY = re.compile(r"(?<![\w\\{])[^\W\dA-Z_]{4,}+")
_MEASURED = re.compile(r"\d[.,]\d|\d{3}")
_CITATION = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)|\bpp?\. ?\d|\[\d{1,3}\]|\d\)")


def possible_apparatus(tokens: Tokens) -> Array:
    """The starts of the short lines that have a figure or an equals sign, and of the lines with an @."""
    short = _short_lines(tokens.breaks, np.append(tokens.starts[tokens.figures], tokens.where("=")))
    return np.union1d(short, tokens.breaks[tokens.breaks.searchsorted(tokens.where("@")) - 1] + 1)


def possible_formulas(tokens: Tokens) -> Array:
    """The starts of the short lines that have an equals sign."""
    return np.unique(_short_lines(tokens.breaks, tokens.where("=")))


def _short_lines(breaks: Array, offsets: Array) -> Array:
    """The start of the line at each offset, if it is short."""
    lines = breaks.searchsorted(offsets) - 1
    lengths = np.diff(breaks)[lines]
    return breaks[lines[(lengths > PAGE_NUMBER) & (lengths <= LONGEST_LINE)]] + 1


def _lines(text: str, starts: list[int]) -> Iterator[tuple[int, str]]:
    for start in starts[: MOST_LINES + len(text) // SHORTEST_LINE]:
        if match := _LINE.match(text, start, start + LONGEST_LINE):
            yield start, match[0]


def find_apparatus(text: str, starts: list[int]) -> Iterator[tuple[int, int]]:
    """Citations of law, BibTeX entries and lines of a contents page, given the starts of the lines that may be one."""
    end = 0
    for start, line in _lines(text, starts):
        if start < end:
            continue
        if entry := _ENTRY.match(line):
            end = start + entry.end()
            while field := _FIELD.match(text, end, start + LONGEST_ENTRY):
                end = field.end()
            yield start, end
        elif _LEADER.search(line[-16:]) or (_has_little_prose(line) and _LEGAL.search(line)):
            yield start, start + len(line)


def find_formulas(text: str, starts: list[int]) -> Iterator[tuple[int, int]]:
    """The lines that are one."""
    for start, line in _lines(text, starts):
        if _is_standard(line) and _has_little_prose(line):
            yield start, start + len(line)


def _has_little_prose(line: str) -> bool:
    most = int(MOST_PROSE * len(line.split()))
    return next(islice(_ORDINARY.finditer(line), most, None), None) is None


def _is_standard(formula: str) -> bool:
    """Short, and in symbols. Somebody's own working has their figures in it."""
    return len(formula) <= LONGEST_FORMULA and len(_MEASURED.findall(formula)) < 2


def marked(content: Content) -> Iterator[tuple[str, int, int]]:
    """What the file itself marks: the key in `Words.asides`, the start and the end."""
    text = content.text
    for role, start, end, label in content.marks:
        if role == Role.CONTENTS:
            yield "apparatus", start, end
        elif role == Role.FORMULA and end - start <= LONGEST_FORMULA and _is_standard(text[start:end]):
            yield "formula", start, end
        elif role == Role.QUOTATION and label != "indent":
            yield "quotation", start, end
        elif role == Role.QUOTATION:  # a worksheet's answers are indented too
            before = text[max(0, start - NEAR) : start]
            if before.rstrip().endswith(":") or _CITATION.search(before + text[max(start, end - NEAR) : end + NEAR]):
                yield "indented", start, end
