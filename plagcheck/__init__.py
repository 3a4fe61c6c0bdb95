"""Find copied work in a class's assignments."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plagcheck.archive.duplicates import dedupe
    from plagcheck.matching.compare import compare
    from plagcheck.matching.passages import align
    from plagcheck.matching.settings import Settings
    from plagcheck.reading import ReadError, read

__all__ = ["ReadError", "Settings", "align", "compare", "dedupe", "read"]
__version__ = "0.2.0"

_HOMES = {
    "ReadError": "reading",
    "Settings": "matching.settings",
    "align": "matching.passages",
    "compare": "matching.compare",
    "dedupe": "archive.duplicates",
    "read": "reading",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `--help` and the reader processes do not wait for NumPy and SciPy."""
    if name not in _HOMES:
        raise AttributeError(f"module 'plagcheck' has no attribute {name!r}")
    return getattr(import_module(f"plagcheck.{_HOMES[name]}"), name)
