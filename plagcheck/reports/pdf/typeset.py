"""Runs Typst. Everything that a user wrote travels as JSON, so it is never read as markup."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from plagcheck.reports.data import CONTROL

_UNBROKEN = re.compile(r"[!-~\u00c0-\u024f\u0370-\u052f•]{30}(?=\S)")


def typeset(template: str, content: dict[str, Any]) -> bytes:
    """In a process of its own, since Typst keeps about a megabyte for every page that it has set."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("worker.py")), template]
    data = json.dumps(_printable(content), ensure_ascii=False).encode()
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def _printable(value: Any) -> Any:
    """Also lets a line break inside a very long word, which would otherwise run off the page."""
    if isinstance(value, str):
        return _UNBROKEN.sub("\\g<0>\u200b", CONTROL.sub(" ", value))
    if isinstance(value, dict):
        return {key: _printable(item) for key, item in value.items()}
    return [_printable(item) for item in value] if isinstance(value, list | tuple) else value
