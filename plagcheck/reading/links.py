"""A web address in place of a text. Links are never followed."""

import re

_ONLY_LINKS = re.compile(r"(?:\s*+[<(]?(?:https?:/|www\.)\S++)++\s*+", re.IGNORECASE)


def is_only_links(text: str) -> bool:
    return bool(_ONLY_LINKS.fullmatch(text))
