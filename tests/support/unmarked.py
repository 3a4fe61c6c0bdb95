"""Finds the text in a template that a person would see and that is not marked for translation."""

import re
from html.parser import HTMLParser

from django.template.base import Lexer, TokenType

SHOWN_ATTRIBUTES = {"alt", "aria-label", "aria-valuetext", "data-confirm", "data-label", "placeholder", "title"}
NOT_PROSE = {"code", "kbd", "pre", "script", "style"}
NAMES = re.compile(r"\b(PlagCheck|CSV|JSON|PDF|ZIP|TF-IDF|BM25|SHA-256)\b")  # the same in every language
WORD = re.compile(r"[^\W\d_]{2}")
# Arguments that are marked already, or are not shown.
HARMLESS = re.compile(r"""(_\(|context |\|(?:date|time):)("[^"]*"|'[^']*')""")
ARGUMENT = re.compile(r"""((?:label|title|text|caption|prompt)=)?(?:"([^"]*)"|'([^']*)')""")


def unmarked(source):
    found, markup, closing = [], [], None
    for token in Lexer(source).tokenize():
        tag = token.contents.partition(" ")[0] if token.token_type == TokenType.BLOCK else ""
        if closing:
            closing = None if tag == closing else closing
        elif token.token_type == TokenType.TEXT:
            markup.append(token.contents)
        elif token.token_type != TokenType.COMMENT:
            is_skipped = tag in ("blocktranslate", "comment") or token.contents == "block width"  # a CSS class
            closing = f"end{tag}" if is_skipped else None
            markup.append(" ")
            found += _in_arguments(token.contents) if tag not in ("translate", "if", "elif") else []
    page = _Page()
    page.feed("".join(markup))
    page.close()
    return [" ".join(text.split()) for text in found + page.texts if WORD.search(NAMES.sub("", text))]


def _in_arguments(contents):
    """An argument is taken for prose if it is called a label or the like, has a capital first, or has two words."""
    if "|pluralize" in contents:
        yield contents
    for name, double, single in ARGUMENT.findall(HARMLESS.sub("", contents)):
        if name or re.search(r"^[A-Z]|\w \w", double + single):
            yield double + single


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.closing = [], None

    def handle_starttag(self, tag, attrs):
        if ("translate", "no") in attrs or tag in NOT_PROSE:
            self.closing = self.closing or tag
        self.texts += [value for name, value in attrs if value and name in SHOWN_ATTRIBUTES]

    def handle_endtag(self, tag):
        self.closing = None if tag == self.closing else self.closing

    def handle_data(self, data):
        if not self.closing:
            self.texts.append(data)
