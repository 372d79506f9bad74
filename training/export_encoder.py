"""Writes the trained encoder as an int8 ONNX graph, and its sense and gloss tables at a lower rank."""

import lzma
import pickle
import sys

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import TensorProto
from torch import Tensor, nn

from training.common import scratch
from training.encoder import Model, padded
from training.network import HEADS, SENSE_WIDTH, WIDTH, Encoder
from wsdapps.graph import Graph
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.lexicon.wordnet import builtin_wordnet
from wsdapps.methods.pieces import PADDING

RANK = 192
POSITIONS = 128
# Seven bits: with eight, sums overflow on x86 processors that lack VNNI.
WEIGHT_LIMIT = 63


def quantised(rows: Tensor, limit: int = 127) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = rows.abs().amax(1, keepdim=True).clamp(min=1e-12) / limit
    return (rows / scales).round().to(torch.int8).numpy(), scales.numpy()


def onnx_model(encoder: Encoder, head: Tensor, head_bias: Tensor) -> bytes:
    graph = Graph()

    def linear(states: str, layer: nn.Linear) -> str:
        weights, scales = quantised(layer.weight, WEIGHT_LIMIT)
        return graph.add("DynamicQuantizeMatMul", states, weights.T, scales[:, 0], "", layer.bias)

    def add_and_norm(states: str, added: str, norm: nn.LayerNorm) -> str:
        return graph.add_and_norm(states, added, norm.weight, norm.bias, norm.eps)

    words, scales = quantised(encoder.words)
    vectors = graph.add("Cast", graph.add("Gather", words, "pieces"), to=TensorProto.FLOAT)
    vectors = graph.add("Mul", vectors, graph.add("Gather", scales, "pieces"))
    places = graph.add("Slice", encoder.places[None, :POSITIONS], [0], graph.add("Shape", "pieces", start=1), [1])
    states = add_and_norm(vectors, places, encoder.norm)
    for layer in encoder.layers:
        parts = graph.add_with_outputs(3, "Split", linear(states, layer.attend), [WIDTH] * 3, axis=2)
        attended = graph.add("MultiHeadAttention", *parts, num_heads=HEADS)
        states = add_and_norm(states, linear(attended, layer.merge), layer.first_norm)
        wide = graph.add("FastGelu", linear(states, layer.widen))
        states = add_and_norm(states, linear(wide, layer.narrow), layer.second_norm)
    result = graph.add("Add", graph.add("MatMul", states, head.T), head_bias)
    return graph.serialised({"pieces": (np.int64, [1, "length"])}, result)


def low_rank(words: Tensor, senses: Tensor, rank: int) -> tuple[Tensor, Tensor]:
    """Maps for word and sense vectors that keep their dot products as nearly as that rank can."""
    word_root, sense_root = (torch.linalg.cholesky((rows.T @ rows / len(rows)).double()) for rows in (words, senses))
    left, values, right = torch.linalg.svd(word_root.T @ sense_root)
    weights = values[:rank].sqrt()
    maps = torch.linalg.solve(word_root.T, left[:, :rank]), torch.linalg.solve(sense_root.T, right.T[:, :rank])
    return (maps[0] * weights).float(), (maps[1] * weights).float()


def save_table(name: str, rows: Tensor) -> None:
    """Row 0 is zero. Each row is its int8 vector followed by the bytes of its float32 scale."""
    values, scales = quantised(rows)
    table = np.concatenate([values, scales.astype("<f4").view(np.int8)], axis=1)
    np.save(LEXICONS / f"encoder-{name}.npy", np.concatenate([np.zeros_like(table[:1]), table]))


@torch.no_grad()
def main(rank: int) -> None:
    torch.set_num_threads(1)
    saved, wordnet = torch.load(scratch("checkpoint.pt")), builtin_wordnet()
    model = Model(wordnet, len(saved["glosses"])).eval()
    model.load_state_dict(saved["average"])
    head = model.encoder.head
    with torch.autocast("cpu"):
        senses = model.senses(torch.arange(len(wordnet))).float()
        lessons = pickle.loads(scratch("course.pickle").read_bytes())[0][::400]
        sample = []
        for start in range(0, len(lessons), 16):
            pieces = padded(
                [[piece for word in words for piece in word] for _, words, _ in lessons[start : start + 16]]
            )
            sample.append(head(model.encoder(pieces))[pieces != PADDING][:, :SENSE_WIDTH].float())
    word_map, sense_map = low_rank(torch.cat(sample), senses, rank)
    weight, bias = (
        torch.cat([word_map.T @ part[:SENSE_WIDTH], part[SENSE_WIDTH:]]) for part in (head.weight, head.bias)
    )
    model.requires_grad_(False)
    (LEXICONS / "encoder.onnx").write_bytes(onnx_model(model.encoder, weight, bias))
    save_table("senses", senses @ sense_map)
    save_table("glosses", model.senses.by_gloss.weight[1:] @ sense_map)
    (LEXICONS / "encoder-glosses.tsv.xz").write_bytes(lzma.compress("\n".join(saved["glosses"][1:]).encode()))
    print(f"exported step {saved['step']}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else RANK)
