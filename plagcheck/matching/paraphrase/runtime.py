"""Start ONNX Runtime on a graph. It is imported on first use, so other work never waits for it."""

import os
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from plagcheck.messages import Message

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

GRAPH_FORMAT = 2  # raise it when any graph is built differently, so that kept ones are built again


class ModelUnavailable(Exception):
    """The sentence model cannot be had. The message says why."""


def require_runtime() -> None:
    if not find_spec("onnxruntime"):
        raise ModelUnavailable(Message("matching.no_runtime"))


def session(graph: Path | bytes) -> "InferenceSession":
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # batches run side by side instead, which wastes less
    options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def kept_path(name: str) -> Path:
    from huggingface_hub.constants import HF_ASSETS_CACHE

    return Path(HF_ASSETS_CACHE, "plagcheck", f"{name}-{GRAPH_FORMAT}.onnx")


def is_there(path: Path) -> bool:
    """False too where the cache is closed to this user, as a service's home folder may be."""
    return os.access(path, os.R_OK)


def kept_graph(name: str, build: Callable[[], bytes]) -> Path | bytes:
    """Building takes a second or more, so the result is kept in Hugging Face's cache if that can be written to."""
    if is_there(kept := kept_path(name)):
        return kept
    graph = build()
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        draft = kept.with_suffix(f".{uuid4().hex}")
        draft.write_bytes(graph)
        draft.replace(kept)
    return graph
