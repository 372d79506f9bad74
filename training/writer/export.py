"""Writes a trained writer as two int8 ONNX graphs: one reads a clause, the other takes a step."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper
from torch import Tensor, nn

from training.writer.network import (
    DECODED_SIZE,
    ENCODED_SIZE,
    EPSILON,
    INNER,
    KEY_WIDTH,
    STANDINGS,
    WIDTH,
    WORD_SIZE,
    Layer,
    Network,
)
from wsdapps.models.graph import Graph
from wsdapps.models.writer import FAR, HEAD_WIDTH, HEADS, MOST_MARKS

WEIGHT_LIMIT = 63  # seven bits: with eight, sums overflow on x86 processors that lack VNNI


def quantised(rows: Tensor, limit: int = 127) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = rows.abs().amax(1, keepdim=True).clamp(min=1e-12) / limit
    return (rows / scales).round().to(torch.int8).numpy(), scales.numpy()


class WriterGraph(Graph):
    def linear(self, states: str, *weights: Tensor) -> str:
        values, scales = quantised(torch.cat(weights), WEIGHT_LIMIT)
        return self.add("DynamicQuantizeMatMul", states, values.T, scales[:, 0])

    def split(self, states: str, *sizes: int) -> list[str]:
        return self.add_with_outputs(len(sizes), "Split", states, sizes, axis=-1)

    def norm(self, states: str, layer: nn.RMSNorm) -> str:
        return self.add("SimplifiedLayerNormalization", states, layer.weight, epsilon=EPSILON, axis=-1)

    def own_parts(self, states: str, layer: Layer) -> list[str]:
        parts = self.linear(self.norm(states, layer.own_norm), layer.query.weight, layer.key_value.weight)
        return self.split(parts, INNER, INNER, INNER)

    def attend(self, query: str, key: str, value: str, bias: str, *past: str) -> list[str]:
        inputs = query, key, value, "", "", bias, *past
        return self.add_with_outputs(1 + len(past), "MultiHeadAttention", *inputs, num_heads=HEADS, scale=1.0)

    def widened(self, states: str, layer: Layer) -> str:
        both = self.linear(self.norm(states, layer.wide_norm), layer.gate.weight, layer.widen.weight)
        gate, wide = self.split(both, len(layer.gate.weight), len(layer.widen.weight))
        wide = self.add("Mul", self.add("FastGelu", gate), wide)
        # A few words have huge values here. Scaled alone, they leave the others their eight bits.
        size = self.add("Add", self.add("ReduceMax", self.add("Abs", wide), axes=[-1]), np.float32(EPSILON))
        return self.add(
            "Add", states, self.add("Mul", self.linear(self.add("Div", wide, size), layer.narrow.weight), size)
        )

    def bias(self, table: Tensor, distances: str) -> str:
        rows = self.add("Add", self.add("Clip", distances, -FAR, FAR), FAR)
        return self.add("Gather", table.T[None], rows, axis=2)

    def length(self, tensor: str, axis: int) -> str:
        return self.add("Gather", self.add("Shape", tensor), axis)

    def save(self, path: Path, inputs: dict[str, tuple[Any, list[int | str]]], outputs: dict[str, str]) -> None:
        model = onnx.load_from_string(self.serialised(inputs, next(iter(outputs.values()))))
        names = {result: name for name, result in outputs.items()}
        for node in model.graph.node:
            node.input[:], node.output[:] = ([names.get(x, x) for x in side] for side in (node.input, node.output))
        del model.graph.output[:]
        model.graph.output.extend(helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs)
        path.write_bytes(model.SerializeToString())


def save_encoder(network: Network, path: Path) -> None:
    graph, new = WriterGraph(), network.new
    values, scales = quantised(WORD_SIZE * new["marks"])
    scales[0] = 0
    marks = graph.add("Cast", graph.add("Gather", values, "marks"), to=TensorProto.FLOAT)
    marks = graph.add("ReduceSum", graph.add("Mul", marks, graph.add("Gather", scales, "marks")), [1], keepdims=0)
    states = graph.add("Unsqueeze", graph.add("Add", "cues", marks), [0])
    places = graph.add("Range", 0, graph.length("cues", 0), 1)
    bias = graph.bias(network.encoder_bias, graph.add("Sub", places, graph.add("Unsqueeze", places, [1])))
    for layer in network.encoder:
        [attended] = graph.attend(*graph.own_parts(states, layer), bias)
        states = graph.widened(graph.add("Add", states, graph.linear(attended, layer.merge.weight)), layer)
    encoded = graph.norm(states, network.encoder_norm)

    outputs = {}
    for number, layer in enumerate(network.decoder):
        both = graph.split(graph.linear(encoded, layer.cross_key_value.weight), INNER, INNER)
        for name, part in zip(("key", "value"), both, strict=True):
            by_head = graph.add("Reshape", part, [1, -1, HEADS, HEAD_WIDTH])
            outputs[f"cross_{name}{number}"] = graph.add("Transpose", by_head, perm=[0, 2, 1, 3])
    both = graph.linear(encoded, network.key.weight / ENCODED_SIZE, network.feed.weight * WORD_SIZE / ENCODED_SIZE)
    keys, feeds = graph.split(graph.add("Gather", graph.add("Squeeze", both, [0]), "owners"), KEY_WIDTH, WIDTH)
    keys = graph.add(
        "Sum",
        graph.add("Mul", keys, graph.add("Gather", new["form_gains"], "forms")),
        graph.linear("options", network.spelling_key.weight / WORD_SIZE),
        graph.add("Gather", new["form_keys"], "forms"),
    )
    outputs["keys"] = graph.add("Transpose", keys)
    feeds = graph.add("Sum", "options", feeds, graph.add("Gather", WORD_SIZE * new["form_feeds"], "forms"))
    outputs["feeds"] = graph.add("Concat", network.small_feeds[:-1], feeds, network.small_feeds[-1:], axis=0)
    inputs = {"cues": (np.float32, ["cues", WIDTH]), "marks": (np.int64, ["cues", MOST_MARKS])}
    inputs |= {"options": (np.float32, ["options", WIDTH]), "forms": (np.int64, ["options"])}
    graph.save(path, inputs | {"owners": (np.int64, ["options"])}, outputs)


def save_decoder(network: Network, path: Path) -> None:
    """A beam's lines are a batch when each attends to its own past, and one sequence when they attend to the cues."""
    graph, remembered = WriterGraph(), {}
    inputs = {"words": (np.float32, ["lines", WIDTH]), "parents": (np.int64, ["lines"])}
    inputs |= {"standing": (np.int64, ["lines", "cues"]), "owners": (np.int64, ["options"])}
    inputs |= {"keys": (np.float32, [KEY_WIDTH, "options"])}
    states = graph.add("Unsqueeze", "words", [1])
    distances = graph.add("Range", graph.add("Neg", graph.length("past_key0", 2)), 1, 1)
    bias = graph.bias(network.decoder_bias, graph.add("Unsqueeze", distances, [0]))
    for number, layer in enumerate(network.decoder):
        past, cross = ([f"{kind}_{name}{number}" for name in ("key", "value")] for kind in ("past", "cross"))
        inputs |= dict.fromkeys(past, (np.float32, ["parents", HEADS, "steps", HEAD_WIDTH]))
        inputs |= dict.fromkeys(cross, (np.float32, [1, HEADS, "cues", HEAD_WIDTH]))
        own_past = [graph.add("Gather", name, "parents") for name in past]
        attended, *present = graph.attend(*graph.own_parts(states, layer), bias, *own_past)
        remembered |= {f"next_{name}": result for name, result in zip(past, present, strict=True)}
        states = graph.add("Add", states, graph.linear(attended, layer.merge.weight))
        query = graph.linear(graph.norm(states, layer.cross_norm), layer.cross_query.weight)
        cross_bias = graph.add("Gather", layer.cross_bias.T[None], "standing", axis=2)
        [attended] = graph.attend(graph.add("Reshape", query, [1, -1, INNER]), *cross, cross_bias)
        merged = graph.linear(graph.add("Reshape", attended, [-1, 1, INNER]), layer.cross_merge.weight)
        states = graph.widened(graph.add("Add", states, merged), layer)
    decoded = graph.add("Squeeze", graph.norm(states, network.decoder_norm), [1])
    pointer, by_standing = (network.pointer.weight / DECODED_SIZE).split([KEY_WIDTH, STANDINGS])
    parts = graph.linear(decoded, network.small_scores.weight, pointer / KEY_WIDTH**0.5, by_standing)
    small, query, standings = graph.split(parts, len(network.small_scores.weight), KEY_WIDTH, STANDINGS)
    placed = graph.add("GatherElements", standings, graph.add("Gather", "standing", "owners", axis=1), axis=1)
    scores = graph.add("Concat", small, graph.add("Add", graph.add("MatMul", query, "keys"), placed), axis=1)
    graph.save(path, inputs, {"scores": graph.add("LogSoftmax", scores), **remembered})
