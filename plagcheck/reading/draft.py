"""What a format's reader fills in."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from plagcheck.reading import refusals
from plagcheck.reading.limits import Limits
from plagcheck.reading.visibility import Look, Run
from plagcheck.sections import BETWEEN, Mark, Section

# Smaller pictures are bullets, icons and rules, which strangers share.
SMALLEST_IMAGE_BYTES = 2048

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\ufeff\ufffc\ufffe\uffff]")
_ODD_SPACE = re.compile("[\x80-\xa0]")  # the no-break space, and dashes and quotes that an earlier program misread
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")


def clean(text: str) -> str:
    """Text that any database, page or JSON file can hold, with one kind of line end."""
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return _INVISIBLE.sub("", _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text))).strip()


@dataclass
class Draft:
    limits: Limits
    name: str = ""  # the file's, as it was handed in; only its ending tells Markdown, say, from plain text
    format: str = ""
    paragraphs: list[str] = field(default_factory=list)  # filled by `append`
    length: int = 0  # of the text so far
    sections: list[Section] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    ocr: bool = False
    author: str = ""
    last_editor: str = ""
    editing_sessions: set[str] = field(default_factory=set)
    images: set[str] = field(default_factory=set)
    unpacked_bytes: int = 0

    def append(self, text: str) -> tuple[int, int]:
        """Add text with its spacing kept. Gives its start and end in the finished text."""
        start = self.length
        if text := clean(text):
            start += len(BETWEEN) * bool(self.paragraphs)
            self.paragraphs.append(text)
            self.length = start + len(text)
        return start, self.length

    def add(self, paragraphs: Iterable[str]) -> None:
        for paragraph in paragraphs:
            if lines := [" ".join(words) for line in paragraph.splitlines() if (words := line.split())]:
                self.append("\n".join(lines))

    def add_runs(self, runs: Sequence[Run], *, backdrop: bool = False) -> None:
        """Add a paragraph. With `backdrop`, something unknown may lie behind it, such as a cover's picture."""
        if backdrop and not any(look is Look.SHOWN and text.strip() for text, look in runs):
            runs = [(text, Look.SHOWN if look is Look.FAINT else look) for text, look in runs]
        self.add([self.keep_shown(runs)])

    def keep_shown(self, runs: Iterable[Run]) -> str:
        """The text as a person sees it. The rest is noted as hidden."""
        shown = []
        for look, alike in groupby(runs, key=lambda run: run[1]):
            text = "".join(text for text, _ in alike)
            if look is Look.SHOWN:
                shown.append(text)
                continue
            if text.strip():
                self.hidden.append(text)
            shown.append(look.gap_left_by(text))
        return "".join(shown)

    def add_image(self, data: bytes) -> None:
        if len(data) >= SMALLEST_IMAGE_BYTES:
            self.images.add(hashlib.sha256(data).hexdigest()[:32])

    def count_unpacked(self, size: int) -> None:
        """One allowance for the whole file, however its parts are nested or repeated."""
        self.unpacked_bytes += size
        if self.unpacked_bytes > self.limits.file_bytes:
            raise refusals.too_large(self.limits)
