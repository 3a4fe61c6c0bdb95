"""What is kept of a picture in a document: a fingerprint to compare, and a preview to show."""

import io
import zlib
from base64 import b64decode, b64encode
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

SIDE = 64  # of the fingerprint, which is the picture in grey; fine enough to tell two graphs on the same axes apart
PREVIEW_SIDE = 560
SHORTEST_SIDE, LONGEST_SHAPE = 120, 5  # a smaller picture is an icon, and a longer one a banner or a formula
MOST_PICTURES = 24  # of one file
MOST_PIXELS = 50_000_000


def label_of(picture: "Image") -> str:
    """For a `Role.PICTURE` mark. Empty when the picture is not worth comparing."""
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
