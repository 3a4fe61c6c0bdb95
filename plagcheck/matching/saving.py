"""Arrays and a JSON head as bytes that say their format's version."""

import io
import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from plagcheck.arrays import Array


def dump(version: int, head: Any, arrays: Mapping[str, Array]) -> bytes:
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, version=version, head=json.dumps(head).encode(), **arrays)
    return file.getvalue()


def load(data: bytes, newest: int) -> tuple[int, Any, dict[str, Array]]:
    """The version, the head and the arrays. Version 1 did not say its version."""
    arrays = dict(np.load(io.BytesIO(data)))
    if (version := int(arrays.pop("version", 1))) > newest:
        raise ValueError(f"This was saved in format {version}, by a later PlagCheck. Upgrade to open it.")
    return version, json.loads(arrays.pop("head").item()), arrays
