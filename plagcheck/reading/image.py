"""Photos and scans, handed in as they are or pasted into an otherwise empty document."""

import io
from collections.abc import Callable
from contextlib import suppress

from PIL import Image, ImageOps

from plagcheck.reading import layout, ocr, refusals
from plagcheck.reading.draft import Draft
from plagcheck.reading.layout import Page

# Named, because Pillow's other formats are little tested and one of them runs Ghostscript.
FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "GIF", "BMP", "AVIF")
# A picture in a document that is narrower than this, in pixels, is a logo and not a page.
NARROWEST_PAGE = 400
# A picture smaller than this is enlarged: a screenshot's letters are too small for tesseract.
SHORTEST_LONG_SIDE = 1600


def extract(data: bytes, draft: Draft) -> None:
    if data[8:12] in (b"heic", b"heix", b"mif1"):
        raise refusals.unknown_format("reading.heic")
    picture = _open(data)
    draft.add_image(data)

    def page(number: int) -> Image.Image:
        picture.seek(number)
        return _prepare(picture)

    _add(getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1, page, draft)


def add_embedded(pictures: list[bytes], draft: Draft) -> None:
    pages = []
    for data in pictures:
        with suppress(OSError, MemoryError):  # one broken picture does not spoil its document
            if _open(data).width >= NARROWEST_PAGE:
                _open(data).load()
                pages.append(data)
    _add(len(pages), lambda number: _prepare(_open(pages[number])), draft)


def _add(count: int, picture_of: Callable[[int], Image.Image], draft: Draft) -> None:
    draft.add(layout.paragraphs(ocr.complete([Page([], 0)] * count, range(count), picture_of, draft)))


def _open(data: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError as error:
        raise MemoryError from error


def _prepare(picture: Image.Image) -> Image.Image:
    """Upright, grey, on white, and of a size that tesseract reads well."""
    picture.draft("L", (ocr.LONGEST_SIDE, ocr.LONGEST_SIDE))
    picture = ImageOps.exif_transpose(picture)
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    elif picture.mode.startswith("I"):  # 16 bits a pixel, which converting would clip to white
        picture = picture.convert("I").point(lambda value: value / 256)
    longest = max(picture.size)
    scale = 2 if longest < SHORTEST_LONG_SIDE else min(1, ocr.LONGEST_SIDE / longest)
    return picture.convert("L").resize((max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)))
