"""Source code, which is known by its file's name."""

import re
from pathlib import PurePosixPath

from plagcheck.reading.draft import Draft
from plagcheck.sections import CODE, Section

_SUFFIXES = {
    "c": "c",
    "cpp": "cpp cc cxx c++ h hh hpp hxx ino cu",
    "csharp": "cs",
    "dart": "dart",
    "go": "go",
    "haskell": "hs",
    "java": "java pde",
    "javascript": "js mjs cjs jsx",
    "julia": "jl",
    "kotlin": "kt",
    "matlab": "m",
    "php": "php",
    "python": "py pyw",
    "r": "r",
    "ruby": "rb",
    "rust": "rs",
    "scala": "scala",
    "sql": "sql",
    "swift": "swift",
    "typescript": "ts mts tsx",
}
LANGUAGES = {f".{suffix}": language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_OTHER_NAMES = {"c#": "csharp", "octave": "matlab"}

# For code in a text file: lines that only a program of that language has. The first language that fits wins.
_SIGNS = {
    "cpp": r"#[ \t]*include[ \t]*[<\"]",
    "csharp": r"using System[.;]",
    "java": r"import javax?\.|public (?:final )?class \w+|public static void main",
    "python": r"def \w+\(.*\).*:[ \t\r]*$",
}
_CODE_LINE = re.compile(r"[;{}):\]]\s*$|^\s*(?:#|//|/?\*|import |return\b)|\w ?[-+*/]?= ?\S")
MOSTLY = 0.8  # of a text file's lines that must look like code
_NUMBERED = re.compile(r"(?: ?\(\d+\)|-\d+)$")  # what a browser or an LMS adds to a name that is taken


def programming_language(name: str) -> str:
    """Empty unless this is the name of a source file. Some sites take one only as `main.py.txt`."""
    return LANGUAGES.get(PurePosixPath(_NUMBERED.sub("", name.lower().removesuffix(".txt"))).suffix, "")


def language_called(name: str) -> str:
    """From what a notebook calls it, such as "Python3" or "C++17". Empty if it is not known."""
    name = name.lower().rstrip("0123456789")
    return name if name in _SUFFIXES else _OTHER_NAMES.get(name) or LANGUAGES.get(f".{name}", "")


def language_in(text: str) -> str:
    """Of a text file that is a program and nothing else, or else empty."""
    beginning = text[:4096]
    for language, sign in _SIGNS.items():
        if re.search(rf"^[ \t]*+(?:{sign})", beginning, re.MULTILINE):
            lines = [line for line in beginning.splitlines() if line.strip()]
            return language if sum(bool(_CODE_LINE.search(line)) for line in lines) >= MOSTLY * len(lines) else ""
    return ""


def sections_of(text: str) -> tuple[Section, ...]:
    """Of a text that was pasted: none unless it is a program."""
    return (Section(0, len(text), CODE, language=language),) if (language := language_in(text)) else ()


def add(text: str, language: str, draft: Draft) -> None:
    start, end = draft.append(text)
    if start < end:
        blank_lines = text.count("\n", 0, len(text) - len(text.lstrip()))
        draft.sections.append(Section(start, end, CODE, draft.name, language=language, first_line=1 + blank_lines))
