"""Round a span out to whole sentences."""

import re

NEAR = 80  # characters; a sentence's end is looked for this far from the span
_END = re.compile(r"[.!?؟।](?=[\"”’)]?\s)|[。！？]|\n\s*\n")
_BODY = re.compile(r"\w(?:.*\w)?", re.DOTALL)


def whole_sentences(text: str, start: int, end: int) -> tuple[int, int]:
    """The span, with each end moved to the first or last word of its sentence if that is near."""
    before = [match.end() for match in _END.finditer(text, max(0, start - NEAR), start)]
    opening = before[-1] if before else 0 if start <= NEAR else start
    after = _END.search(text, end, end + NEAR)
    closing = after.start() if after else len(text) if len(text) - end <= NEAR else end
    head, tail = _BODY.search(text, opening, start), _BODY.search(text, end, closing)
    return head.start() if head else start, tail.end() if tail else end
