"""Dot products of 8-bit vectors. NumPy would first make floats of them, and take three times as long."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.paraphrase.runtime import kept_graph, require_runtime, session

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

ZERO = 128  # the unsigned byte that stands for 0


def products(first: Array, second: Array, step: float) -> Array:
    """`first @ second.mT`, for two stacks of matrices whose bytes count so many steps from `ZERO`."""
    return _session().run(None, {"first": first, "second": second, "step": np.array(step, np.float32)})[0]


@cache
def _session() -> "InferenceSession":
    require_runtime()
    return session(kept_graph("products", _graph))


def _graph() -> bytes:
    from onnx.parser import parse_model

    model = parse_model(f"""
        <ir_version: 8, opset_import: ["" : 17, "com.microsoft" : 1]>
        products (uint8[?, ?, ?] first, uint8[?, ?, ?] second, float step) => (float[?, ?, ?] result)
        <uint8 zero = {{{ZERO}}}>
        {{
            turned = Transpose <perm = [0, 2, 1]> (second)
            result = com.microsoft.MatMulIntegerToFloat (first, turned, step, step, zero, zero)
        }}
    """)
    return bytes(model.SerializeToString())
