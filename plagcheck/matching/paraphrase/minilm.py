"""The default model's weights, in a graph that is faster than the one in its file.

That graph rounds to 8 bits by the range of each run's numbers, so it must read one sentence at a time. This one rounds
by fixed ranges, and reads many.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from plagcheck.arrays import Array
from plagcheck.matching.paraphrase.encoder import RUNTIME, Encoder

CONFIG = {"model_type": "bert", "num_hidden_layers": 6, "num_attention_heads": 12, "layer_norm_eps": 1e-12}
# The numbers that each dense layer is given. A wider range cuts off fewer outliers, and rounds the rest more coarsely.
RANGES = {
    "attention.self": (-5.5, 10.5),
    "attention.output": (-3, 3),
    "intermediate": (-9, 16),
    "output": (-0.17, 8),
}


class MiniLM(Encoder):
    def __init__(self, path: Path) -> None:
        super().__init__(CONFIG)
        self._rounded: dict[str, str] = {}
        graph = onnx.load(path).graph
        self._arrays = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
        # The file's matrices have only numbers for names, but the nodes that use them are named after their layers.
        self._matrices = {
            ".".join(node.name.split("/")[1:-1]): node.input[1].removesuffix("_quantized")
            for node in graph.node
            if node.op_type == "MatMulInteger"
        }

    def weights(self, name: str) -> Array:
        if name in self._arrays:
            return self._arrays[name]
        whole, scale, zero = self._quantized(name)
        return (whole.astype(np.float32) - zero) * scale

    def words(self) -> str:
        table, scale, zero = self._quantized("embeddings.word_embeddings.weight")
        return self.add("DequantizeLinear", self.add("Gather", table, "input_ids"), scale, zero, domain=RUNTIME)

    def dense(self, hidden: str, name: str) -> str:
        low, high = next(ends for part, ends in RANGES.items() if f".{part}." in name)
        step, zero = np.array((high - low) / 255, np.float32), np.array(round(-255 * low / (high - low)), np.uint8)
        matrix, scales, _ = self._quantized(self._matrices[name])
        if hidden not in self._rounded:  # the query, key and value share it
            self._rounded[hidden] = self.add("QuantizeLinear", hidden, step, zero, domain=RUNTIME)
        operands = self._rounded[hidden], matrix, step, scales, zero, ""
        return self.add("MatMulIntegerToFloat", *operands, self.weights(f"{name}.bias"), domain=RUNTIME)

    def _quantized(self, name: str) -> tuple[Array, Array, Array]:
        return self._arrays[f"{name}_quantized"], self._arrays[f"{name}_scale"], self._arrays[f"{name}_zero_point"]
