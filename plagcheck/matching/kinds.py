"""The kinds of section that can be compared."""

from collections.abc import Iterable

from plagcheck.kinds import Kind
from plagcheck.matching.methods import Method
from plagcheck.sections import Content
from plagcheck.text.prose import PROSE

KINDS = {kind.name: kind for kind in (PROSE,)}  # these share the aligner and the score of wording
METHODS: dict[str, Method] = {}  # these have their own


def kinds_in(contents: Iterable[Content]) -> list[Kind]:
    """Prose comes first and always, so that even an empty class has a language and a status for each text."""
    present = {section.kind for content in contents for section in content.sections}
    return [kind for kind in KINDS.values() if kind is PROSE or kind.name in present]
