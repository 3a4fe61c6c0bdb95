"""How large a text is, in the units that cost memory, and which files of an oversized submission are still compared."""

import re
from collections.abc import Mapping
from itertools import accumulate
from typing import TypeVar

from plagcheck.messages import code_of
from plagcheck.reading import refusals
from plagcheck.reading.document import Document, ReadError
from plagcheck.reading.limits import Limits

Key = TypeVar("Key")

CHARACTERS_PER_WORD = 20  # no script averages this many
MARKS_PER_WORD = 2  # in a program each punctuation mark is a token too
# Of the limit, what a submission that is past it keeps: room for the report, and not for one of its hundred logs.
KEPT_SHARE = 0.2

_MARKS = r"!-&(-/:-@\[-`{-~"  # ASCII's punctuation, but for the apostrophe
_HAN_AND_KANA = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese and Khmer
_WORD = re.compile(rf"[^\s{_MARKS}{_HAN_AND_KANA}{_UNSPACED}]+|[{_HAN_AND_KANA}]|[{_UNSPACED}]{{1,2}}")
_MARK = re.compile(f"[{_MARKS}]")
_STEP = 1_000_000  # characters that are counted at once


def count_words(text: str) -> int:
    """Words as the engine would cut them, so also between commas, and in scripts that have no spaces."""
    pieces = [(start, start + _STEP) for start in range(0, len(text), _STEP)]
    words, marks = (sum(len(pattern.findall(text, *piece)) for piece in pieces) for pattern in (_WORD, _MARK))
    return max(words, marks // MARKS_PER_WORD, len(text) // CHARACTERS_PER_WORD)


def is_too_long(text: str, limits: Limits) -> bool:
    if len(text) <= limits.words:
        return False
    return len(text) > limits.words * CHARACTERS_PER_WORD or count_words(text) > limits.words


def largest(sizes: Mapping[Key, int], room: float) -> list[Key]:
    """What is left over once the room has been filled, smallest first."""
    in_order = sorted(sizes, key=sizes.__getitem__)
    totals = accumulate(sizes[key] for key in in_order)
    return [key for key, total in zip(in_order, totals, strict=True) if total > room]


def crowded_out(files: Mapping[Key, Document | ReadError], limits: Limits) -> list[Key]:
    """Which of one submission's files to refuse. Asking again as more are read gives what asking once would."""
    texts = {key: file.text for key, file in files.items() if isinstance(file, Document)}
    is_past = any(code_of(file.message) == refusals.CROWDED for file in files.values() if isinstance(file, ReadError))
    if not is_past and sum(map(len, texts.values())) <= limits.words:
        return []
    sizes = {key: count_words(text) for key, text in texts.items()}
    return largest(sizes, KEPT_SHARE * limits.words) if is_past or sum(sizes.values()) > limits.words else []
