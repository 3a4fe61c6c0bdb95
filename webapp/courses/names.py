"""Names that come from files and downloads, made fit to store and to compare."""

import re
import unicodedata

from webapp.courses.models import NAME_LENGTH


def storable(text: str) -> str:
    """PostgreSQL refuses NUL, and no database takes half a surrogate pair."""
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


def short(name: str) -> str:
    return storable(name)[:NAME_LENGTH]


def name_key(name: str) -> str:
    """The same for "Mira Okafor" and "OKAFOR,  Mira"."""
    return " ".join(sorted(unicodedata.normalize("NFKC", name).casefold().replace(",", " ").split()))
