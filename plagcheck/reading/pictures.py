"""Pictures of text beside typed text, such as an essay that was pasted in as a screenshot."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from plagcheck.messages import Message
from plagcheck.reading import layout, ocr
from plagcheck.reading.document import ReadError
from plagcheck.reading.draft import Draft
from plagcheck.sections import Role

# A picture smaller than this is enlarged: a screenshot's letters are too small for tesseract.
SHORTEST_LONG_SIDE = 1600
# OCR takes seconds, so a picture must first look like text: rows of ink in strips that lie side by side.
GLANCE, STRIPS, FEWEST_STRIPS, FEWEST_ROWS = 800, 10, 3, 3
SMALLEST_SIDE = 300  # pixels
PAPER_TONES, PAPER_SHARE = 64, 0.6  # so many neighbouring greys, of 256, cover this much of it
# Screenshots of programs are alike for everybody who followed the same steps, so only running prose is compared.
PROSE_WORDS, FEWEST_WORDS = 8, 25  # in a paragraph, and in all of a picture
MOST_MISSES = 3  # pictures with no prose, after which a file's other pictures are not tried

_EDGE = [255 * (step > 40) for step in range(256)]
_INK = bytes(ord("#" if share > 25 else " " if share < 12 else "-") for share in range(256))
_ROW = re.compile(rb"(?<= )-*+#[#-]{2,70}+(?= )")
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]{1,2}|\S+")
_PLAIN_WORD = re.compile(r"[“\"'(]?[^\W\d_][^\s\d_=/\\|<>(){}\[\]:.]*+[.:)”\"']{0,2}")


class Picture(NamedTuple):
    load: Callable[[], Image.Image]  # called twice, so that a file's pictures are never all in memory
    page: str = ""


def add(pictures: Iterable[Picture], draft: Draft) -> None:
    """Add their prose after the typed text, and say how many pictures of text were not compared."""
    rated = [(rows, picture) for picture in pictures if (rows := _rows_of_text(picture)) >= FEWEST_ROWS]
    if rated and not ocr.is_available():
        draft.notices.append(Message("reading.pictures_need_ocr", count=len(rated)))
    elif rated:
        typed = set(pairwise(" ".join(draft.paragraphs).lower().split()))
        found: dict[int, list[str]] = {}
        likeliest = sorted(range(len(rated)), key=lambda number: -rated[number][0])
        for tried, number in enumerate(likeliest[: draft.limits.ocr_pages]):
            if tried - len(found) < MOST_MISSES and (prose := _prose(rated[number][1], draft)):
                found[number] = prose
        for number in sorted(found):
            pairs = set(pairwise(" ".join(found[number]).lower().split()))
            if 2 * len(pairs & typed) <= len(pairs):  # else it only shows what is there as text too
                page, draft.ocr = rated[number][1].page, True
                with draft.marking(Role.PAGE if page else "", page):
                    draft.add(found[number])
        if len(found) < len(rated):
            draft.notices.append(Message("reading.pictures_not_compared", count=len(rated) - len(found)))


def prepare(picture: Image.Image, longest_side: int = ocr.LONGEST_SIDE) -> Image.Image:
    """Upright, grey, on white, and of a size that tesseract reads well."""
    picture.draft("L", (longest_side, longest_side))
    picture = ImageOps.exif_transpose(picture)
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    elif picture.mode.startswith("I"):  # 16 bits a pixel, which converting would clip to white
        picture = picture.convert("I").point(lambda value: value / 256)
    longest = max(picture.size)
    scale = min(2 if longest < SHORTEST_LONG_SIDE else 1, longest_side / longest)
    return picture.convert("L").resize((max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)))


def _rows_of_text(picture: Picture) -> int:
    with suppress(OSError, ValueError, SyntaxError, MemoryError):  # one broken picture does not spoil its document
        if max((loaded := picture.load()).size) >= SMALLEST_SIDE and _is_on_paper(small := prepare(loaded, GLANCE)):
            return max(_rows(small), _rows(small.transpose(Image.Transpose.TRANSPOSE)))
    return 0


def _is_on_paper(grey: Image.Image) -> bool:
    counts = grey.histogram()
    return max(sum(counts[first : first + PAPER_TONES]) for first in range(256)) >= PAPER_SHARE * sum(counts)


def _rows(grey: Image.Image) -> int:
    """Letters are dense with upright edges, and the gaps between lines have none."""
    edges = ImageChops.difference(grey, ImageChops.offset(grey, 1, 0)).point(_EDGE)
    strips = edges.resize((STRIPS, grey.height), Image.Resampling.BOX).tobytes().translate(_INK)
    counts = [len(_ROW.findall(b" " + strips[strip::STRIPS] + b" ")) for strip in range(STRIPS)]
    return max(min(counts[first : first + FEWEST_STRIPS]) for first in range(STRIPS - FEWEST_STRIPS + 1))


def _prose(picture: Picture, draft: Draft) -> list[str]:
    try:
        page = ocr.recognise(prepare(picture.load()), draft.limits)
    except ReadError:  # the typed text is worth comparing all the same
        return []
    paragraphs = [each.text for each in layout.paragraphs([page] if page else [])]
    prose = [text for text in paragraphs if _is_prose(_WORD.findall(text))]
    return prose if sum(len(_WORD.findall(text)) for text in prose) >= FEWEST_WORDS else []


def _is_prose(words: Sequence[str]) -> bool:
    return len(words) >= PROSE_WORDS and sum(bool(_PLAIN_WORD.fullmatch(word)) for word in words) >= 0.8 * len(words)
