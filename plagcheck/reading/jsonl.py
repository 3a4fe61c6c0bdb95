"""A .jsonl file as many documents: one on each line, with its `text` and perhaps an `id`."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, NamedTuple

from plagcheck.reading import refusals
from plagcheck.reading.decoding import encoding_of
from plagcheck.reading.document import Document, ReadError

SAMPLE = 1 << 20  # bytes from which the encoding is told, since the file may be larger than memory
_UNDECODED = re.compile("[\udc80-\udcff]")
_ESCAPED = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Line(NamedTuple):
    number: int
    id: str  # empty if it has none
    outcome: Document | ReadError


def is_jsonl(path: PurePath) -> bool:
    return path.suffix.lower() in (".jsonl", ".ndjson")


def read_lines(file: IO[bytes]) -> Iterator[Line]:
    """Every line that is not blank. One that is no document has the reason, and the rest are still read."""
    sample = b"".join(file.readlines(SAMPLE))
    file.seek(0)
    # What begins in ASCII goes on in UTF-8, which is JSON's own encoding.
    with io.TextIOWrapper(
        file, "utf-8" if sample.isascii() else encoding_of(sample) or "utf-8", "surrogateescape"
    ) as lines:
        for number, line in enumerate(lines, 1):
            if line := line.lstrip("\ufeff").strip():
                yield Line(number, *_read(line))


def _read(line: str) -> tuple[str, Document | ReadError]:
    if not line.isascii() and _UNDECODED.search(line):
        return "", refusals.damaged("archive.wrong_encoding")
    try:
        row = {key.strip().lower(): value for key, value in json.loads(line).items()}
    except (ValueError, AttributeError, RecursionError):
        return "", refusals.damaged("archive.not_json")
    name, text = _UNSTORABLE.sub(" ", "" if row.get("id") is None else str(row["id"])).strip(), row.get("text")
    if not isinstance(text, str) or not text.strip():
        return name, refusals.no_text("archive.no_text")
    return name, Document(_UNSTORABLE.sub(" ", text) if _ESCAPED.search(line) else text)
