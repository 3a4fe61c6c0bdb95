"""Make an 8-bit ONNX model from a BERT or MPNet checkpoint, for a model that can be had only as safetensors."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto
from safetensors import safe_open

from plagcheck.arrays import Array
from plagcheck.matching.paraphrase.encoder import ATTENTION, RUNTIME, Encoder

MOST_WEIGHT = 64  # more can overflow the 16-bit sums of a processor without VNNI
ROWS = 20_000  # of the vocabulary, quantized at once, which bounds the memory


class Checkpoint(Encoder):
    def __init__(self, config_path: Path, weights_path: Path) -> None:
        config = json.loads(config_path.read_text(encoding="utf-8"))
        if config["model_type"] not in ATTENTION or config["hidden_act"] != "gelu":
            raise ValueError("Only BERT and MPNet models can be converted.")
        super().__init__(config)
        self._file: Any = safe_open(weights_path, "np")

    def weights(self, name: str) -> Array:
        return self._file.get_tensor(name)

    def words(self) -> str:
        table = self._file.get_slice("embeddings.word_embeddings.weight")
        size = table.get_shape()[0]
        parts = [_quantized(table[start : min(start + ROWS, size)]) for start in range(0, size, ROWS)]
        words, scales = (np.concatenate(column) for column in zip(*parts, strict=True))
        word = self.add("Cast", self.add("Gather", words, "input_ids"), to=TensorProto.FLOAT)
        return self.add("Mul", word, self.add("Gather", scales[:, None], "input_ids"))

    def dense(self, hidden: str, name: str) -> str:
        """Each token has its own scale: with one for a whole sentence, a few outliers spoil MPNet's vectors."""
        matrix, scales = _quantized(self.weights(f"{name}.weight"), MOST_WEIGHT)
        one, zero = np.array(1, np.float32), np.array(128, np.uint8)
        step = self.add("Mul", self.add("ReduceMax", self.add("Abs", hidden), np.array([-1])), np.array(one / 127))
        whole = self.add("QuantizeLinear", self.add("Div", hidden, step), one, zero, domain=RUNTIME)
        product = self.add("MatMulIntegerToFloat", whole, matrix.T, one, scales, zero, domain=RUNTIME)
        return self.add("Add", self.add("Mul", product, step), self.weights(f"{name}.bias"))


def _quantized(rows: Array, most: int = 127) -> tuple[Array, Array]:
    """Each row as whole numbers up to `most`, and its scale."""
    scales = np.abs(rows).max(axis=1).clip(min=1e-9) / most
    return np.rint(rows / scales[:, None]).astype(np.int8), scales
