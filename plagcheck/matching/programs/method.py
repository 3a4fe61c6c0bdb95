"""Compare a class's programs, and open any two of them again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np
import scipy

from plagcheck.arrays import Array
from plagcheck.matching import chance
from plagcheck.matching.context import Context
from plagcheck.matching.cosine import nearest_pairs
from plagcheck.matching.groups import find_groups, pairs_within
from plagcheck.matching.listing import listing_order
from plagcheck.matching.merging import Findings
from plagcheck.matching.methods import Comparison, Method
from plagcheck.matching.pairing import Pairing, unpack
from plagcheck.matching.programs.census import Census
from plagcheck.matching.programs.evidence import evidence_of
from plagcheck.matching.programs.holdings import Holdings
from plagcheck.matching.programs.scoring import Vectors
from plagcheck.matching.programs.sides import Side
from plagcheck.matching.programs.starter import common_code, spans_aside, tokens_aside
from plagcheck.matching.results import Pair, TextSummary
from plagcheck.sections import CODE, Content

FEWEST_TOKENS = 30  # of one's own, about four lines
PARTNERS, FEWEST_PAIRS = 12, 3000  # that are scored: of each program, by cosine, and in a small class in all
LISTED_FROM = 0.005  # a score; programs have many near neighbours, so the nearest three say too little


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
        return cls.within(comparison, holdings, Census.of(holdings, comparison), max(1, documents))

    @classmethod
    def within(cls, comparison: Comparison, holdings: Holdings, census: Census, documents: int) -> Self:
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


def compare_programs(comparison: Comparison) -> Findings | None:
    contents = list(comparison.contents.values())
    if not any(section.kind == CODE for content in contents for section in content.sections):
        return None
    programs = Programs.of(comparison)
    pairing = Pairing.of(programs.names, comparison.class_size, programs.compared, comparison.authors)
    pairs, *verdicts = _with_groups(programs, pairing, programs.candidates(pairing))
    scores, cosines, flagged = verdicts
    order = listing_order(pairs, scores, cosines, flagged, LISTED_FROM)
    apart = dict.fromkeys(_from_one_source(programs, pairing, pairs[flagged]), "one source")
    for pair in pairs[flagged].tolist():
        if programs.names[unpack(pair)[1]] in comparison.references:
            apart[pair] = "reference answer"
    listed = programs.explained(pairs[order], scores[order], cosines[order], flagged[order])
    for at, pair in enumerate(pairs[order].tolist()):
        if pair in apart:
            listed[at] = listed[at].set_apart(apart[pair])

    summaries = {
        name: TextSummary(
            length_of(side.content),
            "compared" if enough else "too short",
            [],
            spans_aside(side),
        )
        for name, side, enough in zip(programs.names, programs.sides, programs.compared, strict=True)
    }
    return Findings(listed, summaries, common_code(programs.sides), programs.saved)


def _with_groups(programs: Programs, pairing: Pairing, pairs: Array) -> tuple[Array, ...]:
    """These pairs and all those within each small group that they form, and their verdicts."""
    verdicts = programs.verdicts(pairs)
    groups = find_groups(map(unpack, pairs[verdicts[2]].tolist()))
    more = np.setdiff1d(pairs_within(groups), pairs)
    more = more[pairing.allows(*unpack(more))]
    return tuple(map(np.concatenate, zip((pairs, *verdicts), (more, *programs.verdicts(more)), strict=True)))


def _from_one_source(programs: Programs, pairing: Pairing, flagged: Array) -> set[int]:
    """The flagged classmates who both match a source, or wrote it, and share too little besides."""
    first, second = unpack(flagged)
    origins: dict[int, set[int]] = {}
    for text, source in zip(*(side[second >= pairing.class_size].tolist() for side in (first, second)), strict=True):
        origins.setdefault(text, set()).add(source)
    students, sources = np.split(np.arange(len(programs.names)), [pairing.class_size])
    for text, source in zip(*pairing.same_author(students, sources), strict=True):
        origins.setdefault(int(text), set()).add(int(sources[source]))
    explained, rows = set(), programs.vectors.rows
    for pair in flagged[second < pairing.class_size].tolist():
        a, b = unpack(pair)
        if both := sorted(origins.get(a, set()) & origins.get(b, set())):
            shared = rows[[a]].multiply(rows[[b]]).tocsr()
            besides = shared.data[~np.isin(shared.indices, rows[both].indices)].sum()
            if programs.vectors.scores(np.array([pair]), np.array([besides]), programs.typical)[0] < programs.threshold:
                explained.add(pair)
    return explained


def reopen_programs(context: Context, contents: Mapping[str, Content], pairs: Array) -> list[Pair]:
    saved, rows = context.kinds[CODE], [context.numbers[name] for name in contents]
    comparison = Comparison(contents, sum(row < context.class_size for row in rows), [], {}, context.settings)
    census = Census(saved["hashes"], saved["holders"], saved["aside"])
    programs = Programs.within(comparison, Holdings.of(list(contents.values())), census, int(saved["documents"]))
    programs = replace(programs, known_typical=saved["typical"][rows], tenfolds=saved["tenfolds"][rows])
    return programs.explained(pairs, *programs.verdicts(pairs))


def length_of(content: Content) -> int:
    return sum(len(content.text[part.start : part.end].split()) for part in content.sections if part.kind == CODE)


PROGRAMS = Method(compare_programs, reopen_programs, LISTED_FROM, length_of)
