"""Find texts that say the same things in different words."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from plagcheck.arrays import at_once, one_blas_thread
from plagcheck.matching.paraphrase.choices import Choice, main_model, second_model
from plagcheck.matching.paraphrase.embedding import Embedding, Shelf, embed
from plagcheck.matching.paraphrase.evidence import matched_sentences, reason
from plagcheck.matching.paraphrase.measures import likeness
from plagcheck.matching.paraphrase.parts import FEWEST_SENTENCES, Part, Parts, split_parts
from plagcheck.matching.paraphrase.scoring import Neighbours
from plagcheck.matching.paraphrase.second_opinion import DOUBTFUL, SecondOpinion
from plagcheck.matching.paraphrase.shortlist import Allowed, nearest_as_a_whole, shortlist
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
    counted: Parts  # the sentences of each that played a part
    shift: float = 0  # from the second opinion


def find_rewordings(
    texts: Sequence[Given],
    embeddings: Sequence[Embedding | None],
    set_aside: Sequence[Sequence[Span]],
    class_size: int,
    allowed: Allowed,
    copied: Sequence[tuple[int, int]],
    templates: Sequence[str],
    model: Choice | None = None,
    shelf: Shelf | None = None,
) -> list[Rewording]:
    """Flagged pairs and near misses, best first, among the texts that have an embedding. `model` made those.

    `texts[class_size:]` are sources. `allowed` says which of two arrays of texts may be paired, and `copied` lists the
    pairs that are flagged for their wording. The second opinion's embeddings are kept on the `shelf`.
    Raises ModelUnavailable if it needs the model for the templates.
    """
    # By content, so that neither names nor order can change a sample or break a tie.
    embedded = [(text, embedding) for text, embedding in enumerate(embeddings) if embedding]
    embedded.sort(key=lambda each: (each[0] >= class_size, each[1].digest))
    parts = [part for n, each in embedded for part in split_parts(n, Content.of(texts[n]), each, set_aside[n])]
    class_parts = sum(part.owner < class_size for part in parts)
    if not class_parts or parts[0].owner == parts[-1].owner:
        return []
    cut = {owner for owner, count in Counter(part.owner for part in parts).items() if count > 1}
    model = model or main_model()
    larger = second_model() if model == main_model() else None
    second = SecondOpinion(larger, parts[:class_parts], shelf or Shelf()) if larger else None
    # The matrices are small: more threads gain nothing, and on a busy machine they wait for each other.
    with one_blas_thread():
        space, near = at_once(
            lambda: Space(parts, class_parts), lambda: nearest_as_a_whole(parts, class_parts, allowed)
        )
        neighbours = Neighbours(space, shortlist(space, near), class_size, allowed, copied, model.fit)
        by_pair = defaultdict(list)
        for match in _matches(space, neighbours, _Handouts(space, templates, model), second):
            by_pair[match.a.owner, match.b.owner].append(match)
        found = [_explain(matches, space, neighbours, whole=cut.isdisjoint(pair)) for pair, matches in by_pair.items()]
    return sorted(found, key=lambda rewording: (-rewording.score, rewording.a, rewording.b))


class _Handouts:
    """Two essays that both retell a handout are alike for an honest reason."""

    def __init__(self, space: Space, templates: Sequence[str], model: Choice) -> None:
        self._templates, self._model = templates, model
        self.likeness = cache(lambda part: max((likeness(space, part, given) for given in self._parts), default=0.0))

    @cached_property
    def _parts(self) -> list[Part]:
        embedded = ((Content.of(text), _embedded(text, self._model)) for text in self._templates)
        return [part for content, embedding in embedded for part in split_parts(-1, content, embedding, [])]


@lru_cache(maxsize=32)
def _embedded(template: str, model: Choice) -> Embedding:
    return embed([template], choice=model)[0]


def _matches(
    space: Space, neighbours: Neighbours, handouts: _Handouts, second: SecondOpinion | None
) -> Iterator[_Match]:
    # However the figures fall, nothing is reported that a person could not see in the two texts.
    shown = {pair: matched_sentences(space, *pair) for pair in neighbours.candidates(NEAR_MISS)}
    shown = {pair: passages for pair, passages in shown.items() if len(passages) >= FEWEST_SENTENCES}
    explained = {(a, b): min(handouts.likeness(a), handouts.likeness(b)) for a, b in shown}
    firsts = [_Match(*pair, neighbours.score(*pair, explained[pair]), shown[pair], pair) for pair in shown]
    doubtful = ((match.a, match.b) for match in firsts if _is_doubtful(match, space, neighbours))
    shifts = second.shifts({pair: neighbours.likeness(*pair) for pair in doubtful}) if second else {}
    for pair, match in zip(shown, firsts, strict=True):
        shift = shifts.get(pair, 0)
        if (score := neighbours.score(*pair, explained[pair], shift)) >= NEAR_MISS:
            yield match._replace(score=score, shift=shift)


def _is_doubtful(match: _Match, space: Space, neighbours: Neighbours) -> bool:
    """Whether a second opinion could decide a flag. It is slow, and raises none that a reader could not follow."""
    if not DOUBTFUL[0] <= match.score <= DOUBTFUL[1] or neighbours.is_flagged(match.a, match.b):
        return False
    return match.score >= 0.5 or len(match.passages) > (_with_next_closest(match, space, neighbours)[1] or 0)


def _with_next_closest(match: _Match, space: Space, neighbours: Neighbours) -> tuple[Part, int | None]:
    """The shorter side, and how many of its sentences match with its closest rival, if it has one."""
    shorter, longer = sorted((match.a, match.b), key=lambda part: (len(part.rows), part.embedding.digest))
    rivals = [rival for rival in neighbours.rivals(shorter, longer) if rival.owner != longer.owner]
    counted = match.counted[shorter is match.b]
    return counted, len(matched_sentences(space, counted, rivals[0])) if rivals else None


def _explain(matches: list[_Match], space: Space, neighbours: Neighbours, *, whole: bool) -> Rewording:
    """One finding for two texts: their best match, with the sentences of all their matches."""
    matches = sorted(matches, key=lambda match: -match.score)
    best = matches[0]
    counted, next_closest = _with_next_closest(best, space, neighbours)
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
            score = min(match.score, neighbours.score(match.a, match.b, shift=match.shift, rest=(a, b)))
            left.append(_Match(match.a, match.b, score, passages, (a, b), match.shift))
    return _explain(left, space, neighbours, whole=whole) if left else None
