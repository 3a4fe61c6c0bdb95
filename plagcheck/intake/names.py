"""Paths and names as people write them."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence

from plagcheck.controls import CONTROL

LONGEST_NAME = 200
LONGEST_OWNER = 160
LONGEST_PART, LONGEST_PATH = 512, 4096  # more than any file system allows; a ZIP allows far more

_EXTENSION = re.compile(r"(?<=.)\.[A-Za-z][A-Za-z0-9]{0,6}$")
_LITTER = re.compile(
    r"__macosx|\._.*|\.ds_store|~\$.*|thumbs\.db|desktop\.ini|\.~lock\..*"
    r"|\.git|\.idea|\.vscode|\.venv|\.ipynb_checkpoints|__pycache__|node_modules",
    re.IGNORECASE,
)
_WORK_WORD = re.compile(
    r"(my|the|and|of|new|copy|final|draft|version|v|essay|assignment|homework|hw|paper|report|part|chapter|page|work"
    r"|document|doc|file|untitled|submission|answer|response|task|project|thesis|appendix|reference|bibliography|note"
    r"|introduction|conclusion|cover|scan|image|img|photo|archive|student|text|main|readme|coursework|lab|question"
    r"|corrected|revised|updated|resubmission|resubmitted|rubric|brief|instruction|handout|sheet)s?",
    re.IGNORECASE,
)


def tidy(name: str) -> str:
    """One line in NFC, safe to show and to store."""
    return " ".join(unicodedata.normalize("NFC", CONTROL.sub(" ", name)).split())


def distinct_names(names: Sequence[str]) -> list[str]:
    """Namesakes are numbered, so that a pair always says which one it means."""
    taken = set(names)
    last_number: dict[str, int] = {}
    result = []
    for name in names:
        label = name
        if name in last_number:
            while label in taken:
                last_number[name] += 1
                label = f"{name} ({last_number[name]})"
            taken.add(label)
        last_number.setdefault(name, 1)
        result.append(label)
    return result


def split_path(path: str) -> tuple[str, ...]:
    parts = (tidy(part[:LONGEST_PART]) for part in re.split(r"[/\\]", path[:LONGEST_PATH]))
    return tuple(part for part in parts if part not in ("", ".", "..")) or ("unnamed",)


def is_litter(parts: tuple[str, ...]) -> bool:
    """Whether an operating system or an editor left this file, rather than a person."""
    return any(_LITTER.fullmatch(part) for part in parts)


def stem(name: str) -> str:
    return _EXTENSION.sub("", name)


def extension(name: str) -> str:
    return name[len(stem(name)) + 1 :].lower()


def is_generic(name: str) -> bool:
    """Whether a name says what the work is and nothing of whose, like "Essay final (2)"."""
    return all(_WORK_WORD.fullmatch(word) for word in _words(name))


def is_title(name: str) -> bool:
    """Whether a name is the work's, like "Macbeth Essay", with too little else in it to be somebody's as well."""
    others = [word for word in _words(name) if not _WORK_WORD.fullmatch(word)]
    return not others or len(others) == 1 < len(_words(name))


def says_whose(name: str) -> bool:
    """Whether a file's name has a student's number, or two words that are not the work's, like "ann_lee_essay"."""
    return bool(re.search(r"\d{5}", name)) or sum(not _WORK_WORD.fullmatch(word) for word in _words(name)) >= 2


def is_handout(name: str) -> bool:
    return bool(re.search("task|rubric|brief|instruction|handout|prompt|template|question", name, re.IGNORECASE))


def looks_personal(name: str) -> bool:
    """A title such as "Climate Change" does too, so this alone never makes two submissions one person's."""
    words = _words(name)
    capitalised = 2 <= len(words) <= 5 and name[0].isupper() and words[-1][0].isupper()
    return capitalised and not any(_WORK_WORD.fullmatch(word) for word in words)


def is_only_a_label(owner: str) -> bool:
    """Whether this owner's name is just what a file or folder was called."""
    return not owner or owner.startswith(("file:", "folder:"))


def is_same_roll(shared: int, *sizes: int) -> bool:
    """Two sets of file names are the students' own when most of them recur. One that recurs may be a title."""
    return shared >= max(2, min(sizes) / 2)


def owner_key(kind: str, *facts: str) -> str:
    key = ":".join((kind, *facts))
    return key if len(key) <= LONGEST_OWNER else f"{kind}:{digest(key)}"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name)
