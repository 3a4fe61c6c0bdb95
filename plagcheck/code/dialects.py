"""What is particular to each programming language. Pygments knows its comments, strings and keywords."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Keyword, Operator


@dataclass(frozen=True)
class Dialect:
    openers: str  # matches wherever a comment or a string may begin, and the lexer is then asked
    imports: str  # matches an import, from the start of its line
    by_lines: bool = False  # the end of a line ends a statement
    long_strings: bool = False  # an ordinary string may run over several lines
    any_case: bool = False  # letter case means nothing
    assigns: bool = True  # `=` assigns


_SLASHES, _HASH = r"""["']|/[/*]""", r"""["'#]"""
_C = Dialect(_SLASHES + r"|#if 0", r"#[ \t]*(?:include|pragma)\b.*|using[ \t]+(?:namespace[ \t]+\w+|\w+::[\w:]+);")
_JVM = r"(?:import|package)[ \t]+[^;\n]+;?"
_SCRIPT = Dialect(
    r"""["'`/]""",
    r"""import\b[^;'"(]{0,500}['"].*?['"];?|(?:const|let|var)\b[^=;]{0,500}=[ \t]*require\([^)\n]*\);?""",
    by_lines=True,
)
_NONE = r"(?!)"

# The keys are `Section.language`, and Pygments' names too.
DIALECTS = {
    "c": _C,
    "cpp": _C,
    "csharp": Dialect(_SLASHES, r"(?:global )?using[ \t]+[\w. =]+;"),
    "dart": Dialect(_SLASHES, _JVM),
    "go": Dialect(_SLASHES + "|`", r"import[ \t]*\([^)]{0,2000}\)|" + _JVM, by_lines=True),
    "haskell": Dialect(r"""["']|--|\{-""", r"import\b.*", by_lines=True, assigns=False),
    "java": Dialect(_SLASHES, _JVM),
    "javascript": _SCRIPT,
    "julia": Dialect(_HASH, r"(?:using|import)\b.*", by_lines=True, long_strings=True),
    "kotlin": Dialect(_SLASHES, _JVM, by_lines=True),
    "matlab": Dialect(r"""["'%]""", r"import[ \t].*", by_lines=True),
    "php": Dialect(
        _SLASHES + "|#|<<<", r"(?:use|namespace|(?:require|include)(?:_once)?)\b[^;{\n]+;", long_strings=True
    ),
    "python": Dialect(_HASH, r"from[ \t]+\S+[ \t]+import[ \t]*(?:\([^)]{0,2000}\)|[^;\n]*)|import[ \t][^;\n]*", True),
    "r": Dialect(_HASH, r"(?:library|require|install\.packages)\([^)\n]*\)", by_lines=True, long_strings=True),
    "ruby": Dialect(_HASH + "|=begin", r"require(?:_relative)?\b.*", by_lines=True, long_strings=True),
    "rust": Dialect(_SLASHES, r"(?:pub )?(?:use|extern crate)[ \t][^;]{0,2000};", long_strings=True),
    "scala": Dialect(_SLASHES, _JVM, by_lines=True),
    "sql": Dialect(r"'|--|/\*", _NONE, long_strings=True, any_case=True, assigns=False),
    "swift": Dialect(_SLASHES, _JVM, by_lines=True),
    "typescript": _SCRIPT,
}


@cache
def lexer_of(language: str) -> Lexer:
    return get_lexer_by_name(language, startinline=True)  # PHP's would otherwise wait for `<?php`


@cache
def imports_of(language: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t]*+(?:{DIALECTS[language].imports})", re.MULTILINE)


@lru_cache(maxsize=1 << 16)
def is_keyword(word: str, language: str) -> bool:
    """Built-in functions are not: `sum` and `list` are favourite names for variables."""
    for ending in (" x", " (x)"):  # some are known only by what follows them
        kind, text = next(
            (kind, text) for _, kind, text in lexer_of(language).get_tokens_unprocessed(word + ending) if text
        )
        if (kind in Keyword or kind in Operator.Word) and text.strip() == word:
            return True
    return False
