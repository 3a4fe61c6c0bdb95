"""The verdict on any pair of a class's programs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self

import numpy as np
import scipy

from plagcheck.arrays import Array
from plagcheck.matching import chance
from plagcheck.matching.cosine import nearest_pairs
from plagcheck.matching.methods import Comparison
from plagcheck.matching.pairing import Pairing, unpack
from plagcheck.matching.programs.aside import tokens_aside
from plagcheck.matching.programs.census import Census
from plagcheck.matching.programs.evidence import evidence_of
from plagcheck.matching.programs.holdings import Holdings
from plagcheck.matching.programs.scoring import Vectors
from plagcheck.matching.programs.sides import Side
from plagcheck.matching.results import Pair

FEWEST_TOKENS = 30  # of one's own, about four lines
PARTNERS = 12  # of each program, the nearest by cosine, that are scored
FEWEST_PAIRS = 3000  # that are scored in all, so that a small class has every pair scored


@dataclass(frozen=True)
class Programs:
    """Some or all of a comparison's programs, with what the whole class says about them."""

    names: Sequence[str]
    sides: Sequence[Side]
    vectors: Vectors
    threshold: float
    tenfolds: Array  # from `chance`
    known_typical: Array | None = None  # given when these are only a part of the class

    @classmethod
    def of(cls, comparison: Comparison) -> Self:
        holdings = Holdings.of(list(comparison.contents.values()))
        documents = sum(len(program.roles) > 0 for program in holdings.programs)
        return cls.with_census(comparison, holdings, Census.of(holdings, comparison), max(1, documents))

    @classmethod
    def with_census(cls, comparison: Comparison, holdings: Holdings, census: Census, documents: int) -> Self:
        set_aside = census.only(census.aside > 0)
        sides = [
            Side(content, program, tokens_aside(program, set_aside), census, text >= comparison.class_size)
            for text, (content, program) in enumerate(zip(comparison.contents.values(), holdings.programs, strict=True))
        ]
        vectors = Vectors.of(holdings, census, documents)
        tenfolds = np.zeros(len(sides)) if comparison.tenfolds is None else comparison.tenfolds
        return cls(list(comparison.contents), sides, vectors, comparison.settings.score_threshold, tenfolds)

    @cached_property
    def compared(self) -> Array:
        return np.array([side.own.sum() >= FEWEST_TOKENS for side in self.sides])

    @cached_property
    def typical(self) -> Array:
        return self.vectors.typical(self.compared) if self.known_typical is None else self.known_typical

    def candidates(self, pairing: Pairing) -> Array:
        count = len(self.names)
        return nearest_pairs(self.vectors.rows, pairing, min(count, max(PARTNERS, FEWEST_PAIRS // count)))

    def verdicts(self, pairs: Array) -> tuple[Array, Array, Array]:
        """The score, cosine and flag of each pair."""
        a, b = unpack(pairs)
        cosines = self.vectors.cosines(pairs) * (self.compared[a] & self.compared[b])
        scores = self.vectors.scores(pairs, cosines, self.typical)
        by_chance = (chance.LOG_ODDS * self.tenfolds[b]).clip(max=chance.MOST_LOG_ODDS)
        scores = scipy.special.expit(scipy.special.logit(scores) - by_chance).round(6)
        return scores, cosines, scores >= self.threshold

    def explained(self, pairs: Array, scores: Array, cosines: Array, flagged: Array) -> list[Pair]:
        explain = partial(evidence_of, documents=self.vectors.documents)
        columns = (column.tolist() for column in (*unpack(pairs), flagged, scores, cosines))
        return [
            Pair(self.names[a], self.names[b], flag, score, cosine, partial(explain, self.sides[a], self.sides[b]))
            for a, b, flag, score, cosine in zip(*columns, strict=True)
        ]

    def saved(self) -> dict[str, Array]:
        figures = {"compared": self.compared, "typical": self.typical, "documents": np.array(self.vectors.documents)}
        return vars(self.sides[0].census) | figures | {"tenfolds": self.tenfolds}
