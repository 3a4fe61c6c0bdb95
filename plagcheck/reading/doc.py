"""Word 95 to 2003, and the other things that come in the same OLE container."""

import io
from collections.abc import Iterator
from typing import Any

import olefile
from office_oxide import Document, OfficeOxideError

from plagcheck.reading import refusals
from plagcheck.reading.draft import Draft

_IS_ENCRYPTED = 0x01  # in byte 11 of the WordDocument stream


def extract(data: bytes, draft: Draft) -> None:
    with olefile.OleFileIO(io.BytesIO(data)) as container:
        if container.exists("EncryptedPackage"):  # a docx or pptx with a password
            raise refusals.password()
        if container.exists("PowerPoint Document"):
            raise refusals.unknown_format("reading.old_powerpoint")
        if not container.exists("WordDocument"):
            raise refusals.unknown_format()
        if container.openstream("WordDocument").read(12)[11] & _IS_ENCRYPTED:
            raise refusals.password()
    try:
        # The tree, unlike the library's plain text, tells comments and headers from the body.
        tree = Document.from_bytes(data, "doc").to_ir()
    except OfficeOxideError as error:
        raise refusals.damaged("reading.damaged_doc") from error
    draft.author = tree["metadata"].get("author") or ""
    draft.last_editor = tree["metadata"].get("last_modified_by") or ""
    draft.created, draft.modified = (tree["metadata"].get(name) or "" for name in ("created", "modified"))
    draft.add("".join(_text([section["elements"] for section in tree["sections"]])).split("\0"))


def _text(node: Any) -> Iterator[str]:
    """The text under a node of the tree, with a NUL after each block."""
    if isinstance(node, list):
        for child in node:
            yield from _text(child)
    elif isinstance(node, dict) and node.get("marker") != "comment":
        kind = node.get("type")
        if kind == "text":
            yield node["text"]
        elif kind == "line_break":
            yield "\n"
        else:
            yield from _text(list(node.values()))
            if kind in ("paragraph", "heading"):
                yield "\0"
