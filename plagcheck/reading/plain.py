"""Text in any encoding, and the formats that are written as text."""

import re

from plagcheck.reading import ipynb, refusals, source
from plagcheck.reading.data import is_data
from plagcheck.reading.decoding import decode
from plagcheck.reading.draft import Draft

# Text has almost no control characters. Past this share, the file is something else that happened to decode.
MOST_JUNK = 0.02
BEGINNING = 4096

_JUNK = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_SHORTCUT = re.compile(
    r"^\[InternetShortcut\]|^Type=Link$|<key>URL</key>|\A\{[^{}]*\"(?:doc_id|resource_id)\"\s*:[^{}]*\}\Z", re.MULTILINE
)
_OFFICE_XML = re.compile(r"<\?mso-application|<office:document[ >]|<w:wordDocument|<svg[ >]")
_TAGS = "p|div|span|h[1-6]|br|ul|ol|table|b|i|u|em|strong|a|img|font|blockquote|section|article|main|pre|center"
_PAGE = re.compile(r"(?:<\?xml[^>]*>|<!--.*?-->|\s)*+<(?:!doctype\s+html|html|head|body|meta|title)\b", re.I | re.S)
_FRAGMENT = re.compile(
    rf"(?:<!--.*?-->|\s)*+<(?:{_TAGS}|style)[\s/>]|(?=[^\n]*+\s*+\Z)[^\n]*<(?:/p|br ?/?)>", re.I | re.S
)
_WEB_ARCHIVE = re.compile(r"(?:(?:[\w-]++:|[ \t]).*+\n)*?Content-Type: multipart/related", re.IGNORECASE)
_MARKDOWN = (".md", ".markdown", ".mdown", ".mkd")
_NOTEBOOKS = (".rmd", ".qmd")
_TEX = (".tex", ".ltx", ".latex")
_TEX_START = re.compile(r"(?:%.*+|\s)*+\\documentclass[\[{]")


def extract(data: bytes, draft: Draft) -> None:
    text = _TERMINAL_COLOUR.sub("", decode(data).rstrip("\x00"))
    beginning = text[:BEGINNING].strip()
    if len(text) < BEGINNING and _SHORTCUT.search(beginning):
        raise refusals.link()
    if ipynb.is_notebook(text):
        draft.format = "ipynb"
        ipynb.add(ipynb.jupyter_cells(text), draft)
    elif (language := source.programming_language(draft.name)) and not _is_junk(text):
        draft.format = "code"
        source.add(text, language, draft)
    elif draft.name.lower().endswith(_NOTEBOOKS) and not _is_junk(text):
        draft.format = "markdown"
        ipynb.add(ipynb.chunks(text), draft)
    elif draft.name.lower().endswith(_MARKDOWN) and not _is_junk(text):
        from plagcheck.reading import markdown

        draft.format = "markdown"
        markdown.add(text, draft)
    elif (draft.name.lower().endswith(_TEX) or _TEX_START.match(text)) and not _is_junk(text):
        from plagcheck.reading import tex

        draft.format = "tex"
        tex.add(text, draft)
    elif _PAGE.match(text) or _FRAGMENT.match(text) or _WEB_ARCHIVE.match(beginning):
        from plagcheck.reading import html

        draft.format = "html"
        html.add_page(html.unpack(data) if _WEB_ARCHIVE.match(beginning) else text, draft)
    elif _is_junk(text) or beginning.startswith("%!PS") or (beginning[:1] == "<" and _OFFICE_XML.search(beginning)):
        raise refusals.unknown_format()
    elif language := source.language_in(text):
        draft.format = "code"
        source.add(text, language, draft)
    elif is_data(text):
        raise refusals.data()
    else:
        draft.append(text)


def _is_junk(text: str) -> bool:
    return len(text) - len(_JUNK.sub("", text)) > MOST_JUNK * len(text) + 1
