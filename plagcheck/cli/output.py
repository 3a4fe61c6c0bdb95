"""Plain messages. Whatever a student wrote or named passes through `inert` before it reaches a terminal."""

import re
import sys

from plagcheck.controls import CONTROL


class Failure(Exception):
    """Ends the command with this message and status 1."""


def inert(text: str) -> str:
    """Without the characters that move the cursor, set colours or titles, or reverse what follows."""
    return CONTROL.sub(_harmless, text)


def _harmless(control: re.Match[str]) -> str:
    if control[0] in "\t\n":
        return control[0]
    return " " if control[0].isspace() else ""


def warn(message: str) -> None:
    print(f"plagcheck: {inert(message)}", file=sys.stderr)


def count(number: int, noun: str) -> str:
    """As in "1 pair" and "2 pairs". The command line speaks only English."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
