"""Web pages, and answers typed into an LMS. Nothing that they point to is fetched."""

import email
import re
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from plagcheck.reading import refusals
from plagcheck.reading.decoding import decode
from plagcheck.reading.draft import Draft
from plagcheck.reading.limits import Limits
from plagcheck.reading.visibility import WHITE, Colour, Look, Run, look_of, parse_colour, parse_points

_SKIPPED = {"script", "style", "template", "noscript", "title", "svg", "rt", "rp", "del", "select", "iframe"}
_BLOCK_NAMES = """
    address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form
    h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td textarea th tr ul
"""
_BLOCKS = frozenset(_BLOCK_NAMES.split())


@dataclass(frozen=True)
class _Style:
    colour: Colour | None = None
    background: Colour | None = WHITE
    points: float | None = None
    absent: bool = False
    keeps_lines: bool = False


def html_text(markup: str) -> str:
    """The visible paragraphs of a page or a fragment."""
    draft = Draft(Limits())
    _add_body(LexborHTMLParser(markup), draft)
    return "\n\n".join(draft.paragraphs)


def add_page(markup: str, draft: Draft) -> None:
    page = LexborHTMLParser(markup)
    _add_body(page, draft)
    if page.css_first('meta[http-equiv="refresh" i][content*="url" i]') and sum(map(len, draft.paragraphs)) < 1000:
        raise refusals.link()


def unpack(data: bytes) -> str:
    """The page inside a single-file web archive (MHTML)."""
    pages = (part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
    payload = next(pages).get_payload(decode=True)
    return decode(payload) if isinstance(payload, bytes) else ""


def _add_body(page: LexborHTMLParser, draft: Draft) -> None:
    runs: list[Run] = []
    # A stack, not recursion: unclosed tags nest thousands deep. None marks the end of a block.
    stack: list[tuple[LexborNode | None, _Style]] = [(page.body, _Style())]
    while stack:
        node, style = stack.pop()
        if node is None or node.tag in _BLOCKS:
            # Stylesheets are not applied, so a wholly white paragraph may have a dark page behind it.
            draft.add_runs(runs, backdrop=True)
            runs = []
        if node is None or node.tag in _SKIPPED:
            continue
        if node.is_text_node:
            text = node.text_content or ""
            look = Look.ABSENT if style.absent else look_of(style.colour, style.background, style.points)
            runs.append((text if style.keeps_lines else re.sub(r"\s+", " ", text), look))
        elif node.tag == "br":
            runs.append(("\n", Look.SHOWN))
        elif node.is_element_node:
            style = _styled(node, style)
            if node.tag in _BLOCKS:
                stack.append((None, style))
            stack += [(child, style) for child in reversed(list(node.iter(include_text=True)))]


def _styled(node: LexborNode, outer: _Style) -> _Style:
    attributes = node.attributes
    declarations = (part.partition(":") for part in (attributes.get("style") or "").lower().split(";"))
    css = {name.strip(): value.replace("!important", "").strip() for name, _, value in declarations}
    colour = css.get("color") or attributes.get("color")
    background = css.get("background-color") or css.get("background") or attributes.get("bgcolor")
    return _Style(
        colour=parse_colour(colour) if colour else outer.colour,
        background=parse_colour(background) if background and background != "transparent" else outer.background,
        points=parse_points(css["font-size"]) if "font-size" in css else outer.points,
        absent=outer.absent or "hidden" in attributes or css.get("display") == "none",
        keeps_lines=outer.keeps_lines or node.tag in ("pre", "textarea"),
    )
