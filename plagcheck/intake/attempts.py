"""Which of a student's files a later attempt replaces."""

import re

from plagcheck.intake.names import stem

_VERSION = re.compile(r"\(\d+\)|\b(?:v|version ?|draft ?)\d+\b")
_SAYS_NOTHING = re.compile("my|the|of|essay|paper|assignment|draft|rough|final|old|new|copy|revised|updated|corrected")


def slot(owner: str, file_name: str) -> tuple[str, ...]:
    """A later file replaces the earlier ones in its slot. Mostly there is one, since an attempt is the whole work.

    In Brightspace a student adds files one at a time, so a cover sheet must not replace the essay. There
    `My essay final (2).pdf` replaces `draft.docx`, as the names differ only in what marks a version.
    """
    if not owner.startswith("brightspace:"):
        return ()
    words = re.findall(r"[^\W_]+", _VERSION.sub(" ", stem(file_name).casefold().replace("_", " ")))
    return tuple(word for word in words if not _SAYS_NOTHING.fullmatch(word))
