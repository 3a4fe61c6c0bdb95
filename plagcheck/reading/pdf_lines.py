"""The text layer of a PDF page, as lines with their places."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from ctypes import c_double, c_ulong, c_ushort
from math import cos, radians, sin

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from plagcheck.reading.draft import Draft
from plagcheck.reading.layout import MARGIN
from plagcheck.reading.lines import Line, Page
from plagcheck.reading.pdf_accents import GONE, direction, with_accents_joined
from plagcheck.reading.pdf_objects import Box, address
from plagcheck.reading.visibility import Look

# With more than this share of characters that map to no letter, a page is read as a scan.
MOST_UNMAPPED = 0.25
# Up to this share they are a few symbols, and not worth a notice.
FEW_UNMAPPED = 0.03
# Where a font has no map PDFium takes its codes for Unicode, which is often right. Then this share or more are vowels.
LEAST_VOWELS = 0.2
_SAMPLES = 60
TYPED_SIZE = 12  # points; taken for the type in a field or box

# PDFium puts U+FFFE, or U+0002, in place of a hyphen that ends a line and of the line break after it.
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_NOT_A_LETTER = re.compile(
    "[\x00\x01\x03-\x08\x0e-\x1f\x80-\x9f\ue000-\uf0a6\uf0b8-\uf8ff\ufffd]"
)  # not Symbol's bullets
_PRESENTATION_FORM = re.compile("[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]")


class TextLayer:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._textpage = page.get_textpage()
        self._raw = self._textpage.raw
        self._box = page.get_bbox()
        self._turn = radians(page.get_rotation())
        self._text = with_accents_joined(self._raw, self._characters())
        self._unmapped = self._find_unmapped()
        self.unmapped_share = len(self._unmapped) / max(len("".join(self._text.split())), 1)

    def _characters(self) -> str:
        """One character for each of PDFium's, so that offsets can be used to ask where they are."""
        count = max(raw.FPDFText_CountChars(self._raw), 0)
        units = (c_ushort * (2 * count + 1))()
        written = raw.FPDFText_GetText(self._raw, 0, count, units) - 1
        text = bytes(units)[: 2 * count].decode("utf-16-le", "replace")
        if written == count == len(text):
            return text
        return "".join(chr(min(raw.FPDFText_GetUnicode(self._raw, index), 0x10FFFF)) for index in range(count))

    def _find_unmapped(self) -> set[int]:
        """Where characters are nonsense. Asking about each is slow, so a sample decides whether to."""

        def suspects(step: int) -> set[int]:
            inked = (index for index in range(0, len(self._text), step) if not self._text[index].isspace())
            return {index for index in inked if raw.FPDFText_HasUnicodeMapError(self._raw, index) == 1}

        found = suspects(1) if suspects(len(self._text) // _SAMPLES + 1) else set()
        letters = [self._text[index] for index in found if not self._text[index].isdecimal()]
        if sum(letter in "aeiouyаеиоуαεηιο" for letter in letters) >= LEAST_VOWELS * len(letters):
            found = set()
        return found | {match.start() for match in _NOT_A_LETTER.finditer(self._text)}

    def page(self, hidden: dict[int, Look], draft: Draft) -> Page:
        """The visible lines. The rest goes to the draft as hidden text."""
        lines, heights = [], []
        legible = self._text
        if self._unmapped:
            legible = "".join(" " if index in self._unmapped else letter for index, letter in enumerate(legible))
        for match in _LINE.finditer(legible):
            text, indexes = match[0], range(*match.span())
            shown: Sequence[int] = indexes
            if hidden:
                looks = self._looks(indexes, hidden)
                text = draft.keep_shown(zip(text, looks, strict=True))
                shown = [index for index, look in zip(indexes, looks, strict=True) if look is Look.SHOWN]
            if text := _tidy(text):
                first, last = (
                    next(i for i in order if legible[i].strip().strip(GONE)) for order in (shown, shown[::-1])
                )
                line, height = self._place(text, first, last)
                lines.append(line)
                heights.append(height)
        return Page(lines, max(set(heights), key=heights.count, default=0))

    def _looks(self, indexes: range, hidden: dict[int, Look]) -> list[Look]:
        """A space that PDFium added is hidden only when it stands between hidden characters."""
        objects = [address(raw.FPDFText_GetTextObject(self._raw, index)) for index in indexes]
        looks = [hidden.get(found, Look.SHOWN) for found in objects]
        for at in range(1, len(looks) - 1):
            if raw.FPDFText_IsGenerated(self._raw, indexes[at]) == 1:
                looks[at] = looks[at - 1] if looks[at - 1] is looks[at + 1] else Look.SHOWN
        return looks

    def _place(self, text: str, first: int, last: int) -> tuple[Line, float]:
        """The line, and the page's height, both measured with the text upright however the page is turned."""
        middle = next((i for i in range((first + last) // 2, last) if self._text[i].strip().strip(GONE)), last)
        *baseline, size = direction(self._raw, middle)
        size = max(size, 1)
        start, centre, end = (self._upright(*self._origin(index), *baseline) for index in (first, middle, last))
        left, right = sorted((start[0], end[0]))
        down, height = (
            centre[1],
            max(self._upright(x, y, *baseline)[1] for x in self._box[::2] for y in self._box[1::2]),
        )
        furniture = min(down, height - down) < MARGIN * height and self._is_artifact(middle)
        return Line(text, left, right + size / 2, down, size, furniture), height

    def _upright(self, x: float, y: float, cosine: float, sine: float) -> tuple[float, float]:
        """How far a point is along a baseline in that direction, and how far down from the page's edge."""
        top = min(x * sine - y * cosine for x in self._box[::2] for y in self._box[1::2])
        return x * cosine + y * sine, x * sine - y * cosine - top

    def with_typed(self, page: Page, typed: Iterable[tuple[str, Box]]) -> Page:
        """Each answer goes after the nearest line that is above it or before it, which is its question."""
        answers = []
        for text, box in typed:
            corners = [self._upright(x, y, cos(self._turn), sin(self._turn)) for x, y in (box[:2], box[2:])]
            (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
            answers.append(Line(text, left, right, min(top + TYPED_SIZE, bottom), TYPED_SIZE, typed=True))
        following = defaultdict(list)
        for answer in sorted(answers, key=lambda line: (round(line.y / TYPED_SIZE), line.left)):
            earlier = {
                index: (line.left < answer.right, round(line.y), line.left)
                for index, line in enumerate(page.lines)
                if line.y < answer.y + line.size / 2
            }
            following[max(earlier, key=earlier.__getitem__, default=-1)].append(answer)
        lines = [each for index, line in enumerate(page.lines) for each in (line, *following[index])]
        return Page(following[-1] + lines, page.height)

    def _origin(self, index: int) -> tuple[float, float]:
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(self._raw, index, x, y)
        return x.value, y.value

    def _is_artifact(self, index: int) -> bool:
        """Word and others tag their headers and footers so."""
        handle = raw.FPDFText_GetTextObject(self._raw, index)
        for number in range(raw.FPDFPageObj_CountMarks(handle) if handle else 0):
            name = (c_ushort * 16)()
            raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(handle, number), name, 32, c_ulong())
            if bytes(name).startswith("Artifact\0".encode("utf-16-le")):
                return True
        return False


def _tidy(text: str) -> str:
    """Ligatures and other shapes that only a font has become the letters that were typed."""
    text = _PRESENTATION_FORM.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    return " ".join(text.replace("\ufffe", "-").replace("\x02", "-").replace(GONE, "").split())
