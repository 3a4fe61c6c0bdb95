"""Photos and scans, handed in as they are or pasted into an otherwise empty document."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PIL import Image

from plagcheck.reading import layout, ocr, pictures, previews
from plagcheck.reading.draft import Draft
from plagcheck.reading.lines import Page

# Named, because Pillow's other formats are little tested and one of them runs Ghostscript.
FORMATS: tuple[str, ...] = ("JPEG", "PNG", "TIFF", "WEBP", "GIF", "BMP", "AVIF")
# A document with fewer words than this, and pictures, may be an essay handed in as photos or screenshots.
FEW_WORDS = 50
# A picture in a document that is narrower than this, in pixels, is a logo and not a page.
NARROWEST_PAGE = 400


def extract(data: bytes, draft: Draft) -> None:
    picture = _open(data)
    draft.add_image(data)

    def page(number: int) -> Image.Image:
        picture.seek(number)
        return pictures.prepare(picture)

    _add(getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1, page, draft)


def add_embedded(files: Sequence[bytes], draft: Draft) -> None:
    """A document's pictures: all their text when they are nearly all that it has, and otherwise their prose."""
    if sum(len(paragraph.split()) for paragraph in draft.paragraphs) >= FEW_WORDS:
        pictures.add([pictures.Picture(partial(_open, data)) for data in files], draft)
        return
    pages = []
    for data in files:
        with suppress(OSError, MemoryError):  # one broken picture does not spoil its document
            if _open(data).width >= NARROWEST_PAGE:
                _open(data).load()
                pages.append(data)
    _add(len(pages), lambda number: pictures.prepare(_open(pages[number])), draft)


def add_figures(files: Sequence[bytes], draft: Draft) -> None:
    previews.add([partial(_open, data) for data in files], draft)


def _add(count: int, picture_of: Callable[[int], Image.Image], draft: Draft) -> None:
    layout.add(ocr.complete([Page([], 0)] * count, range(count), picture_of, draft), draft)


def _open(data: bytes) -> Image.Image:
    formats = FORMATS
    if data[4:8] == b"ftyp" and data[8:12] != b"avif":
        from pi_heif import register_heif_opener

        register_heif_opener(decode_threads=1)  # each thread would count against the limit on memory
        formats += ("HEIF",)
    try:
        return Image.open(io.BytesIO(data), formats=formats)
    except Image.DecompressionBombError as error:
        raise MemoryError from error
