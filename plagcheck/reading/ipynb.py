"""Jupyter notebooks: what was typed into the cells, not what they printed."""

import json
import re

_KEY = re.compile(r'"(?:nbformat|cell_type)"\s*:')


def is_notebook(text: str) -> bool:
    """True of a notebook that was cut short, too, so that it is refused and not compared as JSON."""
    return bool(re.match(r'\s*\{\s*"', text) and _KEY.search(text))


def cell_sources(text: str) -> list[str]:
    notebook = json.loads(text)
    sheets = notebook.get("worksheets") or [notebook]  # before version 4, cells were kept in worksheets
    sources = ("".join(cell.get("source") or cell.get("input") or "") for sheet in sheets for cell in sheet["cells"])
    return [re.sub(r"data:image/[\w+.-]+;base64,[\w+/=]+", "", source) for source in sources if source.strip()]
