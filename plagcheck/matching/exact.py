"""Where a text stands word for word in others, whatever its capitals, punctuation and line breaks."""

from collections.abc import Sequence

import numpy as np

from plagcheck.arrays import Array
from plagcheck.kinds import Words
from plagcheck.matching.results import Span
from plagcheck.text.words import split_words


def occurrences(words: Words, text: int) -> Array:
    """The first word of each place that has all the words of one of the texts, in order. Its own is among them."""
    wanted = words.terms[words.of(text)].tolist()
    at = np.arange(len(words.terms) - len(wanted) + 1 if wanted else 0)
    for step, term in enumerate(wanted):
        at = at[words.terms[at + step] == term]
    return at[words.owners[at] == words.owners[at + len(wanted) - 1]]


def find_phrase(phrase: str, texts: Sequence[str], language: str | None = None) -> dict[int, Span]:
    """The first place in each of the texts that has it, by the text's index. One word is no phrase."""
    words = split_words([*texts, phrase], language, stem=False)
    length = int(words.lengths[-1])
    first = occurrences(words, len(texts))[-2::-1] if length > 1 else np.zeros(0, int)
    spans = zip(words.starts[first].tolist(), words.ends[first + length - 1].tolist(), strict=True)
    return dict(zip(words.owners[first].tolist(), spans, strict=True))
