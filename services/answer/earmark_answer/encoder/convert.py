"""Turns a BERT or DeBERTa classifier's safetensors into an 8-bit ONNX graph, without PyTorch.

The graph reads one pair of texts at a time, so it needs no padding and no mask.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from earmark_answer.encoder.cross_encoder import GRAPH, WORDS
from earmark_answer.encoder.tokens import MAX_TOKENS

Array = NDArray[Any]

_BLOCK = 128


def convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_text())
    with safe_open(source / "model.safetensors", "np") as tensors:
        network = {"bert": _Bert, "deberta-v2": _Deberta}[config["model_type"]](config, tensors)
        network.tensor("embeddings.word_embeddings.weight").astype("<f2").tofile(target / WORDS)
        graph = network.build()
    onnx.save(graph, target / GRAPH, save_as_external_data=True, location=f"{GRAPH}.data")
    shutil.copy(source / "tokenizer.json", target)


class _Network:
    """What the two families share. Names in the graph are strings; constants are arrays."""

    prefix: str
    projections: tuple[str, str, str]

    def __init__(self, config: dict[str, Any], tensors: Any) -> None:
        self.config, self.tensors = config, tensors
        self.width: int = config["hidden_size"]
        self.heads: int = config["num_attention_heads"]
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def embed(self) -> str:
        raise NotImplementedError

    def attention_scores(self, layer: str, queries: str, keys: str) -> str:
        raise NotImplementedError

    def build(self) -> onnx.ModelProto:
        states = self.normed(self.embed(), "embeddings.LayerNorm")
        layers = self.config["num_hidden_layers"]
        for number in range(layers):
            states = self.layer(states, f"encoder.layer.{number}", last=number == layers - 1)
        activation = "Tanh" if self.prefix == "bert" else "Gelu"
        pooled = self.op(activation, self.dense(states, "pooler.dense"))
        logits = self.op("MatMul", pooled, self.weights("classifier.weight").T)
        logits = self.op("Add", logits, self.weights("classifier.bias"))
        inputs = [
            helper.make_tensor_value_info("words", TensorProto.FLOAT, ["n", self.width]),
            helper.make_tensor_value_info("segments", TensorProto.INT64, ["n"]),
            helper.make_tensor_value_info("places", TensorProto.INT64, ["n"]),
        ]
        outputs = [helper.make_tensor_value_info(logits, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self.nodes, self.prefix, inputs, outputs, self.constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def layer(self, states: str, name: str, last: bool) -> str:
        queries, keys, values = (
            self.by_head(self.dense(states, f"{name}.attention.self.{projection}"))
            for projection in self.projections
        )
        attention = self.op("Softmax", self.attention_scores(name, queries, keys))
        heard = self.op("Transpose", self.op("MatMul", attention, values), perm=[1, 0, 2])
        heard = self.op("Reshape", heard, np.array([-1, self.width]))
        if last:  # Only the first token is classified.
            heard, states = (self.op("Gather", rows, np.array([0])) for rows in (heard, states))
        states = self.op("Add", states, self.dense(heard, f"{name}.attention.output.dense"))
        states = self.normed(states, f"{name}.attention.output.LayerNorm")
        wide = self.op("Gelu", self.dense(states, f"{name}.intermediate.dense"))
        states = self.op("Add", states, self.dense_in_blocks(wide, f"{name}.output.dense"))
        return self.normed(states, f"{name}.output.LayerNorm")

    def by_head(self, rows: str) -> str:
        split = self.op("Reshape", rows, np.array([0, self.heads, -1]))
        return self.op("Transpose", split, perm=[1, 0, 2])

    def dot(self, left: str, right: str) -> str:
        return self.op("MatMul", left, self.op("Transpose", right, perm=[0, 2, 1]))

    def normed(self, rows: str, name: str) -> str:
        scale, bias = self.weights(f"{name}.weight"), self.weights(f"{name}.bias")
        epsilon = self.config["layer_norm_eps"]
        return self.op("LayerNormalization", rows, scale, bias, epsilon=epsilon)

    def dense(self, rows: str, name: str) -> str:
        """Each token has its own scale: one for all of them is ruined by DeBERTa's outliers."""
        weight = self.weights(f"{name}.weight")
        # Seven bits, since sums of eight overflow on x86 processors that lack VNNI.
        steps = np.abs(weight).max(axis=1) / 63
        quantised = np.round(weight.T / steps).astype(np.int8)
        largest = self.op("ReduceMax", self.op("Abs", rows), np.array([1]))
        level = self.op("Div", rows, largest)
        product = self.op("DynamicQuantizeMatMul", level, quantised, steps, domain="com.microsoft")
        return self.op("Add", self.op("Mul", product, largest), self.weights(f"{name}.bias"))

    def dense_in_blocks(self, rows: str, name: str) -> str:
        """Slower, with a scale for each block of inputs. The widest outliers need it."""
        weight = self.weights(f"{name}.weight")
        outputs, inputs = weight.shape
        blocks = weight.reshape(outputs, -1, _BLOCK)
        steps = np.abs(blocks).max(axis=2) / 127
        quantised = (np.round(blocks / steps[..., None]) + 128).astype(np.uint8)
        layout = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        product = self.op("MatMulNBits", rows, quantised, steps, domain="com.microsoft", **layout)
        return self.op("Add", product, self.weights(f"{name}.bias"))

    def op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def constant(self, array: Array) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def tensor(self, name: str) -> Array:
        inner = f"{self.prefix}.{name}"
        return np.asarray(self.tensors.get_tensor(inner if inner in self.tensors.keys() else name))  # noqa: SIM118

    def weights(self, name: str) -> Array:
        return self.tensor(name).astype(np.float32)


class _Bert(_Network):
    prefix = "bert"
    projections = ("query", "key", "value")

    def embed(self) -> str:
        places = self.op("Gather", self.weights("embeddings.position_embeddings.weight"), "places")
        kinds = self.op(
            "Gather", self.weights("embeddings.token_type_embeddings.weight"), "segments"
        )
        return self.op("Sum", "words", places, kinds)

    def attention_scores(self, layer: str, queries: str, keys: str) -> str:
        scale = np.array((self.width / self.heads) ** -0.5, np.float32)
        return self.op("Mul", self.dot(queries, keys), scale)


class _Deberta(_Network):
    """Adds to each score how the query suits the key's distance, and the key the query's."""

    prefix = "deberta"
    projections = ("query_proj", "key_proj", "value_proj")

    def embed(self) -> str:
        column = self.op("Unsqueeze", "places", np.array([1]))
        last = self.op("ReduceMax", "places")
        rows = self.op("Add", self.op("Sub", column, "places"), last)
        self.query_rows, self.key_rows = (
            self.op("Expand", by_token, np.array([self.heads, 1, 1]))
            for by_token in (rows, self.op("Transpose", rows))
        )
        return "words"

    def attention_scores(self, layer: str, queries: str, keys: str) -> str:
        by_query = self.by_distance(queries, f"{layer}.attention.self.key_proj")
        by_query = self.op("GatherElements", by_query, self.query_rows, axis=2)
        by_key = self.by_distance(keys, f"{layer}.attention.self.query_proj")
        by_key = self.op("GatherElements", by_key, self.key_rows, axis=2)
        by_key = self.op("Transpose", by_key, perm=[0, 2, 1])
        scale = np.array((3 * self.width / self.heads) ** -0.5, np.float32)
        return self.op("Mul", self.op("Sum", self.dot(queries, keys), by_query, by_key), scale)

    def by_distance(self, tokens: str, projection: str) -> str:
        """Each token's score for each distance that a text of this length has."""
        length = self.op("Shape", tokens, start=1, end=2)
        first = self.op("Sub", np.array([MAX_TOKENS]), length)
        end = self.op("Add", np.array([MAX_TOKENS - 1]), length)
        needed = self.op("Slice", self.distances(projection), first, end, np.array([2]))
        return self.op("MatMul", tokens, self.op("Cast", needed, to=TensorProto.FLOAT))

    def distances(self, projection: str) -> Array:
        """The embeddings of distances, projected once here and not on each run."""
        # In 32 bits the last digits would follow the machine's threads, and so would the verdicts.
        table = self.weights("encoder.rel_embeddings.weight")[self.buckets()].astype(np.float64)
        table = table - table.mean(axis=1, keepdims=True)
        table /= np.sqrt(table.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        table = table * self.weights("encoder.LayerNorm.weight")
        table += self.weights("encoder.LayerNorm.bias")
        table = table @ self.weights(f"{projection}.weight").T + self.weights(f"{projection}.bias")
        return np.asarray(table.reshape(len(table), self.heads, -1).transpose(1, 2, 0), np.float16)

    def buckets(self) -> Array:
        """Near distances have a row each; far ones share rows on a logarithmic scale."""
        count, farthest = (
            self.config["position_buckets"],
            self.config["max_position_embeddings"] - 1,
        )
        near = count // 2
        distance = np.arange(1 - MAX_TOKENS, MAX_TOKENS)
        far = np.log(np.maximum(np.abs(distance), near) / near) / np.log(farthest / near)
        far = np.sign(distance) * (np.ceil(far * (near - 1)) + near)
        return np.asarray(np.where(np.abs(distance) <= near, distance, far) + count, np.int64)
