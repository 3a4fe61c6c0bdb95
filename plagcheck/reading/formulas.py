"""An equation from Office or MathML on one line, as somebody would type it: 1/2, and not 12."""

from plagcheck.reading.package import Element, attribute, name_of

# How each structure joins its parts: what comes before each.
_SIGNS = {
    **dict.fromkeys(("f", "mfrac"), (" ", "/")),
    **dict.fromkeys(("sSup", "limUpp", "msup", "mover"), ("", "^")),
    **dict.fromkeys(("sSub", "limLow", "msub", "munder"), ("", "_")),
    **dict.fromkeys(("sSubSup", "msubsup", "munderover"), ("", "_", "^")),
    "sPre": ("_", "^", " "),
    "nary": ("_", "^", " "),
    "rad": (" ", "√"),
    "mroot": ("√", " "),
}
_SPACED = {"m", "mr", "eqArr", "func", "mtable", "mtr", "mfenced"}
_LEAVES = {"t", "mi", "mn", "mo", "ms", "mtext"}
_SKIPPED = {"del", "moveFrom", "annotation", "annotation-xml", "mphantom"}


def spell(element: Element) -> str:
    name = name_of(element)
    if name in _LEAVES:
        return element.text or ""
    parts = [spell(child) for child in element if name_of(child) not in _SKIPPED and not name_of(child).endswith("Pr")]
    if name in _SIGNS:
        joined = "".join(sign + _as_one(part) for sign, part in zip(_SIGNS[name], parts, strict=False) if part)
        return f"{_setting(element, 'chr', '∫') if name == 'nary' else ''}{joined} "
    if name == "d":
        between = _setting(element, "sepChr", "|")
        return _setting(element, "begChr", "(") + between.join(parts) + _setting(element, "endChr", ")")
    if name == "mspace":
        return " "
    if name == "msqrt":
        return "√" + _as_one("".join(parts))
    return (" " if name in _SPACED else "").join(parts)


def _as_one(part: str) -> str:
    part = part.strip()
    return part if len(part) == 1 or part.replace(".", "").isalnum() else f"({part})"


def _setting(element: Element, name: str, usual: str) -> str:
    value = attribute(element.find(f"{{*}}{name_of(element)}Pr/{{*}}{name}"), "val")
    return usual if value is None else value
