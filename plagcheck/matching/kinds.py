"""The kinds of section that can be compared."""

from collections.abc import Iterable
from math import inf

from plagcheck.answers.questions import words_chosen
from plagcheck.kinds import Kind
from plagcheck.matching.methods import Method
from plagcheck.matching.programs.method import PROGRAMS
from plagcheck.sections import CODE, Content, Given
from plagcheck.text.language import UNKNOWN
from plagcheck.text.prose import PROSE

KINDS = {kind.name: kind for kind in (PROSE,)}  # these share the aligner and the score of wording
METHODS: dict[str, Method] = {CODE: PROGRAMS}  # these have their own


def kinds_in(contents: Iterable[Content]) -> list[Kind]:
    """Prose comes first and always, so that even an empty class has a language and a status for each text."""
    present = {section.kind for content in contents for section in content.sections}
    return [kind for kind in KINDS.values() if kind is PROSE or kind.name in present]


def shown_length(given: Given) -> int:
    """In words as a check counts them, so that a file's length is the same before one and after."""
    content = Content.of(given)
    words = sum(round(kind.tokenize([content], UNKNOWN).totals[0]) for kind in kinds_in([content]))
    return int(words) + words_chosen(content) + sum(method.length(content) for method in METHODS.values())


def listed_from(kinds: Iterable[str]) -> float:
    """The score from which a report on these kinds lists every pair that it has."""
    return min((METHODS[kind].listed_from for kind in kinds if kind in METHODS), default=inf)
