"""From the measures of a pair, and of its rivals, to a score. docs/paraphrase.md tells the formula in words."""

import numpy as np

from plagcheck.matching.paraphrase.measures import Measures

SENTENCE_WEIGHT = 0.4
ORDER_WEIGHT = 0.5
WORDING_WEIGHT = 0.75  # the model finds any shared words alike, and honest essays that use the same words are common
USUAL_WORDING = 0.27  # of two essays on one prompt
RIVALS = 3
USUAL_LIKENESS = 0.42  # stands in for rivals that are missing or weaker, as in a class of two
BAR = 0.21  # the lead that scores one half; lower finds more copies and flags more honest pairs


def likeness(measures: Measures) -> float:
    return measures.phrases + SENTENCE_WEIGHT * measures.sentences + ORDER_WEIGHT * measures.order


def usual(rivals: list[float]) -> float:
    """The likeness that a part reaches with its next closest."""
    return float(np.mean(sorted([*rivals, *[USUAL_LIKENESS] * RIVALS])[-RIVALS:]))


def lead(measures: Measures, usual_likeness: float) -> float:
    """How much more alike a pair is than its rivals, beyond what the words that it shares would explain."""
    return likeness(measures) - usual_likeness - WORDING_WEIGHT * (measures.wording - USUAL_WORDING)


def score(lead: float) -> float:
    return float(1 - 0.5 ** ((max(lead, 0) / BAR) ** 2))
