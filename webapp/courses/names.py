"""Names that come from files and downloads, made fit to store."""

import re

from webapp.courses.models import NAME_LENGTH


def storable(text: str) -> str:
    """PostgreSQL refuses NUL, and no database takes half a surrogate pair."""
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


def short(name: str) -> str:
    return storable(name)[:NAME_LENGTH]
