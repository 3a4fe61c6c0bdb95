"""Segments as HTML. Built here and not in a template, since a thesis has thousands of them."""

from collections.abc import Callable, Iterable
from html import escape

from django.utils.safestring import SafeString

from plagcheck.reports.segments import Highlight, Segment, aside_label

COLOURS = 6  # .c1 to .c6 in the stylesheet
LONGEST_QUESTION = 300  # characters
FOUND = '<span id="found"></span>'
LINE = '<p dir="auto">'  # each line finds its own direction


def colour(number: int) -> str:
    return f"c{(number - 1) % COLOURS + 1}"


def highlighted(
    segments: Iterable[Segment], side: str = "", label: Callable[[Highlight], str] | None = None, found: bool = False
) -> SafeString:
    """With a `side`, passages and terms can be found by scripts. `label` gives the markup of a passage's number.

    With `found`, the terms are what a search found, and the first is the target of `#found`.
    """
    parts = [LINE]
    aside = None
    for segment in segments:
        if found and segment.term:
            parts.append(FOUND)
            found = False
        if segment.question:
            parts += [
                f'</p>{LINE}<span class="question">{escape(segment.question[:LONGEST_QUESTION])}</span></p>',
                LINE,
            ]
        if label:
            parts += map(label, segment.opens)
        opening, closing = tags(segment, side)
        for index, line in enumerate(segment.text.replace("\r", "").split("\n")):
            if index:
                parts.append(f"</p>{LINE}")
            if line:
                if segment.aside and segment.aside != aside:
                    parts.append(f'<span class="why" dir="ltr">{aside_label(segment.aside)}</span>')
                aside = segment.aside
                parts.append(f"{opening}{escape(line)}{closing}")
    return SafeString("".join(parts) + "</p>")


def number_link(highlight: Highlight, href: str, name: str, anchor: str = "") -> str:
    attributes = f' id="{anchor}"' if anchor else ""
    attributes += f' class="number {highlight.kind} {colour(highlight.number)}" data-passage="{highlight.number}"'
    return f'<a{attributes} href="{escape(href)}" aria-label="{escape(name)}" dir="ltr">{highlight.number}</a>'


def tags(segment: Segment, side: str) -> tuple[str, str]:
    styles = {"term": segment.term, "differs": segment.differs, "aside": segment.aside}
    classes = [name for name, applies in styles.items() if applies]
    attributes = f' data-term="{segment.start}"' if side and segment.term else ""
    if highlight := segment.passage:
        classes += [highlight.kind, colour(highlight.number)]
        attributes += f' data-passage="{highlight.number}"'
    if not classes:
        return "", ""
    tag = "mark" if highlight else "span"
    return f'<{tag} class="{" ".join(classes)}"{attributes}>', f"</{tag}>"
