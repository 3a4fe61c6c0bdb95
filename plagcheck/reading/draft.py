"""What a format's reader fills in."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from plagcheck.reading import refusals
from plagcheck.reading.limits import Limits
from plagcheck.reading.visibility import Look, Run

# Smaller pictures are bullets, icons and rules, which strangers share.
SMALLEST_IMAGE_BYTES = 2048


@dataclass
class Draft:
    limits: Limits
    format: str = ""
    paragraphs: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    ocr: bool = False
    author: str = ""
    last_editor: str = ""
    editing_sessions: set[str] = field(default_factory=set)
    images: set[str] = field(default_factory=set)
    unpacked_bytes: int = 0

    def add(self, paragraphs: Iterable[str]) -> None:
        for paragraph in paragraphs:
            if lines := [" ".join(words) for line in paragraph.splitlines() if (words := line.split())]:
                self.paragraphs.append("\n".join(lines))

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
