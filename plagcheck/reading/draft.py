"""What a format's reader fills in."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate, groupby

from plagcheck.reading import refusals
from plagcheck.reading.limits import Limits
from plagcheck.reading.visibility import Look, Run
from plagcheck.sections import BETWEEN, Mark, Role, Section

# Smaller pictures are bullets, icons and rules, which strangers share.
SMALLEST_IMAGE_BYTES = 2048

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\ufeff\ufffc\ufffe\uffff]")
_ODD_SPACE = re.compile("[\x80-\xa0]")  # the no-break space, and dashes and quotes that an earlier program misread
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# These two are no characters in Unicode. They keep a formula's place while its paragraph is tidied.
_FORMULA = re.compile("\ufdd0([^\ufdd0\ufdd1]*+)\ufdd1|[\ufdd0\ufdd1]")
_LEADER = re.compile(r"[.·․⋅…](?:(?<=…)(?: ?…){2,}+|(?: ?[.·․⋅]){5,}+)")
_PAGE_NUMBER = re.compile(r"\d{1,4}|[ivxIVX]{1,6}")
LONGEST_ENTRY = 300  # characters in a line of a contents page, with its leader
INDENT = "indent"  # the label of a quotation that only its indent shows to be one
QUOTING_INDENT = 20  # points; less is only alignment


def formula(text: str) -> str:
    """The text, so that `Draft.add` marks it as a formula."""
    return f"\ufdd0{' '.join(text.split())}\ufdd1"


def contents_entry(line: str) -> str:
    """The title in a line such as "Method . . . . . . 4", or "" for any other line."""
    pieces = _LEADER.split(line) if len(line) <= LONGEST_ENTRY else []
    return pieces[0].strip() if len(pieces) == 2 and _PAGE_NUMBER.fullmatch(pieces[1].strip()) else ""


def clean(text: str) -> str:
    """Text that any database, page or JSON file can hold, with one kind of line end."""
    if text.isprintable():
        return text.replace("\ufffc", "").strip()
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
    created: str = ""  # as the file writes it
    modified: str = ""
    editing_sessions: set[str] = field(default_factory=set)
    images: set[str] = field(default_factory=set)
    unpacked_bytes: int = 0

    @property
    def next_start(self) -> int:
        """Where the next paragraph will start in the finished text."""
        return self.length + len(BETWEEN) * bool(self.paragraphs)

    def append(self, text: str) -> tuple[int, int]:
        """Add text with its spacing kept. Gives its start and end in the finished text."""
        start = self.length
        if text := clean(text):
            start = self.next_start
            self.paragraphs.append(text)
            self.length = start + len(text)
        return start, self.length

    def add(self, paragraphs: Iterable[str]) -> None:
        """Add paragraphs with their spacing tidied, and without rows of dots."""
        for paragraph in paragraphs:
            if not _LEADER.search(paragraph):
                self._add(paragraph)
            elif entry := contents_entry(paragraph):
                with self.marking(Role.CONTENTS):
                    self._add(entry)
            else:
                self._add(_LEADER.sub(" ", paragraph))

    def _add(self, paragraph: str) -> None:
        if paragraph.isprintable():  # so it is one line, with no formula
            self.append(" ".join(paragraph.split()))
            return
        pieces = [piece or "" for piece in _FORMULA.split(paragraph)]  # every second one is a formula
        lines = [" ".join(words) for line in "".join(pieces).splitlines() if (words := line.split())]
        start, end = self.append("\n".join(lines))
        if len(pieces) > 1 and start < end:
            # Tidying changes only the spaces, so a formula is found again by counting the other characters.
            inked = [start + at for at, character in enumerate(self.paragraphs[-1]) if not character.isspace()]
            counts = list(accumulate(len("".join(clean(piece).split())) for piece in pieces))
            for before, after in zip(counts[::2], counts[1::2], strict=False):
                if before < after <= len(inked):
                    self.marks.append(Mark(Role.FORMULA, inked[before], inked[after - 1] + 1))

    def open_mark(self, role: str, label: str = "") -> int:
        """Start a mark at the next paragraph. Gives what `close_mark` needs."""
        start = self.next_start
        self.marks.append(Mark(role, start, start, label))
        return len(self.marks) - 1

    def close_mark(self, index: int) -> None:
        """One that holds no text is dropped, but for a cell: the others in its row need their places."""
        mark = self.marks[index]
        if mark.start < self.length:
            self.marks[index] = mark._replace(end=self.length)
            for last in range(len(self.marks) - 1, index, -1):  # empty cells at the end of a row
                if self.marks[last].start <= self.length:
                    break
                self.marks[last] = self.marks[last]._replace(start=self.length, end=self.length)
        else:
            del self.marks[index + (mark.role == Role.CELL) :]

    @contextmanager
    def marking(self, role: str, label: str = "") -> Iterator[None]:
        """Mark the paragraphs that are added meanwhile, unless the role is empty."""
        index = self.open_mark(role, label) if role else None
        yield
        if index is not None:
            self.close_mark(index)

    def finished_marks(self) -> tuple[Mark, ...]:
        """In order. When most of a text is indented, that is its layout and shows no quotation."""
        indented = sum(mark.end - mark.start for mark in self.marks if mark.label == INDENT)
        marks = (m for m in self.marks if m.end <= self.length and (m.label != INDENT or 2 * indented < self.length))
        return tuple(sorted(marks, key=lambda mark: mark.start))

    def add_runs(self, runs: Sequence[Run], *, backdrop: bool = False) -> None:
        """Add a paragraph. With `backdrop`, something unknown may lie behind it, such as a cover's picture."""
        if len(runs) == 1 and runs[0][1] is Look.SHOWN:
            self.add([runs[0][0]])
            return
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

    def add_image(self, data: bytes) -> str:
        """Gives its hash, or "" when it is too small to count."""
        if len(data) < SMALLEST_IMAGE_BYTES:
            return ""
        self.images.add(digest := hashlib.sha256(data).hexdigest()[:32])
        return digest

    def count_unpacked(self, size: int) -> None:
        """One allowance for the whole file, however its parts are nested or repeated."""
        self.unpacked_bytes += size
        if self.unpacked_bytes > self.limits.file_bytes:
            raise refusals.too_large(self.limits)
