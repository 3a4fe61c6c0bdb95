"""The constants that are fitted to a model. docs/paraphrase.md says how, and what a likeness and a lead are."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Calibration:
    bar: float  # the lead that scores one half; lower finds more copies and flags more honest pairs
    least_usual: float  # stands in for rivals that are weaker, or missing as in a class of two
    most_usual_to_source: float  # more would let a source off because many reworded it


ENGLISH = Calibration(bar=0.19, least_usual=0.65, most_usual_to_source=0.85)
# It finds any two essays more alike, and rewordings by yet more.
MULTILINGUAL = Calibration(bar=0.25, least_usual=0.72, most_usual_to_source=0.92)
