"""Writes a trained encoder as an int8 ONNX graph. With the Romanian one go the sense and gloss tables."""

import lzma
import sys

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import TensorProto
from torch import Tensor, nn

from training.lessons import load_course
from training.loop import trained_weights
from training.network import HEAD_WIDTH, SENSE_WIDTH, Encoder, EnglishEncoder, prepare_torch
from training.objective import padded
from training.romanian_encoder import Model
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.lexicon.wordnet import builtin_wordnet
from wsdapps.models.graph import Graph
from wsdapps.models.pieces import CAPITAL, EXTRA_OUTPUTS, PADDING

RANK = 192
POSITIONS = 128
# Seven bits: with eight, sums overflow on x86 processors that lack VNNI.
WEIGHT_LIMIT = 63
# Five bits, which compress well: the wheel has to stay under 100 MB.
ENGLISH_WORD_LIMIT = 15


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

    is_english = isinstance(encoder, EnglishEncoder)
    words, scales = quantised(encoder.words, ENGLISH_WORD_LIMIT if is_english else 127)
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


def export_english() -> None:
    encoder, weights = EnglishEncoder(RANK + EXTRA_OUTPUTS), trained_weights("english")
    for number, layer in enumerate(encoder.layers):
        inner, units = (weights[f"layers.{number}.{name}.weight"].shape[1] for name in ("merge", "narrow"))
        layer.keep(torch.arange(inner // HEAD_WIDTH), torch.arange(units))
    encoder.requires_grad_(False).load_state_dict(weights)
    (LEXICONS / "english-encoder.onnx").write_bytes(onnx_model(encoder, encoder.head.weight, encoder.head.bias))


def export_romanian() -> None:
    course, wordnet = load_course("romanian"), builtin_wordnet()
    model = Model(wordnet, len(course.glosses)).eval().requires_grad_(False)
    model.load_state_dict(trained_weights("romanian"))
    head, lessons, sample = model.encoder.head, course.lessons[::400], []
    with torch.autocast("cpu"):
        senses = model.senses(torch.arange(len(wordnet))).float()
        for start in range(0, len(lessons), 16):
            pieces = padded([[piece for word in lesson[2] for piece in word] for lesson in lessons[start : start + 16]])
            sample.append(head(model.encoder(pieces))[pieces != PADDING][:, :SENSE_WIDTH].float())
    word_map, sense_map = low_rank(torch.cat(sample), senses, RANK)
    weight, bias = (
        torch.cat([word_map.T @ part[:SENSE_WIDTH], part[SENSE_WIDTH:]]) for part in (head.weight, head.bias)
    )
    (LEXICONS / "romanian-encoder.onnx").write_bytes(onnx_model(model.encoder, weight, bias))
    save_table("senses", senses @ sense_map)
    save_table("glosses", model.senses.by_gloss.weight[1:] @ sense_map)
    (LEXICONS / "encoder-glosses.tsv.xz").write_bytes(lzma.compress("\n".join(course.glosses[1:]).encode()))


if __name__ == "__main__":
    prepare_torch()
    {"english": export_english, "romanian": export_romanian}[sys.argv[1]]()
