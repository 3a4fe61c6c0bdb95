"""What each code point is to the tokenizer."""

import numpy as np
import regex

from plagcheck.arrays import Array

# Gaps and letters are nearly all of a text, and need no second look. The other kinds are listed in one pass.
GAP, LETTER, DIGIT, SIGN, APOSTROPHE, QUOTE, SILENT = range(7)
HAN, HIRAGANA, KATAKANA, THAI, THAI_LEAD, THAI_TAIL, UNSEEN = range(7, 14)

# A hair space is too thin to part two words. The Hangul fillers are "letters" that look like spaces.
INVISIBLE = r"[\p{Default_Ignorable_Code_Point}\u200a--[\u115f\u1160\u3164\uffa0]]"
_UNSPACED = r"\p{Line_Break=Complex_Context}"  # Thai, and its neighbours Lao, Khmer and Burmese
_KINDS = {
    DIGIT: r"[0-9]",
    SIGN: r"[\n\r,/=@]",  # gaps that hint at a reference, a formula or the like
    APOSTROPHE: r"['’ʼ`´]",
    QUOTE: r"[\p{Quotation_Mark}《<>:\\]",
    SILENT: rf"{INVISIBLE}|[\p{{M}}--{_UNSPACED}]",
    HAN: r"[\p{Han}&&[\p{L}\p{N}]]",
    HIRAGANA: r"\p{Hiragana}",
    KATAKANA: r"[\p{Katakana}ーｰ]",
    THAI_LEAD: r"\p{Logical_Order_Exception}",
    THAI_TAIL: rf"[\p{{M}}&&{_UNSPACED}]|[ะาำะາຳ]",
    THAI: rf"[\p{{L}}&&{_UNSPACED}]",
    LETTER: r"[\p{L}\p{N}--\p{Default_Ignorable_Code_Point}]",
    GAP: r"(?s:.)",
}
_PATTERN = regex.compile("|".join(f"({pattern})" for pattern in _KINDS.values()), regex.V1)
_TABLE = np.full(0x110000, UNSEEN, np.uint8)


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def kinds_of(points: Array) -> Array:
    """The kind of each code point. The table fills as characters are met, which spares a second at start-up."""
    kinds: Array = _TABLE.take(points)
    if kinds.max(initial=GAP) == UNSEEN:
        for point in np.unique(points[kinds == UNSEEN]).tolist():
            match = _PATTERN.match(chr(point))
            assert match and match.lastindex
            _TABLE[point] = list(_KINDS)[match.lastindex - 1]
        kinds = _TABLE.take(points)
    return kinds
