"""What is drawn on a PDF page: which text cannot be seen, and how much of the page is pictures."""

import re
from collections import Counter
from collections.abc import Iterator
from ctypes import addressof, c_float, c_uint, create_string_buffer
from dataclasses import dataclass, field
from math import atan2, hypot, pi
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from plagcheck.reading.visibility import SMALLEST_POINTS, WHITE, Colour, Look, alike

Box = tuple[float, float, float, float]  # left, bottom, right, top
Handle = Any

LETTER_WIDTH = 612
_DEEPEST_FORM = 15
_SAMPLES = 40
_BACKGROUND_PIXELS = 800
_CJK_FONT = re.compile(rb"Song|SimSun|Hei|Kai|Ming|Sung|Mincho|MS.{1,3}Gothic|Kozuka|Myeong|Batang|Gulim|Dotum")
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_OUTLINED = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE)


@dataclass
class Survey:
    hidden: dict[int, Look] = field(default_factory=dict)  # by the text object's address
    images: list[tuple[Handle, Box]] = field(default_factory=list)
    texts: list[tuple[Handle, pdfium.PdfMatrix]] = field(default_factory=list)
    paths: int = 0
    picture_share: float = 0
    has_ocr_layer: bool = False
    lacks_font: bool = False


def address(handle: Handle) -> int:
    return addressof(handle.contents) if handle else 0


def survey(page: pdfium.PdfPage) -> Survey:
    found = Survey()
    for kind, handle, matrix in _objects(page.raw, pdfium.PdfMatrix(), 0):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            found.texts.append((handle, matrix))
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            found.images.append((handle, _bounds(handle, matrix)))
        else:
            found.paths += 1
    found.picture_share = sum(area(box) for _, box in found.images) / max(area(page.get_bbox()), 1)
    _find_hidden(page, found)
    return found


def turn_upright(page: pdfium.PdfPage, found: Survey) -> None:
    """PDFium orders a line's pieces as they display, which is backwards on a page that shows upside down."""
    widths: Counter[int] = Counter()
    for handle, outer in found.texts[:: len(found.texts) // _SAMPLES + 1]:
        own = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(handle, own)
        matrix, (left, bottom, right, top) = pdfium.PdfMatrix.from_raw(own).multiply(outer), _bounds(handle, outer)
        widths[round(atan2(matrix.b, matrix.a) * 2 / pi) % 4] += round(max(right - left, top - bottom))
    if widths:
        page.set_rotation(90 * max(widths, key=widths.__getitem__))


def _objects(parent: Handle, matrix: pdfium.PdfMatrix, depth: int) -> Iterator[tuple[int, Handle, pdfium.PdfMatrix]]:
    """Every object, also inside forms, with the matrix from its container to the page."""
    count = raw.FPDFFormObj_CountObjects if depth else raw.FPDFPage_CountObjects
    get = raw.FPDFFormObj_GetObject if depth else raw.FPDFPage_GetObject
    for index in range(count(parent)):
        handle = get(parent, index)
        kind = raw.FPDFPageObj_GetType(handle)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield kind, handle, matrix
        elif depth < _DEEPEST_FORM:
            own = raw.FS_MATRIX()
            raw.FPDFPageObj_GetMatrix(handle, own)
            yield from _objects(handle, pdfium.PdfMatrix.from_raw(own).multiply(matrix), depth + 1)


def _find_hidden(page: pdfium.PdfPage, found: Survey) -> None:
    page_box = page.get_bbox()
    # A page that was shrunk whole has small type that is as easy to read as any.
    smallest = SMALLEST_POINTS * min(1, max(page.get_size()) / LETTER_WIDTH)
    pale = []
    for handle, matrix in found.texts:
        mode = raw.FPDFTextObj_GetTextRenderMode(handle)
        colour, opacity = _paint(handle, mode)
        box = _bounds(handle, matrix)
        if box[0] == box[2]:  # a space, or letters that have no shapes
            found.lacks_font |= _lacks_font(handle)
        elif mode in _UNPAINTED or opacity < 13:
            if any(_overlap(box, picture) for _, picture in found.images):
                found.has_ocr_layer = True
            else:
                found.hidden[address(handle)] = Look.TINY
        elif not _overlap(box, page_box):
            found.hidden[address(handle)] = Look.FAINT
        elif max(_points(handle, matrix), min(box[2] - box[0], box[3] - box[1])) < smallest:
            found.hidden[address(handle)] = Look.TINY
        elif alike(colour, WHITE):
            pale.append((handle, box, colour))
    if pale:
        background = _Background(page, found) if found.paths or found.images else None
        for handle, box, colour in pale:
            if background is None or background.matches(box, colour):
                found.hidden[address(handle)] = Look.FAINT


def _lacks_font(handle: Handle) -> bool:
    """PDFium silently drops Chinese, Japanese and Korean text whose font is neither embedded nor installed."""
    font, name = raw.FPDFTextObj_GetFont(handle), create_string_buffer(128)
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    return not raw.FPDFFont_GetIsEmbedded(font) and bool(_CJK_FONT.search(name.value))


def _paint(handle: Handle, mode: int) -> tuple[Colour, int]:
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint(255)
    get = raw.FPDFPageObj_GetStrokeColor if mode in _OUTLINED else raw.FPDFPageObj_GetFillColor
    get(handle, red, green, blue, alpha)
    return (red.value, green.value, blue.value), alpha.value


def _points(handle: Handle, outer: pdfium.PdfMatrix) -> float:
    """The size on the page: many programs set a 1-point font and scale it with the matrix."""
    size, own = c_float(), raw.FS_MATRIX()
    raw.FPDFTextObj_GetFontSize(handle, size)
    raw.FPDFPageObj_GetMatrix(handle, own)
    return abs(size.value) * hypot(own.c, own.d) * hypot(outer.c, outer.d)


def _bounds(handle: Handle, matrix: pdfium.PdfMatrix) -> Box:
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    raw.FPDFPageObj_GetBounds(handle, left, bottom, right, top)
    box = left.value, bottom.value, right.value, top.value
    return box if matrix.get() == (1, 0, 0, 1, 0, 0) else matrix.on_rect(*box)


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _overlap(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


class _Background:
    """The page drawn without its text. Looking at it covers fills, gradients and pictures alike."""

    def __init__(self, page: pdfium.PdfPage, found: Survey) -> None:
        for handle, _ in found.texts:
            raw.FPDFPageObj_SetIsActive(handle, False)
        self._bitmap = page.render(scale=_BACKGROUND_PIXELS / max(page.get_size()), rev_byteorder=True)
        for handle, _ in found.texts:
            raw.FPDFPageObj_SetIsActive(handle, True)
        self._place = self._bitmap.get_posconv(page)

    def matches(self, box: Box, colour: Colour) -> bool:
        left, bottom, right, top = box
        points = (self._place.to_bitmap(left + share * (right - left), (bottom + top) / 2) for share in (0.2, 0.5, 0.8))
        return sum(alike(self._pixel(x, y), colour) for x, y in points) >= 2

    def _pixel(self, x: int, y: int) -> Colour:
        bitmap = self._bitmap
        x, y = min(max(x, 0), bitmap.width - 1), min(max(y, 0), bitmap.height - 1)
        start = y * bitmap.stride + x * bitmap.n_channels
        red, green, blue = bitmap.buffer[start : start + 3]
        return red, green, blue
