"""A program as hashes. Those of its structure outlast a disguise; those of its surface are of what was typed.

Every hash depends on the program alone, never on the class, so it can be stored.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from plagcheck.arrays import MIX, Array, batches, combine, scramble
from plagcheck.code.statements import Statements, successive
from plagcheck.code.tokens import COMMENT, NAME, Tokens, tokenize
from plagcheck.sections import Content

SHORT, LONG = 6, 14  # tokens in a run of structure: the one survives edits, the other is seldom shared by chance
TYPED, COMMENTED = 3, 2  # tokens in a run as typed, and words in a run of a comment
AROUND = 2  # tokens on each side of a name that say how it is used there
APPARATUS = COMMENT + 1  # a further role
SURFACE = np.uint32(1 << 31)  # the bit that the hashes of the surface have, and those of the structure lack
BATCH = 400_000  # characters tokenized at once


@dataclass(frozen=True)
class Program:
    """For each token of one text, but for those that a disguise may add or drop."""

    starts: Array
    ends: Array
    roles: Array
    hashes: Array  # of the token as typed
    shorts: Array  # of the run that starts here, or 0; in a comment, of its words
    longs: Array

    @property
    def code(self) -> Array:
        """The indexes of the tokens that are neither comments nor apparatus."""
        return np.flatnonzero(self.roles < COMMENT)

    def typed_runs(self) -> Array:
        """A hash of each long run of its code and comments, names and all."""
        typed = self.hashes[self.roles <= COMMENT]
        hashes = _runs(typed, np.zeros(len(typed), bool), LONG)
        return np.unique(hashes[hashes > 0])


@dataclass(frozen=True)
class Fingerprints:
    """For each occurrence of a hash."""

    hashes: Array
    texts: Array
    weights: Array  # up to 1


def fingerprinted(contents: Sequence[Content]) -> Iterator[tuple[list[Program], Fingerprints]]:
    """A batch of texts at a time, in order. The texts are numbered through all the batches."""
    for part in batches(np.array([len(content.text) for content in contents], np.int64), BATCH):
        tokens = tokenize(contents[part])
        kept = Statements.of(tokens)
        comments = np.flatnonzero((tokens.roles == COMMENT) & ~tokens.apparatus)
        shorts, longs = (_runs(kept.terms, kept.files, length, kept.back) for length in (SHORT, LONG))
        typed = tokens.hashes[kept.at]
        remarks = _surface(_runs(tokens.hashes[comments], tokens.files[comments], COMMENTED))
        of_code = [
            shorts,
            longs,
            _flows(kept),
            _surface(_runs(typed, kept.files, TYPED)),
            _surface(typed * (tokens.roles[kept.at] >= NAME)),
        ]
        hashes = np.concatenate([*of_code, remarks, _surface(tokens.hashes[comments])])
        at = np.concatenate([*[kept.at] * len(of_code), comments, comments])
        weights = np.concatenate([*[kept.weights] * len(of_code), np.ones(2 * len(comments))])
        real = np.flatnonzero(hashes)
        programs = _programs(
            tokens, np.append(kept.at, comments), np.append(shorts, remarks), longs, len(contents[part])
        )
        yield programs, Fingerprints(hashes[real], tokens.texts[at[real]] + part.start, weights[real])


def run_hashes(contents: Sequence[Content]) -> tuple[Array, Array]:
    """The hash of each long run of structure, and the number of the text that it is in."""
    found = [program.longs[program.longs > 0] for programs, _ in fingerprinted(contents) for program in programs]
    texts = np.repeat(np.arange(len(found)), np.array([len(each) for each in found], np.int64))
    return np.concatenate([np.empty(0, np.uint32), *found]), texts


def _runs(terms: Array, files: Array, length: int, back: Array | None = None) -> Array:
    """A hash of the run that starts at each token, or 0 where its file ends too soon.

    A name stands for how far back within the run it was last used, as in Baker's parameterized matching. So renaming
    changes nothing, while `a = a + b` and `a = b + c` still differ.
    """
    count = max(0, len(terms) - length + 1)
    hashes = np.zeros(len(terms), np.uint64)
    whole = hashes[:count]
    for offset in range(length):
        whole += terms[offset : offset + count]
        if back is not None:
            distance = back[offset : offset + count]
            whole += (distance * (distance <= offset)).astype(np.uint64) << np.uint64(8)
        whole *= MIX
    whole *= files[:count] == files[length - 1 :]
    return _short(hashes)


def _flows(kept: Statements) -> Array:
    """At each use of a name, a hash of how it is used there and how it was used the time before, however far back.

    These outlast reordered statements, a `for` turned into a `while`, and code pulled out into a function.
    """
    uses = np.zeros(len(kept), np.uint64)
    for offset in range(-AROUND, AROUND + 1):
        uses += np.where(np.roll(kept.statements, offset) == kept.statements, np.roll(kept.terms, offset), 0)
        uses *= MIX
    later, earlier = successive(kept.names)
    hashes = np.zeros(len(kept), np.uint64)
    hashes[later] = combine(scramble(uses[later]), uses[earlier])
    return _short(hashes)


def _short(hashes: Array) -> Array:
    return scramble(hashes).astype(np.uint32) & ~SURFACE


def _surface(hashes: Array) -> Array:
    return hashes | SURFACE * (hashes > 0)


def _programs(tokens: Tokens, kept: Array, shorts: Array, longs: Array, count: int) -> list[Program]:
    """`kept` lists the tokens of code and then those of comments, as `shorts` does. `longs` has the code alone."""
    runs = np.zeros((2, len(tokens)), np.uint32)
    runs[0, kept], runs[1, kept[: len(longs)]] = shorts, longs
    shown = tokens.apparatus.copy()
    shown[kept] = True
    at = np.flatnonzero(shown)
    roles = np.where(tokens.apparatus, np.uint8(APPARATUS), tokens.roles)
    columns = [column[at] for column in (tokens.starts, tokens.ends, roles, _surface(tokens.hashes), *runs)]
    bounds = np.searchsorted(tokens.texts[at], np.arange(count + 1)).tolist()
    return [Program(*(column[bounds[text] : bounds[text + 1]] for column in columns)) for text in range(count)]
