"""Writes a trained encoder as an int8 ONNX graph, and vectors as int8 tables."""

from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto
from torch import Tensor, nn

from training.encoders.course import LONGEST
from training.encoders.network import HEAD_WIDTH, CasedEncoder, Encoder
from wsdapps.models.graph import Graph
from wsdapps.models.pieces import CAPITAL

POSITIONS = LONGEST + 2
BYTE_LIMIT, LEAST_SCALE = 127, 1e-12
# Seven bits: with eight, sums overflow on x86 processors that lack VNNI.
WEIGHT_LIMIT = 63
# Five bits, which compress well in the wheel.
ENGLISH_WORD_LIMIT = 15


def quantised(rows: Tensor, limit: int = BYTE_LIMIT) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = rows.abs().amax(1, keepdim=True).clamp(min=LEAST_SCALE) / limit
    return (rows / scales).round().to(torch.int8).numpy(), scales.numpy()


def onnx_model(encoder: Encoder, head: Tensor, head_bias: Tensor) -> bytes:
    graph = Graph()

    def linear(states: str, layer: nn.Linear) -> str:
        weights, scales = quantised(layer.weight, WEIGHT_LIMIT)
        return graph.add("DynamicQuantizeMatMul", states, weights.T, scales[:, 0], "", layer.bias)

    def add_and_norm(states: str, added: str, norm: nn.LayerNorm) -> str:
        return graph.add_and_norm(states, added, norm.weight, norm.bias, norm.eps)

    is_english = isinstance(encoder, CasedEncoder)
    words, scales = quantised(encoder.words, ENGLISH_WORD_LIMIT if is_english else BYTE_LIMIT)
    rows = graph.add("Mod", "pieces", CAPITAL) if is_english else "pieces"
    vectors = graph.add("Cast", graph.add("Gather", words, rows), to=TensorProto.FLOAT)
    vectors = graph.add("Mul", vectors, graph.add("Gather", scales, rows))
    if is_english:
        cases = torch.stack([0 * encoder.capital, encoder.capital])
        vectors = graph.add("Add", vectors, graph.add("Gather", cases, graph.add("Div", "pieces", CAPITAL)))
    places = graph.add("Slice", encoder.places[None, :POSITIONS], [0], graph.add("Shape", "pieces", start=1), [1])
    states = add_and_norm(vectors, places, encoder.norm)
    for layer in encoder.layers:
        inner = layer.merge.weight.shape[1]
        parts = graph.add_with_outputs(3, "Split", linear(states, layer.attend), [inner] * 3, axis=2)
        attended = graph.add("MultiHeadAttention", *parts, num_heads=inner // HEAD_WIDTH)
        states = add_and_norm(states, linear(attended, layer.merge), layer.first_norm)
        wide = graph.add("FastGelu", linear(states, layer.widen))
        states = add_and_norm(states, linear(wide, layer.narrow), layer.second_norm)
    result = graph.add("Add", graph.add("MatMul", states, head.T), head_bias)
    return graph.serialised({"pieces": (np.int64, [1, "length"])}, result)


def packed(rows: Tensor) -> NDArray[np.int8]:
    """Each row as its int8 vector followed by the bytes of its float32 scale."""
    values, scales = quantised(rows)
    return np.concatenate([values, scales.astype("<f4").view(np.int8)], axis=1)


def save_table(path: Path, rows: Tensor) -> None:
    """After a row of zeros, which stands for none."""
    table = packed(rows)
    np.save(path, np.concatenate([np.zeros_like(table[:1]), table]))


@torch.no_grad()
def load_graph(encoder: Encoder, path: Path) -> tuple[Tensor, Tensor]:
    """The reverse of `onnx_model`, to carry on from an encoder that has shipped. Returns its head and bias."""
    graph = onnx.load(path).graph
    constants = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}

    def operands(operator: str) -> list[list[Tensor]]:
        nodes = (node for node in graph.node if node.op_type == operator)
        return [[constants[name] for name in node.input if name in constants] for node in nodes]

    linears = [part for layer in encoder.layers for part in (layer.attend, layer.merge, layer.widen, layer.narrow)]
    for linear, (weights, scales, bias) in zip(linears, operands("DynamicQuantizeMatMul"), strict=True):
        linear.load_state_dict({"weight": (weights * scales).T, "bias": bias})
    norms = [encoder.norm, *(norm for layer in encoder.layers for norm in (layer.first_norm, layer.second_norm))]
    for norm, (weight, bias) in zip(norms, operands("LayerNormalization"), strict=True):
        norm.load_state_dict({"weight": weight, "bias": bias})
    return operands("MatMul")[-1][0].T, operands("Add")[-1][0]
