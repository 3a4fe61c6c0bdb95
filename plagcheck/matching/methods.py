"""How a kind with a statistic of its own joins a comparison."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from math import inf

from plagcheck.arrays import Array
from plagcheck.matching.context import Context
from plagcheck.matching.merging import Findings
from plagcheck.matching.pairing import Authors
from plagcheck.matching.results import Pair
from plagcheck.matching.settings import Settings
from plagcheck.sections import Content


@dataclass(frozen=True)
class Comparison:
    contents: Mapping[str, Content]  # the class, and then the sources
    class_size: int
    templates: Sequence[Content]
    authors: Authors
    settings: Settings
    references: Collection[str] = ()  # the sources that are reference answers, whose matches are set apart
    tenfolds: Array | None = None  # from `chance`, for each text


@dataclass(frozen=True)
class Method:
    # None if the class has nothing of this kind. What the findings save includes `compared`, a flag for each text.
    compare: Callable[[Comparison], Findings | None]
    # From some of the texts, in the context's order, and packed pairs of indexes into those: a pair for each.
    reopen: Callable[[Context, Mapping[str, Content], Array], list[Pair]]
    listed_from: float = inf  # a score from which a pair is listed even if it is not among either text's nearest few
    length: Callable[[Content], int] = lambda content: 0  # what it adds to `TextSummary.words`
