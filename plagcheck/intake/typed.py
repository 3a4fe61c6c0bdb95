"""Answers that were typed into a box."""

import re
import unicodedata

from plagcheck.reading.html import html_text

_MARKUP = re.compile(r"<(p|div|span|br|h[1-6]|[ou]l|table)\b", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def typed_text(answer: str) -> str:
    """An LMS's editor may have wrapped the answer in HTML."""
    text = _CONTROL.sub("", "\n".join(unicodedata.normalize("NFC", answer).splitlines())).strip()
    return html_text(text) if _MARKUP.match(text) else text
