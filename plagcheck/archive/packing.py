"""A document as compressed bytes to store."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from cramjam import brotli

from plagcheck.sections import Content, Mark, Section

VERSION = 1
LEVEL = 5  # a tenth smaller than zlib or zstd on an essay; higher levels gain little and are slow


def pack(content: Content, about: Mapping[str, Any] | None = None) -> bytes:
    """`about` is anything else to keep with it, as JSON. No dictionary is shared, as one would outlive an erasure."""
    extras = {"sections": [asdict(section) for section in content.sections], "marks": content.marks, "about": about}
    head = json.dumps([VERSION, {name: value for name, value in extras.items() if value}])
    return bytes(brotli.compress(f"{head}\n{content.text}".encode(errors="replace"), LEVEL))


def unpack(data: bytes) -> tuple[Content, dict[str, Any]]:
    head, _, text = bytes(brotli.decompress(data)).decode().partition("\n")
    _version, extras = json.loads(head)
    sections = tuple(Section(**section) for section in extras.get("sections", ()))
    return Content(text, sections, tuple(Mark(*mark) for mark in extras.get("marks", ()))), extras.get("about", {})
