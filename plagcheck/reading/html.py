"""Web pages, and answers typed into an LMS. Nothing that they point to is fetched."""

import email
import re
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

from selectolax.lexbor import LexborHTMLParser, LexborNode

from plagcheck.reading import refusals
from plagcheck.reading.decoding import decode
from plagcheck.reading.draft import INDENT, QUOTING_INDENT, Draft, formula
from plagcheck.reading.limits import Limits
from plagcheck.reading.visibility import WHITE, Colour, Look, Run, look_of, parse_colour, parse_points
from plagcheck.sections import Role

SKIPPED = {"script", "style", "template", "noscript", "title", "svg", "rt", "rp", "del", "select", "iframe"}
_BLOCK_NAMES = """
    address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form
    h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td textarea th tr ul
"""
_BLOCKS = frozenset(_BLOCK_NAMES.split())
_ROLES = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), Role.HEADING),
    "blockquote": Role.QUOTATION,
    "table": Role.TABLE,
    "tr": Role.ROW,
    "td": Role.CELL,
    "th": Role.CELL,
}
# What Word, Pandoc and Markdown renderers put in a block's class, id or role.
_NAMED_ROLES = {
    Role.FOOTNOTE: re.compile("(?:foot|end)note"),
    Role.CONTENTS: re.compile(r"\b(?:mso)?toc\d?\b|table-of-contents"),
    Role.QUOTATION: re.compile(r"\bmso(?:intense)?quote\b"),
}
_STYLING = frozenset(("style", "color", "bgcolor", "hidden"))
_LINE_END = re.compile(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
DEEPEST = 256
_NESTING = re.compile(
    r"<(/?)(div|[ou]l|blockquote|section|center|table|a|b|i|u|em|strong|span|font)(?:\s[^<>]*+)?>", re.IGNORECASE
)
_KEEPING_LINES = ("pre", "textarea")
_NOTE_NUMBERS = {"footnote-reference", "footnote-definition-label", "footnote-ref", "footnote-back"}
INLINE_PICTURE = re.compile(r"data:image/[\w+.-]{1,20}+;base64,([A-Za-z0-9+/=]*+)")


@dataclass(frozen=True)
class _Style:
    colour: Colour | None = None
    background: Colour | None = WHITE
    points: float | None = None
    absent: bool = False
    keeps_lines: bool = False

    @cached_property
    def look(self) -> Look:
        return Look.ABSENT if self.absent else look_of(self.colour, self.background, self.points)


def html_text(markup: str) -> str:
    """The visible paragraphs of a page or a fragment."""
    draft = Draft(Limits())
    _add_body(_parse(markup), draft)
    return "\n\n".join(draft.paragraphs)


def add_page(markup: str, draft: Draft) -> None:
    page = _parse(markup)
    _add_body(page, draft)
    if page.css_first('meta[http-equiv="refresh" i][content*="url" i]') and sum(map(len, draft.paragraphs)) < 1000:
        raise refusals.link()
    _add_pictures(page, draft)


def _parse(markup: str) -> LexborHTMLParser:
    """Tags that nest deeper than any page needs are taken out: for each tag the parser looks through all open ones."""
    depth = 0

    def unless_too_deep(tag: re.Match[str]) -> str:
        nonlocal depth
        is_too_deep = depth - bool(tag[1]) >= DEEPEST
        depth = max(depth - 1, 0) if tag[1] else depth + 1
        return "<br>" * (tag[2].lower() in _BLOCKS) if is_too_deep else tag[0]

    return LexborHTMLParser(_NESTING.sub(unless_too_deep, markup) if markup.count("<") > DEEPEST else markup)


def _add_pictures(page: LexborHTMLParser, draft: Draft) -> None:
    """Only those that the page itself holds."""
    pictures = []
    for source in dict.fromkeys(picture.attributes["src"] or "" for picture in page.css('img[src^="data:"]')):
        if match := INLINE_PICTURE.match(source):
            with suppress(ValueError):  # it was cut short
                pictures.append(b64decode(match[1]))
                draft.add_image(pictures[-1])
    if pictures:
        from plagcheck.reading import image

        image.add_embedded(pictures, draft)


def unpack(data: bytes) -> str:
    """The page inside a single-file web archive (MHTML)."""
    pages = (part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
    payload = next(pages).get_payload(decode=True)
    return decode(payload) if isinstance(payload, bytes) else ""


def _add_body(page: LexborHTMLParser, draft: Draft) -> None:
    runs: list[Run] = []
    # A stack, not recursion: unclosed tags nest thousands deep. A block ends at the index of its mark, or at None.
    stack: list[tuple[LexborNode | int | None, _Style]] = [(page.body, _Style())]
    while stack:
        node, style = stack.pop()
        tag = node.tag if isinstance(node, LexborNode) else None
        if runs and (tag is None or tag in _BLOCKS):
            # Stylesheets are not applied, so a wholly white paragraph may have a dark page behind it.
            draft.add_runs(runs, backdrop=True)
            runs = []
        if isinstance(node, int):
            draft.close_mark(node)
        elif node is None or tag in SKIPPED:
            continue
        elif node.is_text_node:
            text = node.text_content or ""
            if runs or not text.isspace():
                text = INLINE_PICTURE.sub("", text)
                runs.append((text if style.keeps_lines else _LINE_END.sub(" ", text), style.look))
        elif tag == "br":
            runs.append(("\n", Look.SHOWN))
        elif node.is_element_node:
            attributes = node.attributes
            css, classes = _css(attributes.get("style")), (attributes.get("class") or "").split()
            if not _STYLING.isdisjoint(attributes) or tag in _KEEPING_LINES:
                style = _styled(node, css, style)
            if tag == "math" or "math" in classes:
                runs.append((formula(_spell(node)) if style.look is Look.SHOWN else node.text(), style.look))
            elif _NOTE_NUMBERS.isdisjoint(classes):
                if tag in _BLOCKS:
                    role, label = _role(node, css) if attributes or tag in _ROLES else ("", "")
                    stack.append((draft.open_mark(role, label) if role else None, style))
                stack += zip(reversed([*node.iter(include_text=True)]), repeat(style))


def _role(block: LexborNode, css: dict[str, str]) -> tuple[str, str]:
    if block.tag in _ROLES:
        return _ROLES[block.tag], ""
    attributes = block.attributes
    if block.tag == "body":
        return "", ""
    names = " ".join(attributes.get(name) or "" for name in ("class", "id", "role")).lower()
    if role := next((role for role, pattern in _NAMED_ROLES.items() if pattern.search(names)), ""):
        return role, ""
    indent = parse_points(css.get("margin-left") or css.get("padding-left")) or 0
    is_indented = block.tag == "p" and indent >= QUOTING_INDENT and not css.get("text-indent", "").startswith("-")
    return (Role.QUOTATION, INDENT) if is_indented else ("", "")


def _spell(equation: LexborNode) -> str:
    """MathML, or TeX that a script on the page would typeset."""
    if equation.tag != "math":
        return equation.text()
    from lxml import etree

    from plagcheck.reading import formulas

    return formulas.spell(etree.fromstring(equation.html or "", etree.HTMLParser(remove_comments=True)))


def _css(inline: str | None) -> dict[str, str]:
    if not inline:
        return {}
    declarations = (part.partition(":") for part in inline.lower().split(";"))
    return {name.strip(): value.replace("!important", "").strip() for name, _, value in declarations}


def _styled(node: LexborNode, css: dict[str, str], outer: _Style) -> _Style:
    attributes = node.attributes
    colour = css.get("color") or attributes.get("color")
    background = css.get("background-color") or css.get("background") or attributes.get("bgcolor")
    return _Style(
        colour=parse_colour(colour) if colour else outer.colour,
        background=parse_colour(background) if background and background != "transparent" else outer.background,
        points=parse_points(css["font-size"]) if "font-size" in css else outer.points,
        absent=outer.absent or "hidden" in attributes or css.get("display") == "none",
        keeps_lines=outer.keeps_lines or node.tag in _KEEPING_LINES,
    )
