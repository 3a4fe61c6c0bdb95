import re

from django.db.models import Q


def containing(text: str, *fields: str) -> Q:
    """Any of the fields holds the text, in any letter case. SQLite's LIKE is quick but folds only A to Z."""
    lookup, value = ("icontains", text) if text.isascii() else ("iregex", re.escape(text))
    return Q(*((f"{field}__{lookup}", value) for field in fields), _connector=Q.OR)
