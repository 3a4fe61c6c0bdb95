"""Tells what may be a student's number from measurements, dates, ranges and references."""

import re
from collections.abc import Sequence

# Five digits or more, which may be in groups, with the letters that go with them: s1234567, 2026-0417, 48 213.
NUMBER = re.compile(r"(?<![A-Za-z0-9])(?:[A-Za-z]{1,4}[-/]?)?[0-9](?:[-./ ]?[0-9]){4,19}[A-Za-z]?(?![A-Za-z0-9])")
_ID_LABEL = re.compile(r"(?:\b(?:id|number|no|nr|candidate|matri\w+|n[uú]m[eé]ro)\b|nummer|学号)\W{0,4}$", re.I)
# A decimal, with its unit or exponent and any neighbours in a row: 112.47, 0.00125M, 12.5-13.75, 3 14.25.
_DECIMALS = re.compile(r"(?<![\w.])\d+\.\d+(?![\d.])")
# Digits joined by hyphens, with the letters that go with them, where they are no part of a decimal, a path or a DOI.
HYPHENATED = re.compile(
    r"(?<![A-Za-z0-9/])(?<![0-9][-.,‐‑–])(?:[A-Za-z]{1,4}-?)?[0-9]{1,12}(?:[-‐‑–][0-9]{1,12}){1,4}[A-Za-z]?"
    r"(?![A-Za-z0-9]|[-.,‐‑–][0-9])"
)
_CITED = re.compile(r"\b(?:pp?|pages|ISBN|ISSN)\W{0,3}$", re.I)
_BEFORE_CHRIST = re.compile(r"\s?(?:B\.?C|v\. ?Chr|a\. ?C|av\. ?J)")


def is_labelled(number: re.Match[str]) -> bool:
    """Whether the words before it call it somebody's number."""
    return bool(_ID_LABEL.search(number.string[max(0, number.start() - 30) : number.start()]))


def is_decimal(number: re.Match[str]) -> bool:
    """Whether it is a measurement, or the digits on one side of a decimal comma."""
    text, (start, end) = number.string, number.span()
    before, after = text[max(0, start - 5) : start], text[end : end + 5]
    has_comma = re.search(r"(?<![\w,])\d{1,3},$", before) or re.match(r",\d{1,3}(?![\w,])", after)
    return bool(_DECIMALS.search(number[0]) or (has_comma and number[0].isdigit()))


def is_hyphenated_id(number: re.Match[str]) -> bool:
    """Whether a match of HYPHENATED is as long as a student's number, and no date, range or part of a reference."""
    groups = re.findall(r"[0-9]+", number[0])
    if not 7 <= len("".join(groups)) <= 12 or max(map(len, groups)) < 3:
        return False
    if is_labelled(number):
        return True
    text, (start, end) = number.string, number.span()
    if _CITED.search(text[max(0, start - 10) : start]) or _BEFORE_CHRIST.match(text, end):
        return False
    return not _is_range(groups) if len(groups) == 2 else not is_date("-".join(groups))


def _is_range(ends: Sequence[str]) -> bool:
    """Years (1066-1485), pages (10234-10251, 10234-51) or round figures (2500-4000)."""
    first, last = map(int, ends)
    if len(ends[1]) == 2:
        return first % 100 < last
    if any(end.startswith("0") for end in ends):
        return False
    return first < last <= max(2100, first + 200) or first % 50 == last % 50 == 0


def is_date(number: str) -> bool:
    return bool(
        re.fullmatch(r"\d\d?([-./])\d\d?\1\d{2,4}|\d{4}([-./])\d\d?\2\d\d?|[12]\d{3}[-/ ]([12]\d)?\d\d", number)
    )
