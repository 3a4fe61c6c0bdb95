"""Whether a run of Word text can be seen, and what a paragraph is, from their own formatting and their styles'."""

import re
from dataclasses import dataclass, replace

from plagcheck.reading.draft import INDENT, QUOTING_INDENT
from plagcheck.reading.package import Element, attribute, name_of
from plagcheck.reading.visibility import WHITE, Colour, Look, alike, look_of, parse_colour, parse_points
from plagcheck.sections import Role

OFF = ("0", "false", "off")
_DEEPEST_STYLE = 20
# White type of this size is a title on a banner, which templates often keep in the header.
_TITLE_POINTS = 20
# Word stores the names of its own styles in English, whatever language it shows them in.
_ROLES = {
    Role.CONTENTS: re.compile(r"toc |contents |table of figures"),
    Role.HEADING: re.compile(r"heading \d|(?:sub)?title$"),
    Role.QUOTATION: re.compile(r".*quot(?:e|ation)|block text"),
}


@dataclass(frozen=True)
class Format:
    colour: Colour | None = None
    background: Colour | None = WHITE  # None when unknown
    points: float | None = 10
    width: float = 1
    vanished: bool = False
    unfilled: bool = False

    @property
    def look(self) -> Look:
        if self.vanished:
            return Look.ABSENT
        if (self.points or 0) * self.width >= _TITLE_POINTS:
            return Look.SHOWN
        look = look_of(self.colour, self.background, None if self.points is None else self.points * self.width)
        return Look.FAINT if self.unfilled and look is Look.SHOWN else look


class Styles:
    def __init__(self, root: Element | None, page_colour: Colour | None) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._by_id = {attribute(style, "styleId"): style for style in styles}
        self._applied: dict[tuple[Format, str | None], Format] = {}
        self._runs: dict[tuple[object, ...], Format] = {}
        self._layouts: dict[str | None, dict[str, str]] = {}
        defaults = (
            s for s in styles if attribute(s, "default") in ("1", "true") and attribute(s, "type") == "paragraph"
        )
        self._normal = attribute(next(defaults, None), "styleId")
        run_defaults = None if root is None else root.find("{*}docDefaults/{*}rPrDefault/{*}rPr")
        self.base = _apply(Format(background=page_colour or WHITE), run_defaults)

    def paragraph(self, outer: Format, properties: Element | None) -> Format:
        style = None if properties is None else attribute(properties.find("{*}pStyle"), "val")
        return _apply(self._apply_style(outer, style or self._normal), properties)

    def role(self, properties: Element | None) -> tuple[str, str]:
        """The role and label of a paragraph's mark, or empty strings."""
        if properties is None:
            return "", ""
        style_id = attribute(properties.find("{*}pStyle"), "val")
        if style_id not in self._layouts:
            found = self._layouts[style_id] = {}
            for style in reversed(self._chain(style_id)):
                name = (attribute(style.find("{*}name"), "val") or "").lower()
                found |= _layout(style.find("{*}pPr"))
                if role := next((role for role, names in _ROLES.items() if names.match(name)), None):
                    found["role"] = role
        layout = self._layouts[style_id] | _layout(properties)
        if "role" in layout:
            return layout["role"], ""
        if layout.get("outlineLvl", "9") != "9":
            return Role.HEADING, ""
        is_item = layout.get("numId", "0") != "0" or _points(layout.get("hanging"))
        return (Role.QUOTATION, INDENT) if _points(layout.get("left")) >= QUOTING_INDENT and not is_item else ("", "")

    def run(self, outer: Format, properties: Element) -> Format:
        """Remembered, because a document repeats a few formats over thousands of runs."""
        key = (outer, *((setting.tag, *setting.items()) for setting in properties.iter()))
        if key not in self._runs:
            style = attribute(properties.find("{*}rStyle"), "val")
            self._runs[key] = _apply(self._apply_style(outer, style) if style else outer, properties)
        return self._runs[key]

    def table_part(self, outer: Format, properties: Element | None) -> Format:
        """A table or a cell. Which cells a table's style fills is not worked out: their background is unknown."""
        if properties is not None and (style_id := attribute(properties.find("{*}tblStyle"), "val")):
            fills = (attribute(shade, "fill") for style in self._chain(style_id) for shade in style.iter("{*}shd"))
            if any(not alike(parse_colour(fill) or WHITE, WHITE) for fill in fills):
                outer = replace(outer, background=None)
        return _apply(outer, properties)

    def _apply_style(self, outer: Format, style_id: str | None) -> Format:
        if (outer, style_id) not in self._applied:
            result = outer
            for style in reversed(self._chain(style_id)):
                result = _apply(_apply(result, style.find("{*}pPr")), style.find("{*}rPr"))
            self._applied[outer, style_id] = result
        return self._applied[outer, style_id]

    def _chain(self, style_id: str | None) -> list[Element]:
        chain: list[Element] = []
        while style_id and style_id in self._by_id and len(chain) < _DEEPEST_STYLE:
            chain.append(self._by_id[style_id])
            style_id = attribute(chain[-1].find("{*}basedOn"), "val")
        return chain


def _layout(properties: Element | None) -> dict[str, str]:
    if properties is None:
        return {}
    indent = properties.find("{*}ind")
    found = {
        "left": attribute(indent, "left") or attribute(indent, "start"),
        "hanging": attribute(indent, "hanging"),
        "outlineLvl": attribute(properties.find("{*}outlineLvl"), "val"),
        "numId": attribute(properties.find("{*}numPr/{*}numId"), "val"),
    }
    return {name: value for name, value in found.items() if value}


def _points(length: str | None) -> float:
    """From twentieths of a point, or from a length with its unit."""
    return int(length) / 20 if length and length.isdecimal() else parse_points(length) or 0


def _apply(result: Format, properties: Element | None) -> Format:
    if properties is None:
        return result
    for setting in properties.iterchildren("{*}color", "{*}sz", "{*}w", "{*}vanish", "{*}shd", "{*}textFill"):
        value = attribute(setting, "val") or ""
        match name_of(setting):
            case "color":
                result = replace(result, colour=parse_colour(value))
            case "sz":  # in half points, or with a unit
                result = replace(result, points=int(value) / 2 or None if value.isdecimal() else parse_points(value))
            case "w" if value.removesuffix("%").isdecimal():
                result = replace(result, width=int(value.removesuffix("%")) / 100 or 1)
            case "vanish":
                result = replace(result, vanished=value not in OFF)
            case "shd" if value not in ("clear", "nil", ""):  # a pattern, or solid in the pattern's colour
                result = replace(
                    result, background=parse_colour(attribute(setting, "color")) if value == "solid" else None
                )
            case "shd" if fill := parse_colour(attribute(setting, "fill")):
                result = replace(result, background=fill)
            case "textFill":
                outlined = properties.find("{*}textOutline/{*}solidFill") is not None
                result = replace(result, unfilled=setting.find("{*}noFill") is not None and not outlined)
    highlight = attribute(properties.find("{*}highlight"), "val")
    return replace(result, background=parse_colour(highlight)) if highlight not in (None, "none") else result
