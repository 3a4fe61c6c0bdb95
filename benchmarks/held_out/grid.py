"""The constants that are fitted, and the values tried for each.

Each range is in even steps, and runs from a rule that does little or nothing to one that is plainly too strong.
Two constants are not here. `half_points` is the unit, which the divisors and weights scale against. `long_run` is a
policy: so much pasted text is flagged however many have it.
"""

from dataclasses import replace

import numpy as np

from plagcheck.kinds import Calibration
from plagcheck.text.calibration import CALIBRATION

Setting = dict[str, float]

HALF_POINTS = 21  # the product asks for more, as a margin that the search must not undo


def steps(first: float, last: float, step: float) -> list[float]:
    return np.arange(first, last + step / 2, step).round(3).tolist()


GRID = {
    # Who is in an alike group
    "long_phrase": [21, 24, 27, 30],  # shorter ones recur far more in Vietnamese and Hindi, which the data lacks
    "most_around": [0, 2, 4],  # with more, the first and last words of a copied sentence would be stock phrases
    "stock_share": steps(0.025, 0.5, 0.025),
    "fewest_lines": list(range(2, 11)),
    # How its members are judged
    "points_for_alone": steps(0, 1, 0.1),  # nothing earns more than a matched word's one point
    "points_for_longest": steps(0, 1, 0.1),
    # A restated task
    "opening": list(range(25, 151, 25)),
    "opening_weight": steps(0, 1, 0.1),
    "usual_variety": steps(0.3, 1, 0.1),
    "repeated_weight": steps(0, 1, 0.1),
    "usual_exactness": steps(0.1, 1, 0.1),
    "loose_weight": steps(0, 1, 0.1),
    # A missing reading, and the size of the class. Each of these is half of a pair.
    "quoting_shares 0": steps(0, 0.2, 0.05),
    "quoting_shares 1": steps(0.25, 0.9, 0.05),
    "reading_divisors 0": steps(1, 5, 0.2),
    "reading_divisors 1": steps(1, 5, 0.2),
    "plain_divisors 0": steps(0.5, 2, 0.1),
    "plain_divisors 1": steps(0.5, 2, 0.1),
}


def calibration(setting: Setting) -> Calibration:
    whole = {name: value for name, value in setting.items() if " " not in name}
    halves = {name.split()[0] for name in setting.keys() - whole.keys()}
    pairs = {name: (setting[f"{name} 0"], setting[f"{name} 1"]) for name in halves}
    return replace(CALIBRATION, half_points=HALF_POINTS, **whole, **pairs)
