"""Reading pictures of text with tesseract, when it is installed."""

import io
import os
import shutil
import signal
import subprocess
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from statistics import median
from typing import TYPE_CHECKING

from plagcheck.messages import Message
from plagcheck.reading import refusals
from plagcheck.reading.draft import Draft
from plagcheck.reading.limits import Limits
from plagcheck.reading.lines import Line, Page

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 3500  # pixels: an A4 page at 300 dpi
# Tesseract's mean confidence (of 100) is about 95 on print, and under 60 on handwriting or in the wrong script.
LEAST_CONFIDENCE = 70
# Each language slows every page, so past this many installed ones they have to be chosen by the setting.
MOST_LANGUAGES = 4
NOT_LANGUAGES = {"osd", "equ", "snum"}  # models for orientation, equations and, from Homebrew, serial numbers
# With fewer characters than this, such as a typed cover, a file whose scans were not read is refused.
ENOUGH_TEXT = 300

# First as it is; then turned upright, and with a threshold that follows the uneven light of a photo.
_ATTEMPTS = (["--psm", "3"], ["--psm", "1", "-c", "thresholding_method=2"])


def is_available() -> bool:
    return os.environ.get("PLAGCHECK_OCR", "").lower() not in ("0", "off", "false") and bool(shutil.which("tesseract"))


def complete(
    pages: Sequence[Page], scans: Sequence[int], picture_of: Callable[[int], "Image"], draft: Draft
) -> list[Page]:
    """The pages, with those numbered in `scans` read by OCR. What cannot be read is a notice, or else a refusal."""
    pages, unread = list(pages), []
    available = bool(scans) and is_available()
    if available and len(scans) > draft.limits.ocr_pages:
        raise refusals.past_limit("reading.too_many_scans", limit=draft.limits.ocr_pages)
    for number in scans:
        page = recognise(picture_of(number), draft.limits) if available else None
        if page is None:
            unread.append(number)
        elif _length(page) > 1.2 * _length(pages[number]):  # else the picture adds nothing to the page's own text
            pages[number] = page
            draft.ocr = True
    if unread:
        typed = sum(map(len, draft.paragraphs)) + sum(map(_length, pages))
        if typed < ENOUGH_TEXT and 2 * len(unread) >= len(pages) and not draft.paragraphs:
            raise refusals.scan("reading.illegible" if available else "reading.needs_ocr")
        code = "reading.scans_illegible" if available else "reading.scans_need_ocr"
        draft.notices.append(Message(code, unread=len(unread), pages=len(pages)))
    return pages


def _length(page: Page) -> int:
    return sum(len(line.text) for line in page.lines)


def recognise(picture: "Image", limits: Limits) -> Page | None:
    """None when nothing legible is there."""
    darkest, lightest = picture.getextrema()
    if darkest == lightest:
        return None
    encoded = io.BytesIO()
    picture.save(encoded, "PPM")
    for options in _ATTEMPTS:
        table = _tesseract(["stdin", "stdout", "-l", _languages(), *options, "tsv"], encoded.getvalue(), limits)
        # The columns: level, page, block, paragraph, line, word, left, top, width, height, confidence, text.
        words = [row for line in table.split("\n")[1:] if len(row := line.split("\t")) == 12 and row[11].strip()]
        letters = sum(len(word[11]) for word in words)
        if letters > 3 and sum(float(word[10]) * len(word[11]) for word in words) >= LEAST_CONFIDENCE * letters:
            return _page(words, picture.height)
    return None


def _page(words: list[list[str]], height: int) -> Page:
    """Measured in page heights, as photos differ in size; and in one type size, as measured ones vary too much."""
    size = 1.2 * max(median(int(word[9]) for word in words), 1) / height
    lines = []
    for _, group in groupby(words, key=lambda word: word[1:5]):
        row = list(group)
        left, right = min(int(word[6]) for word in row), max(int(word[6]) + int(word[8]) for word in row)
        baseline = median(int(word[7]) + int(word[9]) for word in row)
        lines.append(Line(" ".join(word[11] for word in row), left / height, right / height, baseline / height, size))
    return Page(lines, 1)


@cache
def _languages() -> str:
    if chosen := os.environ.get("PLAGCHECK_OCR_LANGUAGES", "").replace(",", " ").split():
        return "+".join(chosen)
    listed = _tesseract(["--list-langs"], b"", Limits()).splitlines()[1:]
    installed = sorted(set(listed) - NOT_LANGUAGES, key=lambda name: (name != "eng", name))
    return "+".join(installed) if 0 < len(installed) <= MOST_LANGUAGES else "eng"


def _tesseract(arguments: list[str], picture: bytes, limits: Limits) -> str:
    watched = signal.alarm(0)  # the reading process's clock stops meanwhile, and starts afresh for the next page
    try:
        result = subprocess.run(
            ["tesseract", *arguments],
            input=picture,
            capture_output=True,
            timeout=limits.read_seconds,
            check=True,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its threads are slower than none
        )
    except subprocess.TimeoutExpired:
        raise refusals.too_slow(limits) from None
    except (subprocess.CalledProcessError, OSError):
        raise refusals.scan("reading.ocr_failed") from None
    finally:
        signal.alarm(limits.read_seconds if watched else 0)
    return result.stdout.decode()
