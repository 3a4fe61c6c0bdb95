"""Notebooks, Jupyter's and R Markdown's: what was typed into the cells, not what they printed."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from plagcheck.reading import source
from plagcheck.reading.draft import Draft
from plagcheck.sections import BETWEEN, Section

Cell = tuple[str, str]  # its programming language, or "" for Markdown, and what was typed

_KEY = re.compile(r'"(?:nbformat|cell_type)"\s*:')
_FENCE = re.compile(r"^[ \t]*+```++[ \t]*+(?:\{(\w+)[^\n]*)?\r?$\n?", re.MULTILINE)


def is_notebook(text: str) -> bool:
    """True of a notebook that was cut short, too, so that it is refused and not compared as JSON."""
    return bool(re.match(r'\s*\{\s*"', text) and _KEY.search(text))


def jupyter_cells(text: str) -> Iterator[Cell]:
    notebook = json.loads(text)
    about = notebook.get("metadata") or {}
    called = (about.get("language_info") or {}).get("name") or (about.get("kernelspec") or {}).get("language")
    language = source.language_called(called or "") or "python"
    for sheet in notebook.get("worksheets") or [notebook]:  # before version 4, cells were kept in worksheets
        for cell in sheet["cells"]:
            yield language * (cell.get("cell_type") == "code"), "".join(cell.get("source") or cell.get("input") or "")


def chunks(text: str) -> Iterator[Cell]:
    """The cells of R Markdown and Quarto, in which code that runs is fenced, with its language in braces."""
    language, done = "", 0
    for fence in _FENCE.finditer(text):
        if language or source.language_called(fence[1] or ""):
            yield language, text[done : fence.start()]
            language, done = "" if language else source.language_called(fence[1]), fence.end()
    yield language, text[done:]


def add(cells: Iterable[Cell], draft: Draft) -> None:
    """Neighbouring cells of one kind are one section, so that splitting a cell hides nothing."""
    from plagcheck.reading import markdown

    for language, alike in groupby((cell for cell in cells if cell[1].strip()), key=lambda cell: cell[0]):
        typed = [text for _, text in alike]
        if language:
            source.add(BETWEEN.join(typed).lstrip(), language, draft)
            continue
        start = draft.next_start
        for text in typed:
            markdown.add(text, draft)
        if draft.length > start:
            draft.sections.append(Section(start, draft.length, name=draft.name))
