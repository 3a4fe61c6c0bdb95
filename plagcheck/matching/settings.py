"""What a teacher can change about a comparison."""

from dataclasses import dataclass

WEIGHTINGS = ("sublinear", "sklearn", "lucene", "classic", "tidy", "counts")


@dataclass(frozen=True)
class Settings:
    score_threshold: float = 0.5
    cosine_threshold: float = 0.85
    shortest_passage: int = 8  # in matched words
    weighting: str = "sublinear"
    set_aside_templates: bool = True
    set_aside_quotations: bool = True
    set_aside_references: bool = True
    set_aside_common: bool = True

    def __post_init__(self) -> None:
        for name in ("score_threshold", "cosine_threshold"):
            if not 0 < getattr(self, name) <= 1:
                raise ValueError(f"The {name.replace('_', ' ')} must be above 0 and at most 1.")
        if self.shortest_passage < 4:
            raise ValueError("The shortest passage must be at least 4 words.")
        if self.weighting not in WEIGHTINGS:
            raise ValueError(f"Unknown weighting {self.weighting!r}: use one of {', '.join(WEIGHTINGS)}.")
