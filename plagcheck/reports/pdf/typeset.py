"""Runs Typst. Everything that a user wrote travels as JSON, so it is never read as markup."""

import json
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import typst

FOLDER = Path(__file__).parent
MISSING_FONT = (
    "Some characters are shown as boxes, because the computer that made this PDF has no font for them. "
    "Install the Noto fonts there and export it again."
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_UNBROKEN = re.compile(r"[!-~\u00c0-\u024f\u0370-\u052f•]{30}(?=\S)")


def typeset(template: str, content: dict[str, Any]) -> bytes:
    data = json.dumps(_printable(content), ensure_ascii=False)
    inputs = {"data": data, "warning": "" if _has_fonts_for(data) else MISSING_FONT}
    return typst.compile(FOLDER / template, font_paths=_fonts(), sys_inputs=inputs)


def _printable(value: Any) -> Any:
    """Also lets a line break inside a very long word, which would otherwise run off the page."""
    if isinstance(value, str):
        return _UNBROKEN.sub("\\g<0>\u200b", _UNPRINTABLE.sub(" ", value))
    if isinstance(value, dict):
        return {key: _printable(item) for key, item in value.items()}
    return [_printable(item) for item in value] if isinstance(value, list | tuple) else value


def _has_fonts_for(text: str) -> bool:
    """Typst draws a missing letter as a box without a word, but refuses to when asked for an archival PDF."""
    letters = " ".join(sorted(c for c in set(text) if c > "\u017f" and unicodedata.category(c).startswith("L")))
    try:
        typst.compile(
            b"#set document(date: datetime.today())\n#sys.inputs.letters",
            font_paths=_fonts(),
            sys_inputs={"letters": letters},
            pdf_standards="a-2b",
        )
    except typst.TypstError:
        return False
    return True


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()
