"""Markdown, as the page that it renders to."""

import re

import pyromark
from pyromark import Options

from plagcheck.reading import html
from plagcheck.reading.draft import Draft

# A file may make so many tags, and one more for so many characters. With more it is nearly all structure, such as a
# huge table of digits, and is read as plain text: following that would take hundreds of times as long as prose does.
MOST_TAGS, TAG_SPACING = 3000, 8

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
)
# Settings for the renderer. The parser's own option would also drop prose between any two rules further down.
_FRONT_MATTER = re.compile(r"\A--- *+\n(?=[\w-]++:)(?:(?:[\w-]++:|[ \t#]|- ).*+\n|\n)++(?:---|\.\.\.) *+\n")
_SWALLOWING = (*html.SKIPPED, "textarea", "xmp", "plaintext", "noembed", "noframes", "math")


def add(source: str, draft: Draft) -> None:
    source = re.sub("\r\n?", "\n", source)
    markup = pyromark.html(_FRONT_MATTER.sub("", source), options=_OPTIONS)
    if markup.count("<") > MOST_TAGS + len(source) // TAG_SPACING:
        draft.append(html.INLINE_PICTURE.sub("", source))
        return
    # A writer who mentions "the <title> tag" has not hidden the rest of their essay.
    lower = markup.lower()
    if unclosed := [tag for tag in _SWALLOWING if f"<{tag}" in lower and f"</{tag}" not in lower]:
        markup = re.sub(rf"<(?=(?:{'|'.join(unclosed)})\b)", "&lt;", markup, flags=re.IGNORECASE)
    html.add_page(markup, draft)
