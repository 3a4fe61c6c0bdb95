"""Plain messages. Whatever a student wrote or named passes through `inert` before it reaches a terminal."""

import re
import sys

_STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Failure(Exception):
    """Ends the command with this message and status 1."""


def inert(text: str) -> str:
    """Without the characters that move the cursor, set colours or titles, or reverse what follows."""
    return _STEERING.sub(lambda found: " " if found[0].isspace() else "", text)


def warn(message: str) -> None:
    print(f"plagcheck: {inert(message)}", file=sys.stderr)


def count(number: int, noun: str) -> str:
    """As in "1 pair" and "2 pairs". The command line speaks only English."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
