"""Source code as flat arrays of tokens."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import Self

import numpy as np

from plagcheck.arrays import MIX, Array, changes, ranges, scramble
from plagcheck.code.apparatus import apparatus_in
from plagcheck.code.dialects import DIALECTS, is_keyword
from plagcheck.code.lexing import islands
from plagcheck.sections import CODE, Content

# A token's role. A string is one token, a comment has one for each word, and an operator one for each character.
SYMBOL, KEYWORD, NAME, NUMBER, STRING, COMMENT = range(6)
LONGEST_KEYWORD = 12

_IS_WORD = np.array([chr(code).isalnum() or chr(code) == "_" or code == 128 for code in range(129)])
_PLACES = scramble(np.arange(1, 257, dtype=np.uint64) * MIX) | np.uint64(1)  # a multiplier for each place in a token


@dataclass(frozen=True)
class Tokens:
    """For each token, in the order of the texts."""

    texts: Array  # the number of the text that it is in
    files: Array  # the same for its section, counted through all the texts
    starts: Array  # offsets into its own text
    ends: Array
    roles: Array
    hashes: Array  # of its characters: the same in every class and process
    symbols: Array  # its character's code if it is a symbol, or else 0
    breaks: Array  # whether a line end that may end a statement comes before it
    columns: Array  # how far into its line it starts, up to 255
    assigns: Array  # whether `=` assigns in its language
    apparatus: Array  # whether it is part of an import, a licence header, or generated or vendored code

    def __getitem__(self, chosen: Array | slice) -> Self:
        at = np.flatnonzero(chosen) if isinstance(chosen, np.ndarray) and chosen.dtype == bool else chosen
        return type(self)(*(getattr(self, column.name)[at] for column in fields(self)))

    def __len__(self) -> int:
        return len(self.roles)

    def are(self, symbols: str) -> Array:
        wanted = np.zeros(256, bool)
        wanted[list(symbols.encode())] = True
        return wanted[self.symbols]

    def among(self, words: str) -> Array:
        return np.isin(self.hashes, [hash_of(word) for word in words.split()])


@cache
def hash_of(word: str) -> np.uint32:
    return _hashes(_codes(word), np.array([0]), np.array([len(word)]))[0]


def tokenize(contents: Sequence[Content]) -> Tokens:
    """The tokens of every section of code. Any text has some, whether or not it compiles."""
    files = [(text, part) for text, content in enumerate(contents) for part in content.sections if part.kind == CODE]
    sources = [contents[text].text[part.start : part.end] for text, part in files]
    languages = [part.language for _, part in files]
    sizes = np.array([len(source) + 1 for source in sources], np.int64)
    offsets = np.cumsum(sizes) - sizes  # of each file in the whole
    whole = "".join(f"{source}\n" for source in sources)
    codes = _codes(whole)

    inside, apparatus = np.zeros(len(codes), np.uint8), np.zeros(len(codes), bool)  # by character
    for source, language, offset in zip(sources, languages, offsets.tolist(), strict=True):
        found = islands(source, language)
        for start, end, comment in found:
            inside[offset + start : offset + end] = COMMENT if comment else STRING
        for start, end in apparatus_in(source, language, found):
            apparatus[offset + start : offset + end] = True
    starts, ends, roles = _split(codes, inside)
    file = (np.searchsorted(offsets, starts, "right") - 1).astype(np.int32)

    def by_file(values: list[int] | list[bool], dtype: type) -> Array:
        return np.array(values, dtype)[file]

    folded = (inside == COMMENT) | np.repeat(np.array([DIALECTS[each].any_case for each in languages], bool), sizes)
    hashes = _hashes(np.where(folded & (codes >= ord("A")) & (codes <= ord("Z")), codes + 32, codes), starts, ends)
    for language in set(languages):
        at = np.flatnonzero((roles == NAME) & by_file([each == language for each in languages], bool))
        at = at[ends[at] - starts[at] <= LONGEST_KEYWORD]
        roles[at[_keywords(whole, starts[at], ends[at], hashes[at], language)]] = KEYWORD

    lines = np.append(0, np.flatnonzero(codes == ord("\n")) + 1)
    line_starts = lines[np.searchsorted(lines, starts, "right") - 1]
    shift = by_file([part.start - offset for (_, part), offset in zip(files, offsets.tolist(), strict=True)], np.int64)
    return Tokens(
        texts=by_file([text for text, _ in files], np.int32),
        files=file,
        starts=(starts + shift).astype(np.int32),
        ends=(ends + shift).astype(np.int32),
        roles=roles,
        hashes=hashes,
        symbols=np.where(roles == SYMBOL, codes[starts], 0).astype(np.uint8),
        breaks=changes(line_starts) & by_file([DIALECTS[each].by_lines for each in languages], bool),
        columns=(starts - line_starts).clip(max=255).astype(np.uint8),
        assigns=by_file([DIALECTS[each].assigns for each in languages], bool),
        apparatus=apparatus[starts],
    )


def _codes(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _split(codes: Array, inside: Array) -> tuple[Array, Array, Array]:
    """Each token's start, end and role. Every word is a name so far."""
    word = _IS_WORD[codes.clip(max=128)]
    digit = (codes >= ord("0")) & (codes <= ord("9"))
    word[1:-1] |= (codes[1:-1] == ord(".")) & digit[:-2] & digit[2:]
    joined = np.where(inside == STRING, STRING, word * np.where(inside == COMMENT, COMMENT, NAME)).astype(np.uint8)
    single = (joined == 0) & (inside == 0) & (codes > ord(" "))
    edge = changes(joined)
    starts = np.flatnonzero(single | (edge & (joined > 0)))
    ends = np.flatnonzero(single | (np.append(edge[1:], True) & (joined > 0))) + 1
    roles = joined[starts]
    roles[(roles == NAME) & digit[starts]] = NUMBER
    return starts, ends, roles


def _hashes(codes: Array, starts: Array, ends: Array) -> Array:
    if not len(starts):
        return np.empty(0, np.uint32)
    lengths = ends - starts
    at = ranges(starts, lengths)
    placed = codes[at] * _PLACES[(at - np.repeat(starts, lengths)) & 255]
    return scramble(np.add.reduceat(placed, np.cumsum(lengths) - lengths)).astype(np.uint32)


def _keywords(text: str, starts: Array, ends: Array, hashes: Array, language: str) -> Array:
    """Which of these words are keywords. The lexer is asked once for each distinct word."""
    _, first, numbers = np.unique(hashes, return_index=True, return_inverse=True)
    words = [text[start:end] for start, end in zip(starts[first].tolist(), ends[first].tolist(), strict=True)]
    return np.array([word.isalpha() and is_keyword(word, language) for word in words], bool)[numbers]
