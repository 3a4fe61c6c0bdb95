"""Runs Typst. Everything that a user wrote travels as JSON, so it is never read as markup."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

from plagcheck import messages
from plagcheck.controls import CONTROL
from plagcheck.messages import Message
from plagcheck.reading.limits import MB, Limits

_UNBROKEN = re.compile(r"[!-~\u00c0-\u024f\u0370-\u052f•]{30}(?=\S)")


class NotTypeset(Exception):
    """There is no PDF. The argument is the `Message` that says why."""


def typeset(template: str, content: dict[str, Any]) -> bytes:
    """In a process of its own, since Typst keeps about a megabyte for every page that it has set."""
    limits = Limits.from_env()
    worker = Path(__file__).with_name("worker.py")
    command = [sys.executable, "-P", str(worker), template, str(limits.pdf_memory_mb * MB), str(os.getpid())]
    data = as_json(content).encode()
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=limits.pdf_seconds)
    except subprocess.TimeoutExpired:
        raise NotTypeset(Message("limits.pdf_too_slow", limit=limits.pdf_seconds)) from None
    # Rust aborts when it cannot allocate, and panics when it has no room for its threads.
    if done.returncode == -signal.SIGABRT or re.search(b"MemoryError|ThreadPoolBuildError", done.stderr):
        raise NotTypeset(Message("limits.pdf_out_of_memory", limit=limits.pdf_memory_mb))
    done.check_returncode()
    return done.stdout


def as_json(content: dict[str, Any]) -> str:
    """With the templates' own sentences, in the reader's language."""
    sentences = messages.translated_from(Path(__file__).parent.glob("*.typ"))
    wording = {"language": messages.translations.language(), "sentences": sentences}
    return json.dumps(_printable(content) | wording, ensure_ascii=False)


def _printable(value: Any) -> Any:
    """Also lets a line break inside a very long word, which would otherwise run off the page."""
    if isinstance(value, str):
        return _UNBROKEN.sub("\\g<0>\u200b", CONTROL.sub(" ", value))
    if isinstance(value, dict):
        return {key: _printable(item) for key, item in value.items()}
    return [_printable(item) for item in value] if isinstance(value, list | tuple) else value
