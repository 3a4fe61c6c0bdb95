"""Make an 8-bit ONNX model from a BERT or MPNet checkpoint, for a model that can be had only as safetensors."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from plagcheck.arrays import Array

RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators
BLOCK = 128  # numbers that share a scale; with one scale for a whole sentence, a few outliers spoil MPNet's vectors
ROWS = 20_000  # of the vocabulary, quantized at once, which bounds the memory
# What each architecture calls the query, key, value, output and normalization of its attention.
ATTENTION = {
    "bert": ("self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"),
    "mpnet": ("attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"),
}


def to_onnx(config_path: Path, weights_path: Path, most_tokens: int) -> bytes:
    """The encoder, from one sentence's `input_ids` to a vector for each token."""
    config = json.loads(config_path.read_text(encoding="utf-8"))
    if config["model_type"] not in ATTENTION or config["hidden_act"] != "gelu":
        raise ValueError("Only BERT and MPNet models can be converted.")
    with safe_open(weights_path, "np") as weights:
        graph = _Graph(weights, config)
        hidden, bias = graph.embeddings(), graph.distance_bias(most_tokens)
        for layer in range(config["num_hidden_layers"]):
            hidden = graph.layer(hidden, bias, f"encoder.layer.{layer}")
    return graph.serialized(hidden)


def _quantized(rows: Array) -> tuple[Array, Array]:
    """Each row, along the last axis, as 8-bit numbers, and its scale."""
    scales = np.abs(rows).max(axis=-1).clip(min=1e-9) / 127
    return np.rint(rows / scales[..., None]).astype(np.int8), scales


def _distance_buckets(tokens: int) -> Array:
    """MPNet's class for each two positions, as in T5: 16 a side, exact up to 8 apart, then logarithmic up to 128."""
    ahead = np.arange(tokens) - np.arange(tokens)[:, None]
    distance = np.abs(ahead)
    far = 8 + (2 * np.log2(distance.clip(min=8) / 8)).astype(int)
    return 16 * (ahead > 0) + np.where(distance < 8, distance, far.clip(max=15))


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Any, config: dict[str, Any]) -> None:
        self._weights, self._config = weights, config
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []
        self._length = self._add("Shape", "input_ids", start=1)

    def serialized(self, output: str) -> bytes:
        inputs = [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, [1, "tokens", self._config["hidden_size"]])]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)]
        return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())

    def embeddings(self) -> str:
        table = self._weights.get_slice("embeddings.word_embeddings.weight")
        size = table.get_shape()[0]
        parts = [_quantized(table[start : min(start + ROWS, size)]) for start in range(0, size, ROWS)]
        words, scales = (np.concatenate(column) for column in zip(*parts, strict=True))
        word = self._add("Cast", self._add("Gather", words, "input_ids"), to=TensorProto.FLOAT)
        word = self._add("Mul", word, self._add("Gather", scales[:, None], "input_ids"))
        places = self._get("embeddings.position_embeddings.weight")
        if self._config["model_type"] == "mpnet":  # it counts places from after its padding token
            places = places[self._config["pad_token_id"] + 1 :]
        else:
            places = places + self._get("embeddings.token_type_embeddings.weight")[0]
        return self._add_and_normalize(word, self._cut(places, 0), "embeddings.LayerNorm")

    def distance_bias(self, most_tokens: int) -> str:
        """What is added to the attention between two tokens for their distance. BERT has none."""
        if self._config["model_type"] != "mpnet":
            return ""
        table = self._get("encoder.relative_attention_bias.weight")[_distance_buckets(most_tokens)]
        return self._cut(self._cut(table.transpose(2, 0, 1)[None], 2), 3)

    def layer(self, hidden: str, bias: str, name: str) -> str:
        *asked, output, norm = (f"{name}.attention.{part}" for part in ATTENTION[self._config["model_type"]])
        inputs = (*(self._dense(hidden, part) for part in asked), "", "", bias)
        attended = self._add(
            "MultiHeadAttention", *inputs, domain=RUNTIME, num_heads=self._config["num_attention_heads"]
        )
        hidden = self._add_and_normalize(self._dense(attended, output), hidden, norm)
        wide = self._add("Gelu", self._dense(hidden, f"{name}.intermediate.dense"), domain=RUNTIME)
        return self._add_and_normalize(self._dense(wide, f"{name}.output.dense"), hidden, f"{name}.output.LayerNorm")

    def _cut(self, table: str | Array, axis: int) -> str:
        """As many along the axis as the sentence has tokens."""
        return self._add("Slice", table, np.array([0]), self._length, np.array([axis]))

    def _dense(self, hidden: str, name: str) -> str:
        weights = self._get(f"{name}.weight")
        outputs, inputs = weights.shape
        blocks, scales = _quantized(weights.reshape(outputs, -1, BLOCK))
        operands = hidden, blocks.view(np.uint8) ^ 0x80, scales, "", "", self._get(f"{name}.bias")  # 128 stands for 0
        shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK}
        return self._add("MatMulNBits", *operands, domain=RUNTIME, accuracy_level=4, **shape)  # 4: multiply in 8 bits

    def _add_and_normalize(self, one: str, other: str, name: str) -> str:
        scale, bias, total = self._get(f"{name}.weight"), self._get(f"{name}.bias"), self._add("Add", one, other)
        return self._add("LayerNormalization", total, scale, bias, epsilon=self._config["layer_norm_eps"])

    def _get(self, name: str) -> Array:
        return self._weights.get_tensor(name)

    def _add(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, value: Array) -> str:
        self._constants.append(numpy_helper.from_array(value, f"constant{len(self._constants)}"))
        return self._constants[-1].name
