"""Find texts that say the same things in different words."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from plagcheck.arrays import one_blas_thread
from plagcheck.matching.paraphrase.embedding import Embedding, embed
from plagcheck.matching.paraphrase.evidence import matched_sentences, reason
from plagcheck.matching.paraphrase.measures import likeness
from plagcheck.matching.paraphrase.model import model_id
from plagcheck.matching.paraphrase.parts import FEWEST_SENTENCES, Part, split_parts
from plagcheck.matching.paraphrase.scoring import Neighbours
from plagcheck.matching.paraphrase.shortlist import Allowed, shortlist
from plagcheck.matching.paraphrase.space import Space
from plagcheck.matching.results import Passage, Span
from plagcheck.sections import Content, Given

NEAR_MISS = 0.25  # the lowest score that is returned


@dataclass(frozen=True)
class Rewording:
    a: int  # the lower index
    b: int
    score: float  # from 0 to 1, and flagged from one half
    passages: list[Passage]  # in the order of text a
    reason: str
    stands_out: bool  # whether more sentences match than with the next closest text, so that a reader can see it
    # What is left of it outside some passages of shared wording, with the score that it has by itself.
    beyond: Callable[[Sequence[Passage]], "Rewording | None"] = field(repr=False, compare=False)


class _Match(NamedTuple):
    a: Part
    b: Part
    score: float
    passages: list[Passage]
    counted: tuple[Part, Part]  # the sentences of each that played a part


def find_rewordings(
    texts: Sequence[Given],
    embeddings: Sequence[Embedding],
    set_aside: Sequence[Sequence[Span]],
    class_size: int,
    allowed: Allowed,
    copied: Sequence[tuple[int, int]],
    templates: Sequence[str],
) -> list[Rewording]:
    """Flagged pairs and near misses, best first.

    `texts[class_size:]` are sources. `allowed` says which of two arrays of texts may be paired, and `copied` lists the
    pairs that are flagged for their wording. Raises ModelUnavailable if it needs the model for the templates.
    """
    # By content, so that neither names nor order can change a sample or break a tie.
    order = sorted(range(len(texts)), key=lambda text: (text >= class_size, embeddings[text].digest))
    parts = [part for n in order for part in split_parts(n, Content.of(texts[n]), embeddings[n], set_aside[n])]
    class_parts = sum(part.owner < class_size for part in parts)
    if not class_parts or parts[0].owner == parts[-1].owner:
        return []
    cut = {owner for owner, count in Counter(part.owner for part in parts).items() if count > 1}
    # The matrices are small: more threads gain nothing, and on a busy machine they wait for each other.
    with one_blas_thread():
        space = Space(parts, class_parts)
        neighbours = Neighbours(space, shortlist(parts, class_parts, space, allowed), class_size, allowed, copied)
        by_pair = defaultdict(list)
        for match in _matches(space, neighbours, _Handouts(space, templates)):
            by_pair[match.a.owner, match.b.owner].append(match)
        found = [_explain(matches, space, neighbours, whole=cut.isdisjoint(pair)) for pair, matches in by_pair.items()]
    return sorted(found, key=lambda rewording: (-rewording.score, rewording.a, rewording.b))


class _Handouts:
    """Two essays that both retell a handout are alike for an honest reason."""

    def __init__(self, space: Space, templates: Sequence[str]) -> None:
        self._templates = templates
        self.likeness = cache(lambda part: max((likeness(space, part, given) for given in self._parts), default=0.0))

    @cached_property
    def _parts(self) -> list[Part]:
        embedded = ((Content.of(text), _embedded(text, model_id())) for text in self._templates)
        return [part for content, embedding in embedded for part in split_parts(-1, content, embedding, [])]


@lru_cache(maxsize=32)
def _embedded(template: str, model: str) -> Embedding:
    return embed([template])[0]


def _matches(space: Space, neighbours: Neighbours, handouts: _Handouts) -> Iterator[_Match]:
    for a, b in neighbours.candidates(NEAR_MISS):
        score = neighbours.score(a, b, explained=min(handouts.likeness(a), handouts.likeness(b)))
        # However the figures fall, nothing is reported that a person could not see in the two texts.
        if score >= NEAR_MISS and len(passages := matched_sentences(space, a, b)) >= FEWEST_SENTENCES:
            yield _Match(a, b, score, passages, (a, b))


def _explain(matches: list[_Match], space: Space, neighbours: Neighbours, *, whole: bool) -> Rewording:
    """One finding for two texts: their best match, with the sentences of all their matches."""
    matches = sorted(matches, key=lambda match: -match.score)
    best = matches[0]
    shorter, longer = sorted((best.a, best.b), key=lambda part: (len(part.rows), part.embedding.digest))
    rivals = [rival for rival in neighbours.rivals(shorter, longer) if rival.owner != longer.owner]
    counted = best.counted[shorter is best.b]
    next_closest = len(matched_sentences(space, counted, rivals[0])) if rivals else None
    passages = {passage.a_start: passage for match in reversed(matches) for passage in match.passages}
    return Rewording(
        best.a.owner,
        best.b.owner,
        best.score,
        [passages[at] for at in sorted(passages)],
        reason(best.passages, counted, next_closest, whole=whole),
        stands_out=len(best.passages) > (next_closest or 0),
        beyond=partial(_beyond, matches, space, neighbours, whole),
    )


def _beyond(
    matches: list[_Match], space: Space, neighbours: Neighbours, whole: bool, wording: Sequence[Passage]
) -> Rewording | None:
    """A copied paragraph makes two texts alike in meaning too, and then any two of their sentences may be paired."""
    left = []
    for match in matches:
        a = match.a.without([(passage.a_start, passage.a_end) for passage in wording])
        b = match.b.without([(passage.b_start, passage.b_end) for passage in wording])
        enough = min(len(a.rows), len(b.rows)) >= FEWEST_SENTENCES
        if enough and len(passages := matched_sentences(space, a, b)) >= FEWEST_SENTENCES:
            score = min(match.score, neighbours.score(match.a, match.b, rest=(a, b)))
            left.append(_Match(match.a, match.b, score, passages, (a, b)))
    return _explain(left, space, neighbours, whole=whole) if left else None
