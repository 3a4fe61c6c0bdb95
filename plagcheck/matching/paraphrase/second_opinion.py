"""Ask a larger model about the few pairs that lie near the bar.

A pair comes near the bar partly by the first model's own errors, which another model does not share.
"""

import logging
from collections.abc import Sequence
from functools import cache

import numpy as np

from plagcheck.matching.paraphrase.choices import Choice
from plagcheck.matching.paraphrase.embedding import embed
from plagcheck.matching.paraphrase.measures import pairing
from plagcheck.matching.paraphrase.model import ModelUnavailable
from plagcheck.matching.paraphrase.parts import Part
from plagcheck.matching.paraphrase.space import Space, spread
from plagcheck.sections import BETWEEN

logger = logging.getLogger(__name__)

DOUBTFUL = 0.25, 0.87  # first scores between these are asked about
BACKGROUND = 4  # other parts of the class, which show the larger model what everybody says
# The lead changes by WEIGHT x (the second model's pairing - what the first likeness leads one to expect of it).
WEIGHT, EXPECTED, EXPECTED_PER_LIKENESS = 0.3, -0.82, 1.85


class SecondOpinion:
    def __init__(self, choice: Choice | None, class_parts: Sequence[Part]) -> None:
        self._choice, self._background = choice, spread(class_parts, BACKGROUND + 2)
        self._read = cache(self._read_again)

    def shift(self, a: Part, b: Part, likeness: float) -> float:
        """What to add to the pair's lead, given its first likeness. Without the model, the first opinion stands."""
        if not self._choice:
            return 0
        others = [part for part in self._background if part.owner not in (a.owner, b.owner)][:BACKGROUND]
        try:
            parts = list(map(self._read, (a, b, *others)))
        except ModelUnavailable as error:
            logger.warning("Pairs near the bar for paraphrase get no second opinion. %s", error)
            self._choice = None
            return 0
        second = pairing(Space(parts, len(parts)), *parts[:2])
        return WEIGHT * (second - EXPECTED - EXPECTED_PER_LIKENESS * likeness)

    def _read_again(self, part: Part) -> Part:
        text = BETWEEN.join(part.text[start:end] for start, end in part.spans.tolist())
        (embedding,) = embed([text], choice=self._choice)
        return Part(part.owner, part.question, text, embedding, np.arange(len(embedding.sentences)))
