"""When two answers are the same, however they were typed."""

import re
import unicodedata
from decimal import Context, Decimal, DecimalException

_DIGITS = r"[1-9]\d{0,2}(?:[, '\u00a0\u202f]\d{3})+(?!\d)(?:\.\d+)?|[1-9]\d{0,2}(?:\.\d{3})+,\d+|\d+(?:[.,]\d+)?|\.\d+"
_NUMBER = re.compile(
    rf"(?<![\w.])(?P<sign>[-+]?)(?P<digits>{_DIGITS})"
    r"(?:(?:e| ?[x×*·] ?10(?:\^|\*\*)\(?)(?P<power>[-+]?\d{1,3})\)?| ?/ ?(?P<divisor>\d+)(?![.,]?\d))? ?"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_SIGNS = str.maketrans("−–—⁄’٫", "---/'.")
_PRECISION = Context(prec=12)


def plain(answer: str) -> str:
    """Without case, spacing or a full stop, with each number in one form, and with ticked options in one order."""
    text = unicodedata.normalize("NFKC", _RAISED.sub(r"^\g<0>", answer)).translate(_SIGNS).casefold()
    text = _NUMBER.sub(_one_form, " ".join(text.split()).rstrip(".!") or text)
    return ";".join(sorted(filter(None, map(str.strip, text.split(";"))))) or text


def figure(digits: str) -> Decimal:
    """A comma is a decimal point, unless it parts groups of three digits."""
    digits = re.sub(r"[\s']", "", digits)
    if _GROUPED.fullmatch(digits):
        return Decimal(digits.replace(",", ""))
    return Decimal(digits.replace(".", "").replace(",", ".") if "," in digits else digits)


def fits_key(answer: str, key: str) -> bool:
    """Of two plain answers. A number may be rounded to two or more figures, and may lack the key's unit."""
    given, wanted = _NUMBER.match(answer), _NUMBER.match(key)
    if not given or not wanted or answer[given.end() :] not in ("", key[wanted.end() :]):
        return answer == key
    numbers = [figure(found["digits"]) * (-1 if found["sign"] == "-" else 1) for found in (given, wanted)]
    rounding = Context(prec=max(2, min(len(number.normalize().as_tuple().digits) for number in numbers)))
    return rounding.plus(numbers[0]) == rounding.plus(numbers[1])


def _one_form(found: re.Match[str]) -> str:
    try:
        value = _PRECISION.divide(figure(found["digits"]).scaleb(int(found["power"] or 0)), int(found["divisor"] or 1))
    except (DecimalException, ValueError):
        return found[0]
    return f"{'-' if found['sign'] == '-' and value else ''}{value.normalize():f}"
