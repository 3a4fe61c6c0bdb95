"""Shared by the readers' tests: model-written samples, reading in this process, and breaking files at random."""

import io
import re
import shutil
import zipfile

import pytest

from plagcheck.reading import Limits, ReadError
from plagcheck.reading.formats import read_bytes
from tests.support import documents

ESSAY = """\
The river rose in the night and took the old bridge with it, so that by morning the two halves of the town could only \
shout at one another across the water. Nobody had drowned, but the baker was on one side and his oven on the other.

For a week the children were rowed to school by a retired postman who charged one apple a trip. The council met twice, \
agreed that something should be done, and went home for lunch.

When the army finally laid a steel span over the gap, several people admitted that they would miss the boat."""

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="tesseract is not installed")


def parse(data, name="", **limits):
    return read_bytes(data, Limits(**limits), name)


def marked(document, *roles):
    """The text under each mark of those roles."""
    return [document.text[mark.start : mark.end] for mark in document.marks if mark.role in roles]


def refusal(data, **limits):
    with pytest.raises(ReadError) as raised:
        parse(data, **limits)
    return raised.value


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def mutate(data, rng):
    """A ZIP is mostly broken from within, or its checksum would stop everything before the parser."""
    if data.startswith(b"PK") and rng.random() < 0.85:
        parts = members(data)
        name = rng.choices(list(parts), [1 + 9 * bool(re.search("ocument|content|slide", name)) for name in parts])[0]
        is_xml = parts[name].startswith(b"<") and rng.random() < 0.7
        parts[name] = _mutate_values(parts[name], rng) if is_xml else _mutate_bytes(parts[name], rng)
        return documents.zipped(parts)
    return _mutate_values(data, rng) if rng.random() < 0.3 else _mutate_bytes(data, rng)


def _mutate_values(data, rng):
    """Odd values in a file that is still well formed."""
    odd = [b"", b"0", b"-1", b"0.00001", b"9" * 30, b"FFFFFF", b"../../x", b"\xc2\xb2"]
    return re.sub(rb'(?<==")[^"]*(?=")|\b\d+\b', lambda old: rng.choice(odd) if rng.random() < 0.03 else old[0], data)


def _mutate_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 2, 8])):
        at, size = rng.randrange(len(data) + 1), rng.choice([1, 4, 64])
        other = rng.randrange(len(data) + 1)
        data[at : at + size] = rng.choice([b"", rng.randbytes(size), b"\xff" * size, data[other : other + size] * 2])
    return bytes(data[: rng.randrange(len(data) + 1)] if rng.random() < 0.1 else data)
