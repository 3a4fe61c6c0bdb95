"""Compare a class's programs, and open any two of them again."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.context import Context
from plagcheck.matching.groups import find_groups, pairs_within
from plagcheck.matching.listing import listing_order
from plagcheck.matching.merging import Findings
from plagcheck.matching.methods import Comparison, Method
from plagcheck.matching.pairing import Pairing, unpack
from plagcheck.matching.programs.apart import pairs_apart
from plagcheck.matching.programs.aside import common_code, spans_aside
from plagcheck.matching.programs.census import Census
from plagcheck.matching.programs.holdings import Holdings
from plagcheck.matching.programs.programs import Programs
from plagcheck.matching.results import Pair, TextSummary
from plagcheck.sections import CODE, Content

LISTED_FROM = 0.005  # a score; programs have many near neighbours, so the nearest three say too little


def compare_programs(comparison: Comparison) -> Findings | None:
    contents = list(comparison.contents.values())
    if not any(section.kind == CODE for content in contents for section in content.sections):
        return None
    programs = Programs.of(comparison)
    pairing = Pairing.of(programs.names, comparison.class_size, programs.compared, comparison.authors)
    pairs, scores, cosines, flagged = _with_groups(programs, pairing, programs.candidates(pairing))
    apart = pairs_apart(programs, pairing, pairs[flagged], comparison.references)
    order = listing_order(pairs, scores, cosines, flagged, LISTED_FROM)
    explained = programs.explained(pairs[order], scores[order], cosines[order], flagged[order])
    listed = [
        pair.set_apart(apart[packed]) if packed in apart else pair
        for packed, pair in zip(pairs[order].tolist(), explained, strict=True)
    ]
    summaries = {
        name: TextSummary(_words_of_code(side.content), "compared" if enough else "too short", [], spans_aside(side))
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


def reopen_programs(context: Context, contents: Mapping[str, Content], pairs: Array) -> list[Pair]:
    saved, rows = context.kinds[CODE], [context.numbers[name] for name in contents]
    comparison = Comparison(contents, sum(row < context.class_size for row in rows), [], {}, context.settings)
    census = Census(saved["hashes"], saved["holders"], saved["aside"])
    programs = Programs.with_census(comparison, Holdings.of(list(contents.values())), census, int(saved["documents"]))
    programs = replace(programs, known_typical=saved["typical"][rows], tenfolds=saved["tenfolds"][rows])
    return programs.explained(pairs, *programs.verdicts(pairs))


def _words_of_code(content: Content) -> int:
    return sum(len(content.text[part.start : part.end].split()) for part in content.sections if part.kind == CODE)


PROGRAMS = Method(compare_programs, reopen_programs, LISTED_FROM, _words_of_code)
