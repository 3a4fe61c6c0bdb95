"""Text as a PDF or OCR gives it: lines placed on pages."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    y: float  # of the baseline, down from the top of the page
    size: float
    furniture: bool = False  # the file itself says that this is not content
    typed: bool = False  # all that was typed into one field or box
    page: int = 0  # from 1; 0 for a picture that is no page of a file


@dataclass(frozen=True)
class Page:
    lines: Sequence[Line]  # in reading order
    height: float
