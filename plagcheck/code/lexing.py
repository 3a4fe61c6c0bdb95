"""Where a file's comments and strings are.

Pygments reads 1 MB a second, too slow for a large class. So it is started only where a comment or a string may begin,
and stopped where that ends: what lies between is words and symbols, in every language.
"""

import re
from collections.abc import Iterator
from functools import cache

from pygments.token import Comment, String, _TokenType

from plagcheck.code.dialects import DIALECTS, lexer_of

Island = tuple[int, int, bool]  # start, end, and whether it is a comment

LONGEST = 50_000  # characters that the lexer is shown at a time, and so of one comment or string
LOOK_BACK = 24  # characters in which the token before is sought, which tells a division from a regular expression

_TOKEN_BEFORE = re.compile(r"[ \t]*(?:\w+|\S)|[ \t]*")  # matched against the text reversed
_LEFT_OPEN = re.compile(r"""(?!\"\"\"|''')["'](?:[^\n\\]|\\.)*+(?=\n)""", re.DOTALL)


def islands(text: str, language: str) -> list[Island]:
    """In order. The code that a string interpolates lies between that string's pieces."""
    found: list[Island] = []
    dialect, done, searched = DIALECTS[language], 0, 0
    next_opener = re.compile(dialect.openers).search
    while opener := next_opener(text, searched):
        at = opener.start()
        before = _TOKEN_BEFORE.match(text[max(done, at - LOOK_BACK) : at][::-1])
        pieces = list(_lexed(text, at - (before.end() if before else 0), at, language))
        if pieces and not dialect.long_strings and (cut := _LEFT_OPEN.match(text, pieces[0][0], pieces[-1][1])):
            pieces = [(*cut.span(), False)]  # a missing quotation mark spoils one line, not the rest of the file
        found += pieces
        done = pieces[-1][1] if pieces else done
        searched = max(done, at + 1)
    return found


def _lexed(text: str, start: int, opener: int, language: str) -> Iterator[Island]:
    """The pieces of the comment or string that includes the opener, if there is one."""
    # A comma tells the lexer that this is not the start of a line, where a docstring or a command may begin.
    lead = "" if text[max(0, start - LOOK_BACK) : start].rstrip(" \t")[-1:] in ("", "\n") else ","
    first, comment, depth, at = -1, False, 0, start - len(lead)
    for _, kind, token in lexer_of(language).get_tokens_unprocessed(f"{lead}{text[start : start + LONGEST]}\n"):
        if not token:
            continue
        is_comment, is_string, interpolates = _roles(kind)
        if first >= 0 and not (is_comment if comment else is_string):
            yield first, min(at, len(text)), comment
            first = -1
        if first < 0 and at > opener and depth <= 0:
            return
        if first < 0 and (is_comment or is_string):
            first, comment = at, is_comment
        if interpolates:
            depth += token.count("{") - token.count("}") + (token == "\\(") - (token == ")")
        at += len(token)
    if first >= 0:
        yield first, min(at, len(text)), comment


@cache
def _roles(kind: _TokenType) -> tuple[bool, bool, bool]:
    """A docstring is a comment, and a preprocessor's line is code."""
    is_comment = kind in String.Doc or (kind in Comment and kind not in (Comment.Preproc, Comment.PreprocFile))
    return is_comment, kind in String and not is_comment, kind in String.Interpol
