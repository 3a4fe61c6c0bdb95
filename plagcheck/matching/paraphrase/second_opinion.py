"""Ask a larger model about the few pairs that lie near the bar.

A pair comes near the bar partly by the first model's own errors, which another model does not share.
"""

import logging
from collections.abc import Mapping, Sequence
from itertools import chain, groupby

import numpy as np

from plagcheck.arrays import in_threads
from plagcheck.matching.paraphrase.choices import Choice
from plagcheck.matching.paraphrase.embedding import Shelf
from plagcheck.matching.paraphrase.measures import pairing
from plagcheck.matching.paraphrase.parts import Part, Parts
from plagcheck.matching.paraphrase.runtime import ModelUnavailable
from plagcheck.matching.paraphrase.space import Space
from plagcheck.sections import BETWEEN

logger = logging.getLogger(__name__)

DOUBTFUL = 0.25, 0.87  # first scores between these are asked about
FEWEST_PHRASES = 24  # about 180 words; it was fitted on essays, and rates honest short answers too high
BACKGROUND = 4  # other parts of the class, which show the larger model what everybody says
# The lead changes by WEIGHT x (the second model's pairing - what the first likeness leads one to expect of it).
WEIGHT, EXPECTED, EXPECTED_PER_LIKENESS = 0.3, -0.82, 1.85


class SecondOpinion:
    def __init__(self, choice: Choice, class_parts: Sequence[Part], shelf: Shelf) -> None:
        self._choice, self._background, self._shelf = choice, _sample(class_parts, BACKGROUND + 2), shelf

    def shifts(self, likenesses: Mapping[Parts, float]) -> dict[Parts, float]:
        """What to add to each pair's lead, given its first likeness. Without the model, the first opinion stands."""
        likenesses = {(a, b): first for (a, b), first in likenesses.items() if min(a.size, b.size) >= FEWEST_PHRASES}
        beside = [self._with_background(a, b) for a, b in likenesses]
        try:
            read = self._read_again(list(dict.fromkeys(chain(*beside))))
        except ModelUnavailable as error:
            logger.warning("Pairs near the bar for paraphrase get no second opinion. %s", error)
            return {}
        opinions = in_threads(_opinion, ([read[part] for part in parts] for parts in beside))
        return {
            pair: WEIGHT * (second - EXPECTED - EXPECTED_PER_LIKENESS * first)
            for (pair, first), second in zip(likenesses.items(), opinions, strict=True)
        }

    def _with_background(self, a: Part, b: Part) -> list[Part]:
        others = [part for part in self._background if part.owner not in (a.owner, b.owner)][:BACKGROUND]
        return [a, b, *others]

    def _read_again(self, parts: list[Part]) -> dict[Part, Part]:
        texts = [(p.owner, BETWEEN.join(p.text[start:end] for start, end in p.spans.tolist())) for p in parts]
        return {
            part: Part(owner, part.question, text, embedding, np.arange(len(embedding.sentences)))
            for part, (owner, text), embedding in zip(parts, texts, self._shelf.embed(texts, self._choice), strict=True)
        }


def _opinion(parts: list[Part]) -> float:
    """Of the first two, with the others as background."""
    return pairing(Space(parts, len(parts)), *parts[:2])


def _sample(parts: Sequence[Part], count: int) -> list[Part]:
    """A part of each of the texts with the lowest digests, so that a late hand-in seldom changes which are read."""
    ordered = sorted(parts, key=lambda part: part.embedding.digest)
    firsts = [next(own) for _, own in groupby(ordered, lambda part: part.embedding.digest)]
    return list(dict.fromkeys([*firsts, *ordered]))[:count]
