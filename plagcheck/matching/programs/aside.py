"""Where in each program the code is that counts on neither side."""

from collections.abc import Sequence

import numpy as np

from plagcheck.arrays import Array, changes, runs
from plagcheck.code.fingerprints import APPARATUS, COMMENTED, LONG, Program
from plagcheck.code.tokens import COMMENT
from plagcheck.matching.aside import BOILERPLATE, COMMON, KINDS, TEMPLATE
from plagcheck.matching.programs.census import Census
from plagcheck.matching.programs.sides import Side
from plagcheck.matching.results import CommonText, SetAside

SHOWN_FROM = 40  # tokens; shorter common code is an idiom, which is no news to the teacher
MOST_SHOWN = 5


def tokens_aside(program: Program, census: Census) -> Array:
    """For each token, why it is set aside, or 0."""
    aside = np.where(program.roles == APPARATUS, BOILERPLATE, 0).astype(np.uint8)
    code, comments = program.code, np.flatnonzero(program.roles == COMMENT)
    for at, hashes, length in (code, program.longs, LONG), (comments, program.shorts, COMMENTED):
        why = census.look_up(hashes[at])[2]
        for reason in COMMON, TEMPLATE:
            aside[at[_covered(why == reason, length)]] = reason
    return aside


def _covered(begins: Array, length: int) -> Array:
    """Which tokens lie in a run of this length, given where such runs begin."""
    begun = np.cumsum(begins)
    begun[length:] -= begun[:-length].copy()
    return begun > 0


def _stretches(side: Side) -> tuple[Array, Array]:
    """The first and the last token of each stretch that is set aside for one reason, within one file."""
    first, lengths = runs(changes(side.aside) | changes(side.files))
    return first[side.aside[first] > 0], (first + lengths - 1)[side.aside[first] > 0]


def spans_aside(side: Side) -> list[SetAside]:
    first, last = _stretches(side)
    columns = side.program.starts[first], side.program.ends[last], side.aside[first]
    return [SetAside(start, end, KINDS[why - 1]) for start, end, why in np.stack(columns, axis=1).tolist()]


def common_code(sides: Sequence[Side]) -> list[CommonText]:
    """The longest stretches of evident starter code, from the program that has the most of it."""
    side = max(sides, key=lambda side: np.count_nonzero(side.aside == COMMON))
    found, program = [], side.program
    for first, last in sorted(zip(*_stretches(side), strict=True), key=lambda ends: ends[0] - ends[1]):
        if side.aside[first] == COMMON and last - first >= SHOWN_FROM:
            holders = int(np.percentile(side.census.look_up(program.shorts[first:last])[1], 25))
            found.append(CommonText(side.content.text[program.starts[first] : program.ends[last]], holders))
    return found[:MOST_SHOWN]
