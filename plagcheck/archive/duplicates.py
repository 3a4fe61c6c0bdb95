"""Clusters of exact and near duplicates, each with one to keep."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from plagcheck.archive import minhash
from plagcheck.archive.phrasing import phrases_of
from plagcheck.arrays import Array, batches, changes, combine, components, in_batches, in_threads, runs, scramble
from plagcheck.matching.pairing import unpack
from plagcheck.sections import Content, Given
from plagcheck.text.tokens import hash_strings

THRESHOLD = 0.5  # a copy with one word in twenty changed has about 0.68, and one in ten about 0.49
AT_ONCE = 50_000_000  # characters; texts are let go of once their phrases are known
CHUNK = 450_000  # characters for a thread at once; with fewer, threads wait for each other more
STAND_INS = 8


@dataclass(frozen=True)
class Member:
    path: str
    similarity: float  # to the one that is kept: the phrases that both have, as a share of those that either has


@dataclass(frozen=True)
class Cluster:
    keep: str
    members: list[Member]  # the kept one first, and then the most alike


def dedupe(texts: Mapping[str, Given] | Iterable[tuple[str, Given]], threshold: float = THRESHOLD) -> list[Cluster]:
    """The clusters, largest first. `texts` has each one's name with a string, a document or a list of those.

    Every member is at least `threshold` alike with the one to keep. A blank text is nobody's duplicate.
    """
    if not 0 < threshold <= 1:
        raise ValueError("The threshold must be above 0 and at most 1.")
    names: list[str] = []
    phrases: list[Array] = []  # each text's, sorted and distinct
    signatures = []
    given = texts.items() if isinstance(texts, Mapping) else texts
    plain = ((name, text if isinstance(text, str) else Content.of(text).text) for name, text in given)
    for batch in in_batches((each for each in plain if each[1] and not each[1].isspace()), _size, AT_ONCE):
        names += (name for name, _ in batch)
        some = [text for _, text in batch]
        parts = batches(np.fromiter(map(len, some), np.int64) + 2 * minhash.BINS, CHUNK)
        for sets, rows in in_threads(_sketch, [some[part] for part in parts]):
            phrases += sets
            signatures.append(rows)
    if not names:
        return []
    found = minhash.candidates(np.concatenate(signatures), threshold)
    a, b = unpack(found.pairs)
    alike = _similarities(phrases, a, b) >= threshold
    linked = np.unique([a[alike], b[alike]]).tolist()
    # The most typical is kept, which is the original when the others are edits of it; then the fullest.
    preferred = sorted(linked, key=lambda n: (-found.central[n], -len(phrases[n]), len(names[n]), names[n]))
    members: dict[int, list[Member]] = {}
    for kept, member, similarity in _stars(phrases, a[alike], b[alike], np.array(preferred, np.int64), threshold):
        members.setdefault(kept, []).append(Member(names[member], round(similarity, 4)))
    clusters = [
        Cluster(names[kept], [Member(names[kept], 1.0), *sorted(others, key=lambda m: (-m.similarity, m.path))])
        for kept, others in members.items()
    ]
    return sorted(clusters, key=lambda cluster: (-len(cluster.members), cluster.keep))


def _size(named: tuple[str, str]) -> int:
    return len(named[1])


def _sketch(texts: list[str]) -> tuple[list[Array], Array]:
    """Each text's set of phrases, and its signature."""
    hashes, counts = phrases_of(texts)
    if len(short := np.flatnonzero(counts == 0)):
        # A text too short for a phrase is like only itself. Several hashes stand for it, as one would meet by chance.
        wholes = hash_strings([" ".join(texts[n].casefold().split()) for n in short.tolist()])
        stand_ins = scramble(combine(np.repeat(wholes, STAND_INS), np.tile(np.arange(STAND_INS), len(short))))
        hashes = np.insert(hashes, np.repeat(np.cumsum(counts)[short], STAND_INS), stand_ins)
        counts[short] = STAND_INS
    entries = np.repeat(np.arange(len(texts), dtype=np.uint64) << np.uint64(32), counts)
    entries |= hashes >> np.uint64(32)
    entries.sort()
    entries = entries[changes(entries)]
    bounds = entries.searchsorted(np.arange(len(texts) + 1, dtype=np.uint64) << np.uint64(32)).tolist()
    phrases = entries.astype(np.uint32)
    return [phrases[start:end] for start, end in pairwise(bounds)], minhash.signatures_of(entries, len(texts))


def _similarities(phrases: list[Array], a: Array, b: Array) -> Array:
    """The exact Jaccard similarity of each pair."""

    def jaccard(one: int, other: int) -> float:
        both = np.concatenate((phrases[one], phrases[other]))
        both.sort()
        shared = np.count_nonzero(both[1:] == both[:-1])
        return float(shared / (len(both) - shared))

    return np.fromiter(map(jaccard, a.tolist(), b.tolist()), float)


def _stars(
    phrases: list[Array], a: Array, b: Array, preferred: Array, threshold: float
) -> Iterator[tuple[int, int, float]]:
    """The one to keep, a duplicate of it, and their similarity, given the links between duplicates.

    A chain of small edits can join texts that share nothing. So of each linked group the preferred text takes only
    those that are like itself, and the rest go round again.
    """
    while len(a):
        labels = components(len(phrases), a, b)
        members = preferred[np.argsort(labels[preferred], kind="stable")]
        starts, sizes = runs(changes(labels[members]))
        kept = np.repeat(members[starts], sizes)
        similarities = _similarities(phrases, kept, members)
        taken = similarities >= threshold
        others = taken & (kept != members)
        yield from zip(kept[others].tolist(), members[others].tolist(), similarities[others].tolist(), strict=True)
        left = np.isin(a, members[~taken]) & np.isin(b, members[~taken])
        a, b = a[left], b[left]
        preferred = preferred[np.isin(preferred, [a, b])]
