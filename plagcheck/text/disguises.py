"""Undo what changes a word's characters and leaves its looks alone."""

import re
import unicodedata
from collections.abc import Container, Mapping
from functools import cache

import regex

from plagcheck.text.characters import INVISIBLE

LOOK_ALIKE, HIDDEN, SPACED, RETYPED = 1, 2, 4, 8  # bit flags
NOTICES = {
    LOOK_ALIKE: "matching.look_alike",
    HIDDEN: "matching.invisible",
    SPACED: "matching.spaced",
    RETYPED: "matching.retyped",
}
NOTICE_FROM = 3  # words; one or two are a slip of the keyboard layout, or came with pasted text

_SCRIPTS = {name: regex.compile(rf"\p{{{name}}}") for name in ("Latin", "Cyrillic", "Greek")}
_INVISIBLE = regex.compile(INVISIBLE, regex.V1)
# Soft hyphens come from word processors, and other scripts need joiners to be spelt properly.
_CASED = r"[\p{Latin}\p{Cyrillic}\p{Greek}]"
_HIDDEN = regex.compile(rf"{_CASED}[{INVISIBLE}--\xad]+{_CASED}", regex.V1)
_OPTIONAL = regex.compile(r"[\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670\u0640 -]")  # vowel points, and gaps
_ACCENTS = regex.compile(r"(?<=[A-Za-z])\p{M}+")
_APOSTROPHES = str.maketrans(dict.fromkeys("’ʼ`´", "'"))
_WORD = regex.compile(r"\S*[^\x00-\x7f\p{P}]\S*")
_STAND_IN = re.compile("[01I]")
_WITH_STAND_INS = re.compile(r"(?![01]{2})(?=.*?[^\W\d])(?:[^\W\d]|[01'’])++")  # not "100m", nor "B12"
_FOR_L = re.compile(r"1|(?<=.)I|^I(?=[aeiouyéèä0])")


def retyped(forms: Mapping[int, str], stop_words: Container[str]) -> dict[int, str]:
    """By their places, the forms that may have 0 for o, or 1 or I for l, with those letters put back.

    The form alone decides, so one that was innocent, such as "McIntosh", changes alike in every text.
    """
    found = {}
    for place, form in forms.items():
        if _STAND_IN.search(form) and _WITH_STAND_INS.fullmatch(form) and form.lower() not in stop_words:
            with_l = _FOR_L.sub("l", form).replace("0", "o")
            # Among capitals an I is just an I, unless that makes nonsense of a common word.
            plain = with_l if not form.isupper() or with_l.lower() in stop_words else form.replace("0", "o")
            if plain != form:
                found[place] = plain
    return found


@cache
def _script(letter: str) -> str | None:
    if not letter.isalpha():
        return None
    return next((name for name, pattern in _SCRIPTS.items() if pattern.match(letter)), "other")


@cache
def _twin(letter: str, script: str) -> str | None:
    """The everyday letter of `script` that Unicode lists as confusable with this one."""
    from confusable_homoglyphs.confusables import confusables_data

    if _script(letter) in (script, None):
        return letter
    near = [entry["c"] for entry in confusables_data.get(letter, [])]
    near += [entry["c"] for shape in near for entry in confusables_data.get(shape, [])]
    twins = [t for t in near if len(t) == 1 and _script(t) == script and (t.isascii() or "Α" <= t <= "џ")]
    return min(twins, key=lambda twin: (twin.isupper() != letter.isupper(), twin), default=None)


def undo(word: str, script: str) -> tuple[str, int]:
    """The word in plain letters, and the flags of what was undone.

    A word moves to one script only if all its letters can, and `script`, the class's own, is tried first. So real
    Greek and Russian stay as they are, and only a word that mixes scripts counts as disguised.
    """
    flags = HIDDEN * bool(_HIDDEN.search(word)) | SPACED * (" " in word or "-" in word)
    word = _OPTIONAL.sub("", unicodedata.normalize("NFKC", _INVISIBLE.sub("", word).translate(_APOSTROPHES)))
    scripts = {_script(letter) for letter in word} - {None}
    if scripts == {script} or not scripts & _SCRIPTS.keys():
        return word, flags
    for target in (script, *(name for name in _SCRIPTS if name in scripts)):
        twins = [_twin(letter, target) for letter in word]
        if all(twins):
            return "".join(filter(None, twins)), flags | LOOK_ALIKE * (len(scripts) > 1 and len(word) > 3)
    return word, flags


def unaccented(word: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", word))


def may_be_disguised(text: str) -> bool:
    """Whether `undisguise` suits it. With every possible letter swapped, an English text is still a third Latin."""
    return not text.isascii() and len(_SCRIPTS["Latin"].findall(text)) > len(text) / 10


def undisguise(text: str, script: str = "Latin") -> str:
    """The whole text in plain letters. Offsets are not kept."""
    return text if text.isascii() else _WORD.sub(lambda word: undo(word[0], script)[0], text)
