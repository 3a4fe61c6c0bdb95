"""The constants fitted to prose. `Calibration` says what each means, and docs/performance.md how to fit them again."""

from plagcheck.kinds import Calibration

CALIBRATION = Calibration(
    stop_weight=0.5,
    run_gap=8,
    run_drift=4,
    shortest_run=4,
    chance_weight=2,
    exact_from=12,
    exact_reach=4,
    loose_reach=25,
    reach_per_word=3,
    reach_in_copy=6,
    reach_in_original=120,
    moved_from=30,
    usual_length=400,
    strength_for_length=5,
    most_for_length=10,
    points_for_length=3,
    half_points=23,
    known_ratio=1.5,
    most_for_holders=3,
    most_for_source=2,
    bulk_shares=(0.5, 0.7),
    cosine_part=0.4,
    quoting_shares=(0.05, 0.45),
    reading_divisor=1.8,
)
