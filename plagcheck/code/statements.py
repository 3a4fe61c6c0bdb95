"""What is left of a program once its disguises are taken off: the statements that do something, as plain terms."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from plagcheck.arrays import Array, changes, combine, group, number, runs
from plagcheck.code.functions import importance
from plagcheck.code.tokens import COMMENT, KEYWORD, NAME, STRING, Tokens, hash_of

_CONTROL = "return if else elif elseif while for do case yield throw raise goto until break continue end print echo"
# Modifiers and simple types, which can be changed or moved without thought.
_OPTIONAL = """public private protected static final const std var let val auto void
int long short unsigned double float char bool boolean"""


@dataclass(frozen=True)
class Statements:
    """For each token that is kept."""

    at: Array  # its index among all the tokens
    files: Array
    statements: Array  # the number of its statement
    terms: Array  # its hash, which is the same for every name, and for every string
    names: Array  # a number for each name of each text, or -1 for any other token
    back: Array  # how many tokens back its name was last used, or 0
    weights: Array  # how much it counts, up to 1

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        breaks = np.cumsum(tokens.breaks)
        at = np.flatnonzero((tokens.roles != COMMENT) & ~tokens.apparatus)
        code = tokens[at]
        statements = _statement_numbers(code, changes(breaks[at]))
        names = np.full(len(code), -1, np.int32)
        named = np.flatnonzero(code.roles == NAME)
        names[named] = number(combine(code.texts[named], code.hashes[named]))[0]
        kept = np.flatnonzero(~(code.are("{};$") | code.among(_OPTIONAL) | _dead(code, statements, names)))
        terms = np.where(np.isin(code.roles, (NAME, STRING)), code.roles, code.hashes)[kept]
        terms[terms == hash_of("while")] = hash_of("for")
        later, earlier = successive(names[kept])
        back = np.zeros(len(kept), np.int32)
        back[later] = later - earlier
        weights = importance(code, statements, names)[kept]
        return cls(at[kept], code.files[kept], statements[kept], terms, names[kept], back, weights)

    def __len__(self) -> int:
        return len(self.at)


def successive(names: Array) -> tuple[Array, Array]:
    """Each use of a name but the first, and the use before it."""
    named = np.flatnonzero(names >= 0)
    order, begins = group(combine(names[named] + 1))
    again = np.flatnonzero(~begins)
    return named[order[again]], named[order[again - 1]]


def _statement_numbers(code: Tokens, on_new_line: Array) -> Array:
    """The three parts of a `for` loop's head are three statements, just as they are around a `while` loop."""
    begins = changes(code.files)
    begins[1:] |= code.are("{};")[:-1]
    continued = np.roll(code.are(",([+-*/=&|.\\"), 1) | code.are(")].{")
    counted = np.roll(code.are("+-"), 1) & (np.roll(code.symbols, 1) == np.roll(code.symbols, 2))  # as after `i++`
    return np.cumsum(begins | (on_new_line & (~continued | counted)), dtype=np.int32) - 1


def _dead(code: Tokens, statements: Array, names: Array) -> Array:
    """The tokens of statements that only declare or set a variable which nothing reads."""
    if not len(code):
        return np.zeros(0, bool)
    starts, _ = runs(changes(statements))
    index = np.arange(len(code))
    # For each statement: where it assigns, its last name before that, and whether it may do anything else.
    assigning = code.are("=") | (code.are("<") & np.roll(code.are("-"), -1))
    sign = np.minimum.reduceat(np.where(assigning, index, len(code)), starts)
    on_left = index < sign[statements]
    last = np.maximum.reduceat(np.where(on_left & (names >= 0), index, -1), starts)
    acting = code.are("({") | (code.are(".[,:<>*") & on_left) | ~code.assigns
    acting |= (code.roles == KEYWORD) & code.among(_CONTROL)
    target = np.where(np.logical_or.reduceat(acting, starts) | (last < 0), -1, names[last])[statements]
    read = np.zeros(names.max() + 2, bool)
    read[names[names != target]] = True
    return (target >= 0) & ~read[target]
