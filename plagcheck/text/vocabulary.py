"""The distinct forms that a class writes, and the term that each stands for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np

from plagcheck.arrays import Array, number
from plagcheck.text import characters, disguises
from plagcheck.text.chunks import Chunk
from plagcheck.text.language import detect, script_of, stems_of, stop_words_of
from plagcheck.text.tokens import hash_strings

COMMONEST = 300  # forms, from which the language is found


@dataclass(frozen=True)
class Vocabulary:
    """Only these are handled as strings, and a class has few of them."""

    language: str
    numbers: list[Array]  # for each chunk, the index below of each of its forms
    # For each form:
    written: list[str]
    counts: Array
    flags: Array  # of its disguises
    stop: Array
    terms: Array  # an index into the arrays below
    # For each term:
    hashes: Array  # sorted
    parts: Array  # whether it is part of a word, as a Han character is
    long: Array  # whether it is ever written with more than two characters

    @classmethod
    def of(cls, chunks: Sequence[Chunk], voting: int, language: str | None, *, stem: bool) -> Self:
        """The language is found from the first `voting` chunks, unless it is given."""
        numbers, written = _forms(chunks)
        language = language or _language(written, _counts(chunks[:voting], numbers[:voting]))
        plain, flags = _plain(written, language)
        stop = np.fromiter(map(stop_words_of(language).__contains__, plain), bool, len(plain))
        hashes, terms = np.unique(hash_strings(stems_of(plain, language) if stem else plain), return_inverse=True)
        lengths = np.fromiter(map(len, plain), np.int64, len(plain))
        initials = characters.kinds_of(characters.code_points("".join(plain))[lengths.cumsum() - lengths])
        parts, long = (np.bincount(terms, mark) > 0 for mark in (initials >= characters.HAN, lengths > 2))
        counts = _counts(chunks, numbers)
        return cls(language, numbers, written, counts, flags, stop, terms.astype(np.int32), hashes, parts, long)


def term_hashes(written: list[str], language: str) -> Array:
    """The hash of the term that `split_words` makes of each written form."""
    return hash_strings(stems_of(_plain(written, language)[0], language))


def _forms(chunks: Sequence[Chunk]) -> tuple[list[Array], list[str]]:
    """The number in the class of each chunk's forms, and how each form is written."""
    numbers, first, _ = number(np.concatenate([chunk.hashes for chunk in chunks]))
    is_new = np.zeros(len(numbers), bool)
    is_new[first] = True
    numbers = (is_new.cumsum(dtype=np.int32) - 1).take(first).take(numbers)  # in the order in which they are listed
    cuts = np.cumsum([len(chunk.hashes) for chunk in chunks])[:-1]
    written: list[str] = []
    for chunk, new in zip(chunks, np.split(is_new, cuts), strict=True):
        written += chunk.written(np.extract(new, chunk.firsts))
    return np.split(numbers, cuts), written


def _counts(chunks: Sequence[Chunk], numbers: Sequence[Array]) -> Array:
    return np.bincount(np.concatenate(numbers), np.concatenate([chunk.counts for chunk in chunks])).astype(np.int64)


def _language(written: list[str], counts: Array) -> str:
    commonest: Counter[str] = Counter()
    forms = np.argsort(-counts, kind="stable")[:COMMONEST]
    for form, count in zip(forms.tolist(), counts[forms].tolist(), strict=True):
        commonest[written[form].casefold()] += count
    return detect(commonest)


def _plain(written: list[str], language: str) -> tuple[list[str], Array]:
    """Each form in plain lower-case letters, and the flags of its disguises."""
    script, flags = script_of(language), np.zeros(len(written), np.uint8)
    plain = list(map(str.lower, written))
    odd = {
        form: word
        for form, word in enumerate(written)
        if not (word.isascii() and word.isalpha()) or "I" in word or script != "Latin"
    }
    retyped = disguises.retyped(odd, stop_words_of(language))
    for form, word in (odd | retyped).items():
        if not (word.isascii() and word.isalnum()) or script != "Latin":
            word, flags[form] = disguises.undo(word, script)
            # English needs no accents to tell words apart, so there they can only hide one.
            word = disguises.unaccented(word) if language == "english" else word
        plain[form] = word.casefold() or " "
    if retyped:  # "eth0" is nobody's disguise: only a word that is otherwise in use counts as one
        mended = {plain[form] for form in retyped if len(plain[form]) > 2}
        others = compress(plain, np.isin(np.arange(len(plain)), list(retyped), invert=True).tolist())
        in_use = mended.intersection(others) | mended & stop_words_of(language)
        flags[[form for form in retyped if plain[form] in in_use]] |= disguises.RETYPED
    return plain, flags
