"""Joining a paragraph's lines: is a hyphen at a line's end the typesetter's ("hyphen-ation") or the writer's?"""

import re
from collections.abc import Sequence
from itertools import pairwise

_HYPHENS = "-\u2010\xad"
_WORD = re.compile(r"[^\W\d_]+")
_BROKEN_WORD = re.compile(rf"(?<![^\W\d_])([^\W\d_]+)[{_HYPHENS}]\n([^\W\d_]+)")
# A line ends without a space in scripts that have none, and after a dash that had none before it.
_NO_SPACE = re.compile(rf"(?<=[\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef])\n|(?<=\S[{_HYPHENS}—–/])\n")
_JOINED_BY_WRITERS = {"self", "well", "non", "anti", "half", "ex", "co", "semi", "ill", "all", "high", "low", "long"}


def join_lines(paragraphs: Sequence[Sequence[str]]) -> list[str]:
    """The document's own spelling decides, so that this needs no dictionary and works in any language."""
    texts = ["\n".join(lines) for lines in paragraphs]
    whole = " ".join(texts).lower()
    broken = _BROKEN_WORD.findall(whole)
    if broken:
        unbroken = _BROKEN_WORD.sub(" ", whole)
        words = set(_WORD.findall(unbroken))
        compounds = {pair for chain in unbroken.split() if "-" in chain for pair in pairwise(_WORD.findall(chain))}
        hyphenates = any(start + end in words for start, end in broken)

        def mend(match: re.Match[str]) -> str:
            start, end = match[1].lower(), match[2].lower()
            if "\xad" in match[0] or start + end in words:
                return match[1] + match[2]
            halves = (start in words or start in _JOINED_BY_WRITERS) + (end in words)
            is_name = match[1][-1].islower() and match[2][0].isupper()
            keep = (start, end) in compounds or is_name or halves > hyphenates
            return match[1] + "-" * keep + match[2]

        texts = [_BROKEN_WORD.sub(mend, text) for text in texts]
    return [_NO_SPACE.sub("", text).replace("\n", " ") for text in texts]
