"""PDF: each page from its text layer or, where that is missing or nonsense, by OCR."""

from contextlib import closing
from ctypes import create_string_buffer
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from plagcheck.messages import Message
from plagcheck.reading import layout, ocr, previews, refusals
from plagcheck.reading.draft import Draft
from plagcheck.reading.lines import Page
from plagcheck.reading.pdf_lines import FEW_UNMAPPED, MOST_UNMAPPED, TextLayer
from plagcheck.reading.pdf_objects import Survey, area, survey, turn_upright
from plagcheck.reading.pdf_typed import typed_on

if TYPE_CHECKING:
    from PIL.Image import Image

# A page is a scan when pictures cover this share of it and it has no more text than a scanner's stamp or a header.
SCAN_PICTURE_SHARE = 0.25
STAMP_CHARACTERS = 120
# Text that was turned into outlines is a page of many paths and no characters.
OUTLINE_PATHS = 100
OCR_DPI = 300
# A picture on a page that has text of its own is looked at when it covers this share of it.
LARGE_PICTURE_SHARE = 0.03
ABOVE_THE_TEXT = 0.7  # of the first page's height; a picture that lies wholly higher is a logo


def extract(data: bytes, draft: Draft) -> None:
    with closing(_open(data)) as document:
        draft.author = document.get_metadata_value("Author")
        draft.created, draft.modified = map(document.get_metadata_value, ("CreationDate", "ModDate"))
        document.init_forms()
        pages, scans, words = [], [], 0
        large: dict[str, tuple[int, int]] = {}  # by its hash, a picture's page and its place among those there
        logos: set[tuple[int, int]] = set()
        for number in range(len(document)):
            with closing(document[number]) as page:
                found = survey(page)
                hashes = _note_images(found, draft)
                lines, is_scan = _read_page(page, found, draft)
                for index, (_, box) in enumerate([] if is_scan or found.has_ocr_layer else found.images):
                    if hashes[index] and area(box) > LARGE_PICTURE_SHARE * area(page.get_bbox()):
                        large.setdefault(hashes[index], (number, index))
                        if number == 0 and box[1] > ABOVE_THE_TEXT * page.get_height():
                            logos.add((number, index))
            pages.append(lines)
            words += sum(line.text.count(" ") + 1 for line in lines.lines)
            if words > 2 * draft.limits.words:  # past any doubt; the exact count is made on the finished text
                raise refusals.too_many_words(draft.limits)
            if is_scan:
                scans.append(number)
        pages = ocr.complete(pages, scans, lambda number: _render(document, number), draft)
        layout.add([_numbered(page, number) for number, page in enumerate(pages, 1)], draft)
        previews.add([partial(_picture, document, *place) for place in large.values() if place not in logos], draft)
        if large:
            from plagcheck.reading.pictures import Picture, add

            add([Picture(partial(_picture, document, *place), str(place[0] + 1)) for place in large.values()], draft)


def _numbered(page: Page, number: int) -> Page:
    return Page([replace(line, page=number) for line in page.lines], page.height)


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise refusals.password() from None
        raise


def _read_page(page: pdfium.PdfPage, found: Survey, draft: Draft) -> tuple[Page, bool]:
    """The page's lines, and whether it needs OCR."""
    turn_upright(page, found)
    layer = TextLayer(page)
    if layer.unmapped_share > MOST_UNMAPPED:
        return Page([], 0), True
    notice = Message("reading.missing_font")
    if (layer.unmapped_share > FEW_UNMAPPED or found.lacks_font) and notice not in draft.notices:
        draft.notices.append(notice)
    lines = layer.with_typed(layer.page(found.hidden, draft), typed_on(page, draft))
    characters = sum(len(line.text) for line in lines.lines)
    if found.has_ocr_layer and found.picture_share > SCAN_PICTURE_SHARE and characters:
        draft.ocr = True
        return lines, False
    is_drawn = found.picture_share > SCAN_PICTURE_SHARE or found.paths > OUTLINE_PATHS or found.lacks_font
    return lines, (is_drawn and characters < STAMP_CHARACTERS) or (bool(found.images) and not characters)


def _note_images(found: Survey, draft: Draft) -> list[str]:
    hashes = []
    for handle, _ in found.images:
        buffer = create_string_buffer(raw.FPDFImageObj_GetImageDataRaw(handle, None, 0))
        raw.FPDFImageObj_GetImageDataRaw(handle, buffer, len(buffer))
        hashes.append(draft.add_image(buffer.raw))
    return hashes


def _picture(document: pdfium.PdfDocument, number: int, index: int) -> "Image":
    with closing(document[number]) as page:
        image = pdfium.PdfObject(survey(page).images[index][0], page=page, pdf=document)
        try:
            picture: Image = image.get_bitmap(render=True).to_pil().copy()
        except pdfium.PdfiumError as error:
            raise OSError from error
    return picture


def _render(document: pdfium.PdfDocument, number: int) -> "Image":
    with closing(document[number]) as page:
        scale = min(OCR_DPI / 72, ocr.LONGEST_SIDE / max(page.get_size()))
        picture: Image = page.render(scale=scale, grayscale=True).to_pil().copy()
    return picture
