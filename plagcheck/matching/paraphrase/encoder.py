"""The layers of a BERT-like model as an ONNX graph. A subclass says how weights are read and multiplied."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from plagcheck.arrays import Array

RUNTIME = "com.microsoft"  # ONNX Runtime's own operators. Version 1.23 lacks the standard QuantizeLinear of opset 23
# What each architecture calls the query, key, value, output and normalization of its attention.
ATTENTION = {
    "bert": ("self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"),
    "mpnet": ("attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"),
}


class Encoder(ABC):
    """Each method adds nodes, and returns the name of their result.

    The graph takes `input_ids`, a row for each of some sentences of one length. No row's result depends on another's.
    """

    def __init__(self, config: dict[str, Any]) -> None:
        self._config = config
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []
        self._length = self.add("Shape", "input_ids", start=1)

    @abstractmethod
    def weights(self, name: str) -> Array: ...

    @abstractmethod
    def words(self) -> str:
        """A vector for each of the `input_ids`."""

    @abstractmethod
    def dense(self, hidden: str, name: str) -> str: ...

    def serialized(self, most_tokens: int) -> bytes:
        hidden, bias = self._embeddings(), self._distance_bias(most_tokens)
        for layer in range(self._config["num_hidden_layers"]):
            hidden = self._layer(hidden, bias, f"encoder.layer.{layer}")
        ids = helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["sentences", "tokens"])
        output = helper.make_tensor_value_info(hidden, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "encoder", [ids], [output], self._constants)
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid(RUNTIME, 1)]
        return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=11).SerializeToString())

    def add(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _embeddings(self) -> str:
        places = self.weights("embeddings.position_embeddings.weight")
        if self._config["model_type"] == "mpnet":  # it counts places from after its padding token
            places = places[self._config["pad_token_id"] + 1 :]
        else:
            places = places + self.weights("embeddings.token_type_embeddings.weight")[0]
        return self._add_and_normalize(self.words(), self._cut(places, 0), "embeddings.LayerNorm")

    def _distance_bias(self, most_tokens: int) -> str:
        """What is added to the attention between two tokens for their distance. BERT has none."""
        if self._config["model_type"] != "mpnet":
            return ""
        table = self.weights("encoder.relative_attention_bias.weight")[_distance_buckets(most_tokens)]
        return self._cut(self._cut(table.transpose(2, 0, 1)[None], 2), 3)

    def _layer(self, hidden: str, bias: str, name: str) -> str:
        *asked, output, norm = (f"{name}.attention.{part}" for part in ATTENTION[self._config["model_type"]])
        heads = dict.fromkeys(["q_num_heads", "kv_num_heads"], self._config["num_attention_heads"])
        attended = self.add("Attention", *(self.dense(hidden, part) for part in asked), bias, **heads)
        hidden = self._add_and_normalize(self.dense(attended, output), hidden, norm)
        wide = self.add("Gelu", self.dense(hidden, f"{name}.intermediate.dense"), domain=RUNTIME)
        return self._add_and_normalize(self.dense(wide, f"{name}.output.dense"), hidden, f"{name}.output.LayerNorm")

    def _cut(self, table: str | Array, axis: int) -> str:
        """As many along the axis as a sentence has tokens."""
        return self.add("Slice", table, np.array([0]), self._length, np.array([axis]))

    def _add_and_normalize(self, one: str, other: str, name: str) -> str:
        scale, bias, total = self.weights(f"{name}.weight"), self.weights(f"{name}.bias"), self.add("Add", one, other)
        return self.add("LayerNormalization", total, scale, bias, epsilon=self._config["layer_norm_eps"])

    def _constant(self, value: Array) -> str:
        self._constants.append(numpy_helper.from_array(value, f"constant{len(self._constants)}"))
        return self._constants[-1].name


def _distance_buckets(tokens: int) -> Array:
    """MPNet's class for each two positions, as in T5: 16 a side, exact up to 8 apart, then logarithmic up to 128."""
    ahead = np.arange(tokens) - np.arange(tokens)[:, None]
    distance = np.abs(ahead)
    far = 8 + (2 * np.log2(distance.clip(min=8) / 8)).astype(int)
    return 16 * (ahead > 0) + np.where(distance < 8, distance, far.clip(max=15))
