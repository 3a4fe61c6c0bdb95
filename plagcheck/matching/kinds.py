"""The kinds of section that can be compared."""

from collections.abc import Iterable

from plagcheck.kinds import Kind
from plagcheck.matching.methods import Method
from plagcheck.sections import Content, Given
from plagcheck.text.language import UNKNOWN
from plagcheck.text.prose import PROSE

KINDS = {kind.name: kind for kind in (PROSE,)}  # these share the aligner and the score of wording
METHODS: dict[str, Method] = {}  # these have their own


def kinds_in(contents: Iterable[Content]) -> list[Kind]:
    """Prose comes first and always, so that even an empty class has a language and a status for each text."""
    present = {section.kind for content in contents for section in content.sections}
    return [kind for kind in KINDS.values() if kind is PROSE or kind.name in present]


def shown_length(given: Given) -> int:
    """In words as a check counts them, so that a file's length is the same before one and after."""
    content = Content.of(given)
    return sum(round(kind.tokenize([content], UNKNOWN).totals[0]) for kind in kinds_in([content]))
