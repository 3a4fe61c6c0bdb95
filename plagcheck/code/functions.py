"""A program's functions, and which of them it ever calls."""

import numpy as np
import scipy
from scipy.sparse import coo_array

from plagcheck.arrays import Array, changes, ranges, runs
from plagcheck.code.tokens import NAME, Tokens

FULL_SIZE, SMALLEST = 160, 0.25  # a function of fewer tokens counts for less: small helpers have one natural form
UNCALLED = 0.45  # it is the student's own boilerplate or padding, unless the marker's tests call it
OUTSIDE = 0.4  # of code outside all functions, in a program that has little of it: declarations, mostly
SCRIPT = 0.3  # a program with this share outside its functions is a script, and that part counts in full

_ENTRIES = "main Main run setup loop __init__"  # called from outside
_NOT_A_HEAD = "if else for foreach while do switch match when catch try new return class using synchronized"


def importance(code: Tokens, statements: Array, names: Array) -> Array:
    """How much each token counts, up to 1. The heart of a program is its longer functions that are called."""
    if not len(code):
        return np.zeros(0)
    first, after, titles = _functions(code, statements)
    sizes = after - first
    inside = ranges(first, sizes)
    in_functions = np.bincount(code.texts[first], sizes, code.texts[-1] + 1)
    scripts = in_functions <= (1 - SCRIPT) * np.bincount(code.texts)
    weights = np.where(scripts, 1, OUTSIDE)[code.texts]
    weights[inside] = np.repeat((sizes / FULL_SIZE).clip(SMALLEST, 1), sizes)
    root = names.max(initial=0) + 1
    within = np.full(len(code), root)  # the name of the function that each token is in
    within[inside] = np.repeat(np.where(code[titles].among(_ENTRIES), root, names[titles]), sizes)
    return np.where(_reached(within, names, root)[within], weights, weights * UNCALLED)


def _reached(within: Array, names: Array, root: int) -> Array:
    """For each name, whether a chain of mentions leads to it from an entry point or from outside all functions."""
    named = np.flatnonzero(names >= 0)
    mentions = coo_array((np.ones(len(named), bool), (within[named], names[named])), shape=(root + 1, root + 1))
    reached = np.zeros(root + 1, bool)
    reached[scipy.sparse.csgraph.breadth_first_order(mentions.tocsr(), root, return_predecessors=False)] = True
    return reached


def _functions(code: Tokens, statements: Array) -> tuple[Array, Array, Array]:
    """For each outermost function: its first token, the token after its last, and the token that names it."""
    starts, lengths = runs(changes(statements))
    lasts = starts + lengths - 1
    called = np.flatnonzero((code.roles == NAME) & np.roll(code.are("("), -1) & ~np.roll(code.are("@"), 1))
    titles = called[changes(statements[called])]
    heads = statements[titles]
    barred = np.bincount(statements[code.among(_NOT_A_HEAD) | code.are("=")], minlength=len(starts)) > 0
    braced = code.are("{")[lasts[heads]] & ~barred[heads]
    indented = code[titles - 1].among("def") & ~braced
    after = np.zeros(len(titles), np.int64)
    after[braced] = _closing(code, lasts[heads[braced]]) + 1
    after[indented] = _dedenting(code, starts, heads[indented])
    first = starts[heads]
    outermost = (after > first) & (first >= np.maximum.accumulate(np.append(0, after))[:-1])
    return first[outermost], after[outermost], titles[outermost]


def _closing(code: Tokens, opening: Array) -> Array:
    """The brace that closes each of these, or -1 if its file has none."""
    at = np.flatnonzero(code.are("{}"))
    opens = code.symbols[at] == ord("{")
    depth = np.cumsum(np.where(opens, 1, -1)) - opens
    order = np.lexsort((depth, code.files[at]))  # which puts each brace just before its partner
    at, depth, files = at[order], depth[order], code.files[at[order]]
    paired = np.flatnonzero((depth[1:] == depth[:-1]) & (files[1:] == files[:-1]))
    partners = np.full(len(code), -1)
    partners[at[paired]] = at[paired + 1]
    return partners[opening]


def _dedenting(code: Tokens, starts: Array, heads: Array) -> Array:
    """For each of these statements, the first token of the next one that is indented no further."""
    columns = np.where(changes(code.files[starts]), 0, code.columns[starts])
    after = np.zeros(len(heads), np.int64)
    for column in np.unique(columns[heads]):
        shallow, these = np.flatnonzero(columns <= column), columns[heads] == column
        after[these] = np.append(starts[shallow], len(code))[np.searchsorted(shallow, heads[these], "right")]
    return after
