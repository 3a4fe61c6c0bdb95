"""TeX draws é as a ´ and an e, one over the other. Only their places tell that from a ´ typed as an apostrophe."""

import re
import unicodedata
from ctypes import c_double
from math import hypot
from typing import Any

import pypdfium2.raw as raw

GONE = "\ufeff"  # holds the place of a character that was taken out
WORD_GAP = 0.15  # of the type's size; letters of one word are closer

_NAMES = {
    "`ˋ": "GRAVE ACCENT",
    "´ˊ": "ACUTE ACCENT",
    "ˆ^": "CIRCUMFLEX ACCENT",
    "˜~": "TILDE",
    "¯ˉ": "MACRON",
    "˘": "BREVE",
    "˙": "DOT ABOVE",
    "¨": "DIAERESIS",
    "˚": "RING ABOVE",
    "˝": "DOUBLE ACUTE ACCENT",
    "ˇ": "CARON",
    "¸": "CEDILLA",
    "˛": "OGONEK",
}
_COMBINING = {sign: unicodedata.lookup(f"COMBINING {name}") for signs, name in _NAMES.items() for sign in signs}
_ACCENT = re.compile(f"[{re.escape(''.join(_COMBINING))}]")
_DOTTED = {"ı": "i", "ȷ": "j"}


def with_accents_joined(textpage: Any, text: str) -> str:
    """The page's characters, each at the offset that it had."""
    accents = [match.start() for match in _ACCENT.finditer(text)]
    if not accents:
        return text
    letters, joined = list(text), []
    for accent in accents:
        base = _under(textpage, accent)
        if 0 <= base < len(text) and text[base].isalpha() and text[base] not in _COMBINING:
            whole = unicodedata.normalize("NFC", _DOTTED.get(letters[base], letters[base]) + _COMBINING[text[accent]])
            letters[base], letters[accent] = whole[0], GONE
            joined.append(accent)
    for accent in joined:
        _close_gap(textpage, letters, accent)
    return "".join(letters)


def _under(textpage: Any, accent: int) -> int:
    """The character a little above the accent's baseline, where an accent itself has no ink."""
    left, right, bottom, top, x, y = (c_double() for _ in range(6))
    raw.FPDFText_GetCharBox(textpage, accent, left, right, bottom, top)
    raw.FPDFText_GetCharOrigin(textpage, accent, x, y)
    cos, sin, size = direction(textpage, accent)
    along = ((left.value + right.value) / 2 - x.value) * cos + ((bottom.value + top.value) / 2 - y.value) * sin
    up = 0.25 * size
    point = x.value + along * cos - up * sin, y.value + along * sin + up * cos
    return int(raw.FPDFText_GetCharIndexAtPos(textpage, *point, 0, 0))


def _close_gap(textpage: Any, letters: list[str], accent: int) -> None:
    """PDFium may take the step to an accent, and back, for a space or a new line."""
    near = [at for at in range(max(accent - 4, 0), min(accent + 5, len(letters))) if letters[at] not in f" \r\n{GONE}"]
    before = max((at for at in near if at < accent), default=None)
    after = min((at for at in near if at > accent), default=None)
    if before is None or after is None or after - before == 2:
        return
    cos, sin, size = direction(textpage, accent)
    (_, end, row), (start, _, next_row) = (_extent(textpage, index, cos, sin) for index in (before, after))
    if abs(row - next_row) < size / 2:
        letters[before + 1 : after] = (" " if start - end > WORD_GAP * size else GONE).ljust(after - before - 1, GONE)


def direction(textpage: Any, index: int) -> tuple[float, float, float]:
    """The cosine and sine of a character's baseline, and its size."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(textpage, index, matrix)
    scale = hypot(matrix.a, matrix.b)
    cos, sin = (matrix.a / scale, matrix.b / scale) if scale else (1, 0)
    return cos, sin, abs(raw.FPDFText_GetFontSize(textpage, index)) * hypot(matrix.c, matrix.d)


def _extent(textpage: Any, index: int, cos: float, sin: float) -> tuple[float, float, float]:
    """Where a character starts and ends along its line, and where that line is."""
    box = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(textpage, index, box)
    start, end = sorted((box.left * cos + box.bottom * sin, box.right * cos + box.top * sin))
    return start, end, ((box.bottom + box.top) * cos - (box.left + box.right) * sin) / 2
