"""Bytes in any encoding to text."""

import chardet

from plagcheck.reading import refusals


def encoding_of(data: bytes) -> str | None:
    return chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]


def decode(data: bytes) -> str:
    """Raises ReadError for bytes that are not text."""
    encoding = encoding_of(data)
    if encoding is None:
        raise refusals.unknown_format()
    return data.decode(encoding, "replace").removeprefix("\ufeff")
