"""What a class says about each fingerprint: how many have it, and whether it was handed out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from plagcheck.arrays import Array, changes, runs, tally
from plagcheck.code.fingerprints import SURFACE, Program
from plagcheck.matching.aside import COMMON, COMMON_FROM, FEW_SOURCES, TEMPLATE
from plagcheck.matching.groups import FULLY_LISTED
from plagcheck.matching.methods import Comparison
from plagcheck.matching.programs.holdings import Holdings
from plagcheck.sections import CODE, Content

OWN_SHARE = 0.2  # of a program; with this much beside what most have, it is work of its own
# Runs typed alike that make a starter, if this share of the class has them. Fewer may be the task's own words.
STARTER_RUNS = {160: 2 / 3, 40: 0.9}
SAMPLE = 60  # programs in which they are sought
NEARLY_ALL = 0.9  # of a class


@dataclass(frozen=True)
class Census:
    """For each fingerprint that is shared or set aside."""

    hashes: Array  # sorted
    holders: Array  # how many texts have it
    aside: Array  # why it is set aside, or 0

    @classmethod
    def of(cls, holdings: Holdings, comparison: Comparison) -> Self:
        students = holdings.programs[: comparison.class_size]
        written = [program for program in students if len(program.roles)]
        most = max(len(written) // 2 + 1, COMMON_FROM) if comparison.settings.set_aside_common else np.inf
        columns = []
        for piece in holdings.pieces():
            starts, counts = runs(changes(piece.hashes))
            in_class = np.add.reduceat(piece.texts < comparison.class_size, starts, dtype=np.int64)
            # What most have and a few sources have too was copied from those.
            common = (in_class >= most) & ((counts == in_class) | (counts - in_class > FEW_SOURCES))
            shared = counts > 1
            columns.append(
                (piece.hashes[starts[shared]], counts[shared].astype(np.int32), common[shared] * np.uint8(COMMON))
            )
        census = cls(*map(np.concatenate, zip(*columns, strict=True)))
        sample = written[:: 1 + len(written) // SAMPLE]
        if not (census.aside.any() and _typed_alike(sample) and census._was_handed_out(sample)):
            census = replace(census, aside=np.zeros_like(census.aside))
        if comparison.settings.set_aside_common:
            census = census._with_aside(_untouched(list(comparison.contents.values()), students), COMMON)
        return census._with_aside(_as_code(comparison), TEMPLATE)

    def look_up(self, hashes: Array) -> tuple[Array, Array, Array]:
        """For each hash: its row or else -1, how many texts have it, and why it is set aside or else 0."""
        if not len(self.hashes):
            return np.full(len(hashes), -1), np.ones(len(hashes), np.int32), np.zeros(len(hashes), np.uint8)
        rows = np.searchsorted(self.hashes, hashes).clip(max=len(self.hashes) - 1)
        found = self.hashes[rows] == hashes
        return np.where(found, rows, -1), np.where(found, self.holders[rows], 1), self.aside[rows] * found

    def only(self, chosen: Array) -> Self:
        return type(self)(self.hashes[chosen], self.holders[chosen], self.aside[chosen])

    def _was_handed_out(self, sample: Sequence[Program]) -> bool:
        """Code that most have is a starter if some built on it, or if too many have it to have passed it round."""
        common = self.only((self.aside > 0) & (self.hashes < SURFACE))
        counts = np.array([(np.count_nonzero(common.look_up(p.longs)[2]), np.count_nonzero(p.longs)) for p in sample])
        have, total = counts[counts[:, 0] >= counts[:, 0].max() / 2].T
        builders = np.count_nonzero(have <= (1 - OWN_SHARE) * total)
        return bool(builders >= 2 or len(have) >= min(FULLY_LISTED, NEARLY_ALL * len(sample)))

    def _with_aside(self, contents: Sequence[Content], why: int) -> Self:
        if not contents:
            return self
        given = np.concatenate([piece.hashes for piece in Holdings.of(contents).pieces()])
        hashes = np.union1d(self.hashes, given)
        _, holders, aside = self.look_up(hashes)
        aside[np.searchsorted(hashes, given)] = why
        return type(self)(hashes, holders, aside)


def _typed_alike(sample: Sequence[Program]) -> bool:
    """A starter is the same to the letter. An exercise's natural answer is not, and its low idf is enough."""
    _, holders = tally(np.concatenate([program.typed_runs() for program in sample]))
    return any(np.count_nonzero(holders >= share * len(sample)) >= least for least, share in STARTER_RUNS.items())


def _as_code(comparison: Comparison) -> list[Content]:
    """The templates. Starter code may have been pasted, or printed in the task, so their prose is read as code too."""
    used = Counter(part.language for content in comparison.contents.values() for part in content.sections)
    language = max(filter(None, used), key=used.__getitem__)
    return [
        Content(
            each.text, tuple(replace(part, kind=CODE, language=part.language or language) for part in each.sections)
        )
        for each in comparison.templates
    ]


def _untouched(contents: Sequence[Content], programs: Sequence[Program]) -> list[Content]:
    """One copy of each file whose code a great many students handed in unchanged: a starter, or a library."""
    holders: defaultdict[int, dict[int, Content]] = defaultdict(dict)
    for text, (content, program) in enumerate(zip(contents, programs, strict=False)):
        code = program.code
        starts, sums = program.starts[code], np.append(0, np.cumsum(program.hashes[code], dtype=np.int64))
        for section in content.sections:
            first, after = np.searchsorted(starts, (section.start, section.end))
            if after > first:
                holders[int(sums[after] - sums[first])][text] = Content(content.text, (section,))
    return [next(iter(copies.values())) for copies in holders.values() if len(copies) >= FULLY_LISTED]
