"""A DeBERTa-v3 sentence-pair model on ONNX Runtime.

The graph is put together from the model's config and safetensors when it loads, so nothing but weights
is ever fetched and no code from a model's repository runs. DeBERTa projects its table of relative
positions in every layer of every call; here that is done once.
"""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from wsdapps.core.errors import WsdappsError
from wsdapps.core.spelling import clean
from wsdapps.entailment.verdict import LABELS
from wsdapps.models.graph import Graph
from wsdapps.models.runtime import open_session

DEFAULT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
LONGEST_WORD = 64  # characters; the model can make nothing of the rest, and alignment still compares it
OFFLINE = "--method alignment gives a verdict without a model"
ARCHITECTURE = {
    "model_type": "deberta-v2",
    "share_att_key": True,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
    "hidden_act": "gelu",
}


def _fetch(name: str, file: str) -> Path:
    if Path(name).is_dir():
        return Path(name, file)
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, file)
        return Path(cached if isinstance(cached, str) else hf_hub_download(name, file))
    except Exception as error:  # the hub's client raises its own errors and those of its HTTP library
        raise WsdappsError(
            f"Cannot get the model {name} from Hugging Face ({type(error).__name__}); {OFFLINE}."
        ) from error


class PairModel:
    def __init__(self, name: str) -> None:
        try:
            config = json.loads(_fetch(name, "config.json").read_bytes())
            labels = {label.lower(): int(number) for number, label in config.get("id2label", {}).items()}
            if (
                set(labels) != set(LABELS)
                or any(config.get(key) != value for key, value in ARCHITECTURE.items())
                or config.get("conv_kernel_size")
            ):
                raise WsdappsError(f"{name} is not a DeBERTa-v3 model with the labels {', '.join(LABELS)}; {OFFLINE}.")
            self._order = [labels[label] for label in LABELS]
            self._tokenizer = Tokenizer.from_buffer(_fetch(name, "tokenizer.json").read_bytes())
            file = safe_open(_fetch(name, "model.safetensors"), "np")
            keys = {key.removeprefix("deberta."): key for key in file.keys()}  # noqa: SIM118
            # Two thirds of the model are word vectors, of which a text needs few: they stay in the mapped file.
            self._words = file.get_slice(keys.pop("embeddings.word_embeddings.weight"))
            weights = {short: file.get_tensor(key) for short, key in keys.items()}
            self._session = _session(
                config, {key: value.astype(np.float32, copy=False) for key, value in weights.items()}
            )
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise WsdappsError(
                f"Cannot load the model {name}, which needs {', '.join(FILES)} ({error}); {OFFLINE}."
            ) from error
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._buckets, self._longest = config["position_buckets"], config["max_position_embeddings"]
        self._heads = config["num_attention_heads"]
        self._positions = lru_cache(64)(self._relative_positions)

    def logits(self, text: str, hypothesis: str) -> NDArray[np.float32]:
        """Of entailment, neutral and contradiction. One pair a run, so no pair is padded or swayed by another."""
        text, hypothesis = (
            " ".join(word[:LONGEST_WORD] for word in clean(part).split()) for part in (text, hypothesis)
        )
        pieces = self._tokenizer.encode(text, hypothesis).ids
        words = np.array([[self._words[piece] for piece in pieces]], np.float32)
        inputs = {"words": words, **self._positions(len(pieces))}
        return self._session.run(None, inputs)[0][0, self._order]  # type: ignore[no-any-return]

    def _relative_positions(self, length: int) -> dict[str, NDArray[np.int64]]:
        """Distances up to half the number of buckets count exactly, and longer ones logarithmically."""
        distance, middle = np.subtract.outer(np.arange(length), np.arange(length)), self._buckets // 2
        size = np.maximum(np.abs(distance), middle)
        far = np.ceil(np.log(size / middle) / np.log((self._longest - 1) / middle) * (middle - 1)) + middle
        rows = np.where(size > middle, far * np.sign(distance), distance).astype(np.int64) + self._buckets
        rows = rows.clip(0, 2 * self._buckets - 1)
        # Only the rows in reach are multiplied. Both indexes point into a flattened (word, row) table.
        first, count, words = rows.min(), rows.max() + 1 - rows.min(), np.arange(length)
        by_query, by_key = words[:, None] * count + rows - first, words * count + rows - first
        return {"first": np.array([first]), "end": np.array([first + count]), "by_query": by_query, "by_key": by_key}


def _session(config: dict[str, Any], weights: dict[str, NDArray[np.float32]]) -> Any:
    graph, heads, epsilon = Graph(external=True), config["num_attention_heads"], config["layer_norm_eps"]
    scale = (3 * config["hidden_size"] / heads) ** -0.5

    def pair(name: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return weights[f"{name}.weight"], weights[f"{name}.bias"]

    def linear(states: str, name: str) -> str:
        return graph.add("Add", graph.add("MatMul", states, pair(name)[0].T), pair(name)[1])

    def add_and_norm(states: str, added: str, name: str) -> str:
        return graph.add_and_norm(states, linear(added, f"{name}.dense"), *pair(f"{name}.LayerNorm"), epsilon)

    table, (gain, shift) = weights["encoder.rel_embeddings.weight"], pair("encoder.LayerNorm")
    table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + epsilon) * gain + shift

    def against_positions(states: str, projection: str, index: str) -> str:
        projected = (table @ pair(projection)[0].T + pair(projection)[1]) * np.float32(scale)
        positions = graph.add("Slice", projected.reshape(len(table), heads, -1).transpose(1, 2, 0), "first", "end", [2])
        by_head = graph.add(
            "Transpose", graph.add("Reshape", states, [-1, heads, table.shape[1] // heads]), perm=[1, 0, 2]
        )
        return graph.add(
            "Gather", graph.add("Reshape", graph.add("MatMul", by_head, positions), [1, heads, -1]), index, axis=2
        )

    states = graph.add("LayerNormalization", "words", *pair("embeddings.LayerNorm"), epsilon=epsilon)
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        names = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        query, key, value = (linear(states, name) for name in names)
        bias = graph.add(
            "Add", against_positions(query, names[1], "by_query"), against_positions(key, names[0], "by_key")
        )
        attended = graph.add("MultiHeadAttention", query, key, value, "", "", bias, num_heads=heads, scale=scale)
        states = add_and_norm(states, attended, f"{layer}.attention.output")
        states = add_and_norm(
            states, graph.add("Gelu", linear(states, f"{layer}.intermediate.dense")), f"{layer}.output"
        )
    pooled = graph.add("Gelu", linear(graph.add("Gather", states, 0, axis=1), "pooler.dense"))
    inputs: dict[str, Any] = {"words": (np.float32, [1, "length", config["hidden_size"]])}
    inputs |= {"first": (np.int64, [1]), "end": (np.int64, [1])}
    inputs |= dict.fromkeys(["by_query", "by_key"], (np.int64, ["length", "length"]))
    return open_session(graph.serialised(inputs, linear(pooled, "classifier")), graph.weights)


load_pair_model = cache(PairModel)
