"""One program, together with what the class says about it."""

from dataclasses import dataclass

import numpy as np

from plagcheck.arrays import Array
from plagcheck.code.fingerprints import APPARATUS, Program
from plagcheck.code.tokens import NAME
from plagcheck.matching.programs.census import Census
from plagcheck.matching.results import Span
from plagcheck.sections import Content


@dataclass(frozen=True)
class Side:
    content: Content
    program: Program
    aside: Array  # for each token, why it is set aside, or 0
    census: Census
    is_source: bool

    @property
    def code(self) -> Array:
        return self.program.code

    @property
    def own(self) -> Array:
        """For each token of code, whether it counts."""
        return self.aside[self.code] == 0

    @property
    def runs(self) -> list[Array]:
        return [hashes[self.code] * self.own for hashes in (self.program.shorts, self.program.longs)]

    @property
    def files(self) -> Array:
        """The section that each token is in."""
        return np.searchsorted([section.start for section in self.content.sections], self.program.starts, "right")

    @property
    def terms(self) -> Array:
        """The names, literals and words of comments that count."""
        roles = self.program.roles
        return np.flatnonzero((roles >= NAME) & (roles != APPARATUS) & (self.aside == 0))

    def spans(self, tokens: Array) -> list[Span]:
        return list(zip(self.program.starts[tokens].tolist(), self.program.ends[tokens].tolist(), strict=True))

    def written(self, token: int) -> str:
        return self.content.text[self.program.starts[token] : self.program.ends[token]]
