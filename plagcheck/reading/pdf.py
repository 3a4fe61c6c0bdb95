"""PDF: each page from its text layer or, where that is missing or nonsense, by OCR."""

from contextlib import closing
from ctypes import create_string_buffer
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from plagcheck.messages import Message
from plagcheck.reading import layout, ocr, refusals
from plagcheck.reading.draft import Draft
from plagcheck.reading.layout import Page
from plagcheck.reading.pdf_lines import FEW_UNMAPPED, MOST_UNMAPPED, TextLayer
from plagcheck.reading.pdf_objects import Survey, survey

if TYPE_CHECKING:
    from PIL.Image import Image

# A page is a scan when pictures cover this share of it and it has no more text than a scanner's stamp or a header.
SCAN_PICTURE_SHARE = 0.25
STAMP_CHARACTERS = 120
# Text that was turned into outlines is a page of many paths and no characters.
OUTLINE_PATHS = 100
OCR_DPI = 300


def extract(data: bytes, draft: Draft) -> None:
    with closing(_open(data)) as document:
        draft.author = document.get_metadata_value("Author")
        pages, scans, words = [], [], 0
        for number in range(len(document)):
            with closing(document[number]) as page:
                lines, is_scan = _read_page(page, draft)
            pages.append(lines)
            words += sum(line.text.count(" ") + 1 for line in lines.lines)
            if words > 2 * draft.limits.words:  # past any doubt; the exact count is made on the finished text
                raise refusals.too_many_words(draft.limits)
            if is_scan:
                scans.append(number)
        pages = ocr.complete(pages, scans, lambda number: _render(document, number), draft)
    draft.add(layout.paragraphs(pages))


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise refusals.password() from None
        raise


def _read_page(page: pdfium.PdfPage, draft: Draft) -> tuple[Page, bool]:
    """The page's lines, and whether it needs OCR."""
    layer, found = TextLayer(page), survey(page)
    _note_images(found, draft)
    if layer.unmapped_share > MOST_UNMAPPED:
        return Page([], 0), True
    notice = Message("reading.missing_font")
    if (layer.unmapped_share > FEW_UNMAPPED or found.lacks_font) and notice not in draft.notices:
        draft.notices.append(notice)
    lines = layer.page(found.hidden, draft)
    characters = sum(len(line.text) for line in lines.lines)
    if found.has_ocr_layer and found.picture_share > SCAN_PICTURE_SHARE and characters:
        draft.ocr = True
        return lines, False
    is_drawn = found.picture_share > SCAN_PICTURE_SHARE or found.paths > OUTLINE_PATHS or found.lacks_font
    return lines, (is_drawn and characters < STAMP_CHARACTERS) or (bool(found.images) and not characters)


def _note_images(found: Survey, draft: Draft) -> None:
    for handle, _ in found.images:
        buffer = create_string_buffer(raw.FPDFImageObj_GetImageDataRaw(handle, None, 0))
        raw.FPDFImageObj_GetImageDataRaw(handle, buffer, len(buffer))
        draft.add_image(buffer.raw)


def _render(document: pdfium.PdfDocument, number: int) -> "Image":
    with closing(document[number]) as page:
        scale = min(OCR_DPI / 72, ocr.LONGEST_SIDE / max(page.get_size()))
        picture: Image = page.render(scale=scale, grayscale=True).to_pil().copy()
    return picture
