"""Blanks out people's names where they are written, as in an essay's heading."""

import re
from collections.abc import Callable, Iterable

from plagcheck.intake.names import is_generic

BLANK = "•"
_SPACED = r"A-Za-z\u00c0-\u052f"  # other scripts may set no space around a name
_WORD = re.compile(f"[{_SPACED}]+")


def blanker(names: Iterable[str], ids: Iterable[str] = ()) -> Callable[[str], str]:
    """The blanked text has the same length, so that offsets into it still hold."""
    names = [name for name in names if not is_generic(name)]
    words = {word for name in names for word in re.findall(r"[^\s\d,&_().@-]{2,}", name.partition("@")[0])}
    spaced = {word.casefold() for word in words if _WORD.fullmatch(word) and not is_generic(word)}
    anywhere = {word.casefold() for word in words if not _WORD.fullmatch(word)}
    anywhere |= {name.casefold() for name in names if len(name) > 4 and not _WORD.fullmatch(name)}
    anywhere |= {value for each in ids if len(value := each.rpartition(":")[2].casefold()) > 4}
    choices = "|".join(map(re.escape, sorted(anywhere, key=len, reverse=True)))
    whole = re.compile(f"(?<![{_SPACED}])(?:{choices})(?![{_SPACED}])", re.IGNORECASE) if choices else None

    def blank(text: str) -> str:
        letters = list(text)
        for start, end in [
            *_written(spaced, text),
            *(found.span() for found in (whole.finditer(text) if whole else ())),
        ]:
            letters[start:end] = BLANK * (end - start)
        return "".join(letters)

    return blank


def _written(names: set[str], text: str) -> Iterable[tuple[int, int]]:
    previous = None
    for word in _WORD.finditer(text) if names else ():
        # Only with its capital, so that Will Long does not blank every "will" and "long".
        if word[0][0].isupper() and word[0].casefold() in names:
            yield word.span()
        # Canvas calls Mira Okafor "okaformira".
        if previous and {(previous[0] + word[0]).casefold(), (word[0] + previous[0]).casefold()} & names:
            yield from (previous.span(), word.span())
        previous = word
