"""What is kept of a picture in a document: a fingerprint to compare, and a preview to show."""

import io
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from plagcheck.reading.draft import Draft
from plagcheck.sections import Mark, Role

if TYPE_CHECKING:
    from PIL.Image import Image

SIDE = 64  # of the fingerprint, which is the picture in grey; fine enough to tell two graphs on the same axes apart
PREVIEW_SIDE = 560
SHORTEST_SIDE, LONGEST_SHAPE = 120, 5  # a smaller picture is an icon, and a longer one a banner or a formula
MOST_PICTURES = 24  # of one file
LETTERHEAD = 120  # characters; a picture that comes before so much text is a logo or a cover
MOST_PIXELS = 50_000_000


def add(pictures: Iterable[Callable[[], "Image"]], draft: Draft) -> None:
    """Mark each picture, given as a function that opens it."""
    for load in islice(pictures, MOST_PICTURES):
        with suppress(OSError, ValueError, SyntaxError, MemoryError):  # one broken picture does not spoil its document
            if label := _label(load()):
                draft.marks.append(Mark(Role.PICTURE, draft.length, draft.length, label))


def _label(picture: "Image") -> str:
    """Empty when the picture is not worth comparing."""
    from PIL import Image, ImageOps

    short, long = sorted(picture.size)
    if short < SHORTEST_SIDE or long > LONGEST_SHAPE * short or short * long > MOST_PIXELS:
        return ""
    picture.draft("RGB", (PREVIEW_SIDE, PREVIEW_SIDE))
    picture = ImageOps.exif_transpose(picture).convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    preview = io.BytesIO()
    picture.save(preview, "JPEG", quality=60, optimize=True)
    grey = picture.convert("L").resize((SIDE, SIDE), Image.Resampling.BICUBIC)
    return b" ".join([b64encode(zlib.compress(grey.tobytes())), b64encode(preview.getvalue())]).decode()


def fingerprint(label: str) -> bytes:
    """`SIDE` rows of `SIDE` shades."""
    return zlib.decompress(b64decode(label.partition(" ")[0]))


def preview(label: str) -> str:
    """A JPEG file, in base 64."""
    return label.partition(" ")[2]
