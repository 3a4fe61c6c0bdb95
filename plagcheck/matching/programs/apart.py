"""The pairs of programs whose likeness a source or a reference answer explains."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.origins import REFERENCE, SOURCE
from plagcheck.matching.pairing import Pairing, unpack
from plagcheck.matching.programs.programs import Programs


def pairs_apart(programs: Programs, pairing: Pairing, flagged: Array, references: Collection[str]) -> dict[int, str]:
    """Those of the flagged pairs that are explained, each with its `Pair.apart`."""
    origins, apart = _origins(programs, pairing, flagged), {}
    for pair in flagged.tolist():
        a, b = unpack(pair)
        if programs.names[b] in references:
            apart[pair] = REFERENCE
        elif (both := origins[a] & origins[b]) and _score_without(programs, pair, sorted(both)) < programs.threshold:
            apart[pair] = SOURCE
    return apart


def _origins(programs: Programs, pairing: Pairing, flagged: Array) -> defaultdict[int, set[int]]:
    """For each student, the sources that they match or wrote."""
    origins = defaultdict(set)
    for text, other in map(unpack, flagged.tolist()):
        if other >= pairing.class_size:
            origins[text].add(other)
    students, sources = np.split(np.arange(len(programs.names)), [pairing.class_size])
    for text, source in zip(*pairing.same_author(students, sources), strict=True):
        origins[int(text)].add(int(sources[source]))
    return origins


def _score_without(programs: Programs, pair: int, sources: list[int]) -> float:
    """From what the two share that none of these sources has."""
    rows, (a, b) = programs.vectors.rows, unpack(pair)
    shared = rows[[a]].multiply(rows[[b]]).tocsr()
    cosine = shared.data[~np.isin(shared.indices, rows[sources].indices)].sum()
    return float(programs.vectors.scores(np.array([pair]), np.array([cosine]), programs.typical)[0])
