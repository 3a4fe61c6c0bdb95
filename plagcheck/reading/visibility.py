"""When text counts as hidden, the same for every format."""

import re
from enum import Enum, auto

# Lower lets more stuffing through; higher hides the labels of shrunken figures.
SMALLEST_POINTS = 3.5
# Colours this close (of 255, in every channel) look alike. Word's palest grey is 13 from white and its next is 38.
LEAST_CONTRAST = 26

Colour = tuple[int, int, int]
WHITE: Colour = (255, 255, 255)
_POINTS = {"px": 0.75, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}


class Look(Enum):
    SHOWN = auto()
    FAINT = auto()  # the colour of what is behind it
    TINY = auto()
    ABSENT = auto()  # marked hidden, and takes no room

    def gap_left_by(self, text: str) -> str:
        """A white letter between two words looks like a space; a tiny letter or space inside a word like nothing."""
        has_words = bool(text.strip()) and " " in text
        return " " if self is Look.FAINT or (self is Look.TINY and has_words) else ""


Run = tuple[str, Look]


def look_of(colour: Colour | None, background: Colour | None, points: float | None) -> Look:
    """None stands for automatic or unknown, and never hides anything."""
    if points is not None and points < SMALLEST_POINTS:
        return Look.TINY
    return Look.FAINT if colour and background and alike(colour, background) else Look.SHOWN


def alike(a: Colour, b: Colour) -> bool:
    return all(abs(x - y) < LEAST_CONTRAST for x, y in zip(a, b, strict=True))


def parse_colour(value: str | None) -> Colour | None:
    """A colour as Word, OpenDocument or CSS write it."""
    value = (value or "").strip().lower().removeprefix("#")
    value = {"white": "ffffff", "black": "000000"}.get(value, value)
    if re.fullmatch("[0-9a-f]{3}", value):
        value = "".join(digit * 2 for digit in value)
    if re.fullmatch("[0-9a-f]{6}", value):
        return int(value[:2], 16), int(value[2:4], 16), int(value[4:], 16)
    if match := re.fullmatch(r"rgb\((\d{1,3}),\s*(\d{1,3}),\s*(\d{1,3})\)", value):
        return int(match[1]), int(match[2]), int(match[3])
    return None


def parse_points(value: str | None) -> float | None:
    """A size such as "11pt" or "16px". Relative sizes are unknown."""
    match = re.fullmatch(r"(\d+(?:\.\d*)?|\.\d+)(pt|px|in|cm|mm)|0", (value or "").strip())
    return float(match[1] or 0) * _POINTS.get(match[2], 1) if match else None
