"""Align and score the pairs that the shortlist, the cosine or a group puts forward."""

from dataclasses import dataclass, field, replace
from itertools import repeat

import numpy as np
from scipy.sparse import csr_array

from plagcheck.arrays import Array
from plagcheck.matching import alike, chance
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.cosine import cosines_of
from plagcheck.matching.groups import find_groups, pairs_within
from plagcheck.matching.origins import ALIKE, REFERENCE, SOURCE, Origins
from plagcheck.matching.pairing import Pairing, among_best, pack, unpack
from plagcheck.matching.scoring import score_of
from plagcheck.matching.wording import Shared, shared_wording

CLOSE = 0.6  # a cosine from which a pair is aligned even if the shortlist passed it over
PARTNERS = 4  # of each text, from the shortlist
SAME_WORDS = 0.95  # a cosine that one outside origin does not explain
DENSE = 10  # characters to a matched word; a looser passage with an unflagged source may be there by chance


@dataclass
class Judge:
    """The pairs considered so far, as packed indexes, and what is known of each."""

    corpus: Corpus
    pairing: Pairing
    origins: Origins
    cosines: dict[int, float] = field(default_factory=dict)
    points: dict[int, float] = field(default_factory=dict)
    shared: dict[int, Shared] = field(default_factory=dict)
    sourced: Array | None = field(init=False)  # as `Origins.sourced_words`

    def __post_init__(self) -> None:
        self.sourced = self.origins.sourced_words(self.corpus.words)

    def consider(self, pairs: Array, *, closely: bool) -> None:
        """Take pairs into the report. Those that are not looked at `closely` are aligned only if they are close."""
        pairs = pairs[self.pairing.allows(*unpack(pairs))]
        self.take(pairs, cosines_of(self.corpus.vectors, pairs), closely=closely)

    def take(self, pairs: Array, cosines: Array, *, closely: bool) -> None:
        """As `consider`, for pairs that are allowed and whose cosines are known."""
        self.cosines.update(zip(pairs.tolist(), cosines.tolist(), strict=True))
        chosen = pairs[closely | (cosines >= min(CLOSE, self.corpus.settings.cosine_threshold))].tolist()
        self.align(chosen)
        self._count(chosen)

    def align_best(self, pairs: Array, links: Array) -> Array:
        """Align each text with its most promising partners, and return those pairs. Groups are filled in later.

        Sources come first, since what two students both have from a source does not count between them.
        """
        a, b = unpack(pairs)
        allowed, source = self.pairing.allows(a, b), b >= self.corpus.class_size
        kinds = allowed & source, allowed & ~source  # classmates who copied one source must not crowd it out
        with_sources, within = (pairs[kind][among_best(pairs[kind], links[kind], PARTNERS)] for kind in kinds)
        self.align(with_sources.tolist())
        self._note_sourced(with_sources.tolist())
        self.align(within.tolist())
        return np.concatenate([with_sources, within])

    def _note_sourced(self, pairs: list[int]) -> None:
        flagging = self.corpus.kind.calibration.half_points
        rows = [
            (unpack(pair)[0], passage.a_start, passage.a_end)
            for pair in pairs
            for passage in self.shared[pair].passages
            if self.shared[pair].points >= flagging or passage.a_end - passage.a_start <= DENSE * passage.words
        ]
        self.origins = replace(self.origins, sourced=np.array(rows, np.int64).reshape(-1, 3))
        self.sourced = self.origins.sourced_words(self.corpus.words)

    def find_alike(self, stock: csr_array) -> list[list[int]]:
        """The alike groups, given `alike.stock_phrases`. Their members' pairs are judged anew."""
        size, references = self.corpus.class_size, self.origins.references
        with_references = pack(*np.meshgrid(np.arange(size), np.flatnonzero(references))).ravel()
        pairs = self.considered()
        pairs = np.union1d(pairs[unpack(pairs)[1] < size], with_references)
        links = alike.linked(self.corpus, stock, pairs[self.pairing.allows(*unpack(pairs))])
        # A copy has its original's phrases for a plainer reason.
        flagging = self.corpus.kind.calibration.half_points
        copies = [pair for pair in links.tolist() if pair in self.shared and self.shared[pair].peculiar >= flagging]
        links = np.setdiff1d(links, np.setdiff1d(copies, with_references)).astype(np.int64)
        members = alike.members(links, references)
        self.origins = replace(self.origins, stock=members)
        if members.any():
            self._count(list(self.points))
            self.consider(with_references[members[unpack(with_references)[0]]], closely=True)
        joined = find_groups(map(unpack, links[members[np.stack(unpack(links))].all(axis=0)].tolist()))
        # Of those who are listed it is said that nothing shows them to have copied each other.
        flagged = np.stack(unpack(self.flagged()))
        copiers = set(flagged[:, members[flagged].all(axis=0)].ravel().tolist())
        listed = ([text for text in group if text < size and text not in copiers] for group in joined)
        return sorted((group for group in listed if len(group) > 2), key=len, reverse=True)

    def _count(self, pairs: list[int]) -> None:
        stock, size = self.origins.stock.tolist(), self.corpus.class_size
        for pair in pairs:
            (a, b), shared = unpack(pair), self.shared[pair]
            stock_texts = stock[a] + stock[b] if b < size else 0
            self.points[pair] = (shared.points, shared.plain, shared.peculiar)[stock_texts]

    def fill_groups(self) -> None:
        """Consider every pair within each group that is small enough to list them all."""
        self.consider(pairs_within(self.groups()), closely=True)

    def verdicts(self, pairs: Array) -> tuple[Array, Array, Array, Array]:
        """The score, cosine, flag and `Pair.apart` of each of these pairs, which have been considered."""
        settings, keys, (a, b) = self.corpus.settings, pairs.tolist(), unpack(pairs)
        cosines = np.fromiter(map(self.cosines.__getitem__, keys), float)
        points = np.fromiter(map(self.points.get, keys, repeat(0)), float)
        points = (points - chance.POINTS * self.origins.tenfolds[b]).clip(min=0)
        scores = score_of(points, cosines, self.corpus.kind.calibration)
        by_score, by_cosine = scores >= settings.score_threshold, cosines >= settings.cosine_threshold

        stock, sourced, apart = self.origins.stock, self._mostly_sourced(), np.full(len(pairs), "", object)
        apart[by_cosine & ~by_score & stock[a] & stock[b] & (cosines < SAME_WORDS)] = ALIKE
        apart[by_cosine & ~by_score & sourced[a] & sourced[b]] = SOURCE
        apart[self.origins.references[b] & (by_score | by_cosine | stock[a] & (points > 0))] = REFERENCE
        return scores, cosines, (by_score | by_cosine) & (apart == ""), apart

    def _mostly_sourced(self) -> Array:
        if self.sourced is None:
            return np.zeros(len(self.corpus.names), bool)
        mostly: Array = 2 * self.corpus.words.amounts(np.flatnonzero(self.sourced)) > self.corpus.own_words
        return mostly

    def considered(self) -> Array:
        return np.fromiter(self.cosines, np.int64)

    def flagged(self) -> Array:
        pairs = self.considered()
        flagged: Array = pairs[self.verdicts(pairs)[2]]
        return flagged

    def groups(self) -> list[list[int]]:
        return find_groups(map(unpack, self.flagged().tolist()))

    def align(self, pairs: list[int]) -> None:
        new = [pair for pair in pairs if pair not in self.shared]
        found = shared_wording(self.corpus, *unpack(np.array(new, np.int64)), self.sourced)
        self.shared.update(zip(new, found, strict=True))
