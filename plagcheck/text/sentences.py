"""Round a span out to whole sentences."""

import re

NEAR = 80  # characters; a sentence's end is looked for this far from the span
STRAY = 16  # characters; a word or two of the sentence before or after match by chance, and must not bring it all in
_END = re.compile(r"[.!?؟।](?=[\"”’)]?\s)|[。！？]|\n\s*\n")
_BODY = re.compile(r"\w(?:.*\w)?", re.DOTALL)


def whole_sentences(text: str, start: int, end: int) -> tuple[int, int]:
    """The span, with each end moved to the first or last word of its sentence if that is near."""
    start, end = _without_strays(text, start, end)
    before = [match.end() for match in _END.finditer(text, max(0, start - NEAR), start)]
    opening = before[-1] if before else 0 if start <= NEAR else start
    after = _END.search(text, end, end + NEAR)
    closing = after.start() if after else len(text) if len(text) - end <= NEAR else end
    head, tail = _BODY.search(text, opening, start), _BODY.search(text, end, closing)
    return head.start() if head else start, tail.end() if tail else end


def _without_strays(text: str, start: int, end: int) -> tuple[int, int]:
    first = _END.search(text, start, start + STRAY)
    last = [*_END.finditer(text, max(start, end - STRAY), end)]
    body = _BODY.search(text, first.end() if first else start, last[-1].start() if last else end)
    return body.span() if body and body.end() - body.start() > 2 * STRAY else (start, end)
