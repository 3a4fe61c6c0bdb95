"""Blanks out people's names where they are written, as in an essay's heading."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from plagcheck.intake.names import is_generic

BLANK = "•"
_CASED = r"A-Za-z\u00c0-\u052f\u1e00-\u1fff"  # other scripts have no capitals, and may set no space around a name
_WORD = re.compile(f"[{_CASED}]+")
_OTHER_WORD = re.compile(rf"[^\s\x00-\x7f{_CASED}’]{{2,}}")


def blanker(names: Iterable[str], ids: Iterable[str] = ()) -> Callable[[str], str]:
    """The blanked text has the same length, so that offsets into it still hold."""
    names = [name for name in names if not is_generic(name)]
    words = (word for name in names for word in _WORD.findall(name.partition("@")[0]))
    parts = {_folded(word) for word in words if len(word) > 1 and not is_generic(word)}
    in_any_case = {word for name in names for word in _OTHER_WORD.findall(name)}
    in_any_case |= {name for name in names if len(name) > 4 and not _WORD.fullmatch(name)}
    in_any_case |= {value for each in ids if len(value := each.rpartition(":")[2]) > 4}

    def blank(text: str) -> str:
        spans = [*_parts_in(text, parts)]
        if in_any_case:
            choices = "|".join(map(re.escape, sorted(in_any_case, key=len, reverse=True)))
            spans += (found.span() for found in re.finditer(f"(?<![{_CASED}])(?:{choices})(?![{_CASED}])", text, re.I))
        letters = list(text)
        for start, end in spans:
            letters[start:end] = BLANK * (end - start)
        return "".join(letters)

    return lambda text: blank(text) if text else text


def _parts_in(text: str, parts: set[str]) -> Iterator[tuple[int, int]]:
    before, before_span = "", (0, 0)
    for found in _WORD.finditer(text) if parts else ():
        word = _folded(found[0])
        # Only with its capital, so that Will Long does not blank every "will" and "long".
        if word in parts and found[0][0].isupper():
            yield found.span()
        # Canvas calls Mira Okafor "okaformira".
        if before and len(before + word) > 5 and (before + word in parts or word + before in parts):
            yield from (before_span, found.span())
        before, before_span = word, found.span()


def _folded(word: str) -> str:
    """Without case or accents, which people drop from their own names."""
    if word.isascii():
        return word.lower()
    return "".join(letter for letter in unicodedata.normalize("NFD", word.casefold()) if letter.isalpha())
