"""Rich Text Format. striprtf does the reading; this saves the notes and text boxes that it would drop."""

import re
import struct
from itertools import islice

from striprtf.striprtf import remove_pict_groups, rtf_to_text

from plagcheck.reading import refusals
from plagcheck.reading.draft import Draft

_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_WORD = re.compile(r"[ \n](?:[^\s\\{}]|\\'|\\u-?\d+ ?)++(?= |\\(?:par|line|cell))")
_SET_APART = re.compile(r"\{(?:\\\*)?\\(?:footnote|shptxt)(?![a-z])")
# A group that opens with formatting only, one word of which marks it as deleted or hidden.
_DELETED = re.compile(r"\{(?:\s*\\[a-z]+-?\d*){0,40}?\s*\\(?:deleted|mvfrom)(?![a-z0])")
_HIDDEN = re.compile(r"\{(?:\s*\\[a-z]+-?\d*){0,40}?\s*\\v(?![a-z0])")
# Left in, a picture is slow, a shape's fallback repeats its text, and a link's address is added to its words.
_UNWANTED = re.compile(r"\{(?:\\\*)?\\(?:pict|fldinst|shprslt|themedata|datastore|latentstyles)(?![a-z])")


def extract(data: bytes, draft: Draft) -> None:
    source = remove_pict_groups(data[data.index(b"{") :].decode("latin-1"))  # type: ignore[no-untyped-call]
    source, _ = _cut(source, _UNWANTED)
    # Converting is slow, so what is far past the limit is refused on a rough count.
    if next(islice(_WORD.finditer(source), 2 * draft.limits.words, None), None):
        raise refusals.too_many_words(draft.limits)
    end = _group_end(source, 0)
    if end is None:
        raise refusals.damaged()
    source = _escaped(source[: end - 1])
    source = re.sub(r"(?<!\\)\\(?:nest)?cell(?![a-z])", r"\\par", source)
    source, _ = _cut(source, _DELETED)
    source, hidden = _cut(source, _HIDDEN)
    source, notes = _cut(source, _SET_APART)
    text = _to_text(source + "".join(rf"\par{{{note}" for note in notes) + "}")
    draft.add(text.split("\n"))
    draft.hidden += [_to_text("{" + group) for group in hidden]
    draft.author, draft.last_editor = (_property(source, name) for name in ("author", "operator"))
    draft.created, draft.modified = (source.partition(name)[2][:60] for name in (r"{\creatim", r"{\revtim"))


def _escaped(source: str) -> str:
    """Some programs write a character's bytes bare: in UTF-8, or else in their font's code page."""

    def unicode(characters: re.Match[str]) -> str:
        units = struct.iter_unpack("<h", characters[0].encode("utf-16-le"))
        return r"{\uc1" + "".join(rf"\u{unit}?" for (unit,) in units) + "}"

    try:
        return re.sub("[^\x00-\x7f]+", unicode, source.encode("latin-1").decode())
    except UnicodeDecodeError:
        return re.sub("[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):02x}", source)


def _to_text(source: str) -> str:
    return str(rtf_to_text(source, errors="replace"))  # type: ignore[no-untyped-call]


def _cut(source: str, opening: re.Pattern[str]) -> tuple[str, list[str]]:
    """The source without the groups that open so, and what followed each opening up to its closing brace."""
    kept, groups, position = [], [], 0
    while (match := opening.search(source, position)) and (end := _group_end(source, match.start())):
        kept += [source[position : match.start()], "{}"]
        groups.append(source[match.end() : end].removeprefix(" "))
        position = end
    return "".join(kept) + source[position:], groups


def _group_end(source: str, start: int) -> int | None:
    depth = 0
    for brace in _BRACE.finditer(source, start):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.end()
    return None


def _property(source: str, name: str) -> str:
    match = re.search(rf"\{{\\{name} ([^{{}}]*)\}}", source)
    return _to_text(match[1]) if match else ""
