"""A DeBERTa-v3 sentence-pair model (He, Gao and Chen 2021) on ONNX Runtime.

The graph is put together from the model's config and safetensors when it loads, so nothing but weights
is ever fetched and no code from a model's repository runs. DeBERTa projects its table of relative
positions in every layer of every call; here that is done once.
"""

import json
from collections.abc import Callable
from functools import cache
from math import gcd
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs import ledger
from wsdapps.models.graph import Graph
from wsdapps.models.hub import model_files
from wsdapps.models.runtime import open_session

Floats = NDArray[np.float32]

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
REVISION = "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
CLASSES = ("entailment", "neutral", "contradiction")
# The numbers that share one int8 scale. DeBERTa has a few huge activations, and one scale for a whole
# matrix or row of them changes verdicts.
BLOCK = 128


class PairModel:
    def __init__(self, name: str) -> None:
        paths = model_files(name, FILES, REVISION if name == DEFAULT_MODEL else None)
        for path in paths:
            ledger.note(path)
        try:
            self._load(*paths)
        except WsdappsError as error:
            raise WsdappsError(f"Cannot use the model {name}: {error}.") from None
        except Exception as error:  # tokenizers and ONNX Runtime raise plain exceptions
            remedy = f"it needs {', '.join(FILES)}" if Path(name).is_dir() else "delete that folder to fetch it again"
            folder = name if Path(name).is_dir() else paths[0].parents[2]
            raise WsdappsError(f"Cannot load the model in {folder} ({error}); {remedy}.") from error

    def _load(self, config_file: Path, tokenizer_file: Path, weights_file: Path) -> None:
        config = json.loads(config_file.read_bytes())
        _check(config)
        numbers = {label.lower(): int(number) for number, label in config["id2label"].items()}
        self._order = [numbers[label] for label in CLASSES]
        self._buckets = config["position_buckets"]
        self._longest = config["max_position_embeddings"]
        file = safe_open(weights_file, "np")
        keys = {key.removeprefix("deberta."): key for key in file.keys()}  # noqa: SIM118
        # Half of the model is word vectors, of which a text needs few: they stay in the mapped file.
        self._words = file.get_slice(keys["embeddings.word_embeddings.weight"])
        self._session = open_session(_graph(config, lambda key: file.get_tensor(keys[key]).astype(np.float32)))
        self._tokenizer = Tokenizer.from_buffer(tokenizer_file.read_bytes())
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # a user's "[SEP]" is text

    def size(self, text: str) -> int:
        """In word pieces, which are what time and memory depend on."""
        return len(self._tokenizer.encode(text, add_special_tokens=False))

    def logits(self, text: str, hypothesis: str) -> Floats:
        """Of entailment, neutral and contradiction. One pair a run, so no pair is padded or swayed by another."""
        pieces = self._tokenizer.encode(text, hypothesis).ids
        length = len(pieces)
        distances = np.arange(-length, length)
        inputs = {
            "words": np.array([[self._words[piece] for piece in pieces]], np.float32),
            "from_query": self._rows(-distances),
            "from_key": self._rows(distances),
            "length": np.array([length], np.int64),
            "skewed": np.array([1, -1, length, 2 * length - 1], np.int64),
        }
        return self._session.run(None, inputs)[0][0, 0, self._order]  # type: ignore[no-any-return]

    def _rows(self, distances: NDArray[Any]) -> NDArray[np.int64]:
        """Distances up to half the number of buckets count exactly, and longer ones logarithmically."""
        middle = self._buckets // 2
        size = np.maximum(np.abs(distances), middle)
        far = np.ceil(np.log(size / middle) / np.log((self._longest - 1) / middle) * (middle - 1)) + middle
        rows = np.where(size > middle, far * np.sign(distances), distances) + self._buckets
        return rows.clip(0, 2 * self._buckets - 1).astype(np.int64)  # type: ignore[no-any-return]


def _check(config: dict[str, Any]) -> None:
    """Refuses any setting that transformers would act on and this graph would not."""
    if sorted(label.lower() for label in config.get("id2label", {}).values()) != sorted(CLASSES):
        raise WsdappsError(f"its labels must be {', '.join(CLASSES)}")
    if config.get("model_type") != "deberta-v2":
        raise WsdappsError("it is not a DeBERTa-v3 model")
    width, attention = config["hidden_size"], config.get("pos_att_type") or []
    implemented = {
        "relative_attention": config.get("relative_attention"),
        "share_att_key": config.get("share_att_key"),
        "position_biased_input": not config.get("position_biased_input", True),
        "position_buckets": config.get("position_buckets", -1) > 0,
        "max_relative_positions": config.get("max_relative_positions", -1) < 1,
        "pos_att_type": set(attention.split("|") if isinstance(attention, str) else attention) == {"c2p", "p2c"},
        "norm_rel_ebd": config.get("norm_rel_ebd") == "layer_norm",
        "hidden_act": config.get("hidden_act", "gelu") == "gelu",
        "pooler_hidden_act": config.get("pooler_hidden_act", "gelu") == "gelu",
        "type_vocab_size": not config.get("type_vocab_size"),
        "conv_kernel_size": not config.get("conv_kernel_size"),
        "embedding_size": config.get("embedding_size", width) == width,
        "attention_head_size": config.get("attention_head_size") in (None, width // config["num_attention_heads"]),
        "quantization_config": not config.get("quantization_config"),
    }
    for field, is_implemented in implemented.items():
        if not is_implemented:
            raise WsdappsError(f"its config's {field} of {json.dumps(config.get(field))} is not implemented")


def _graph(config: dict[str, Any], weight: Callable[[str], Floats]) -> bytes:
    graph, epsilon = Graph(), config["layer_norm_eps"]
    heads, width, layers = config["num_attention_heads"], config["hidden_size"], config["num_hidden_layers"]
    scale = (3 * width / heads) ** -0.5

    def pair(name: str) -> tuple[Floats, Floats]:
        return weight(f"{name}.weight"), weight(f"{name}.bias")

    def exact_linear(states: str, name: str) -> str:
        matrix, bias = pair(name)
        return graph.add("Add", graph.add("MatMul", states, matrix.T), bias)

    def linear(states: str, name: str) -> str:
        matrix, bias = pair(name)
        rows, columns = matrix.shape
        blocks = matrix.reshape(rows, -1, gcd(columns, BLOCK))
        scales = np.abs(blocks).max(2, keepdims=True) / np.float32(127) + np.float32(1e-12)
        blocks /= scales
        blocks += 128.5  # the cast rounds down
        layout = {"K": columns, "N": rows, "bits": 8, "block_size": blocks.shape[2], "accuracy_level": 4}
        return graph.add("MatMulNBits", states, blocks.astype(np.uint8), scales[..., 0], "", "", bias, **layout)

    def add_and_norm(states: str, added: str, name: str) -> str:
        return graph.add_and_norm(states, linear(added, f"{name}.dense"), *pair(f"{name}.LayerNorm"), epsilon)

    table, (gain, shift) = weight("encoder.rel_embeddings.weight"), pair("encoder.LayerNorm")
    table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + epsilon) * gain + shift

    def against_positions(states: str, projection: str, rows: str) -> str:
        """Each word's score for its distance to each other word: heads x words x words."""
        matrix, bias = pair(projection)
        projected = ((table @ matrix.T + bias) * np.float32(scale)).reshape(len(table), heads, -1)
        positions = graph.add("Gather", projected.transpose(1, 0, 2), rows, axis=1)
        by_head = graph.add("Transpose", graph.add("Reshape", states, [-1, heads, width // heads]), perm=[1, 0, 2])
        scores = graph.add("Reshape", graph.add("FusedMatMul", by_head, positions, transB=1), [heads, -1])
        # Word i needs the columns from length - i on. Read as rows one shorter, they line up (Huang et al. 2018).
        skewed = graph.add("Reshape", graph.add("Slice", scores, "length", [2**62], [1]), "skewed")
        return graph.add("Slice", skewed, [0], "length", [3])

    states = graph.add("LayerNormalization", "words", *pair("embeddings.LayerNorm"), epsilon=epsilon)
    for number in range(layers):
        layer = f"encoder.layer.{number}"
        names = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        query, key, value = (linear(states, name) for name in names)
        by_key = graph.add("Transpose", against_positions(key, names[0], "from_key"), perm=[0, 1, 3, 2])
        bias = graph.add("Add", against_positions(query, names[1], "from_query"), by_key)
        attended = graph.add("MultiHeadAttention", query, key, value, "", "", bias, num_heads=heads, scale=scale)
        if number == layers - 1:  # only the first piece is read from here on
            states, attended = (graph.add("Slice", part, [0], [1], [1]) for part in (states, attended))
        states = add_and_norm(states, attended, f"{layer}.attention.output")
        inner = graph.add("Gelu", linear(states, f"{layer}.intermediate.dense"))
        states = add_and_norm(states, inner, f"{layer}.output")
    inputs: dict[str, Any] = {
        "words": (np.float32, [1, "pieces", width]),
        "from_query": (np.int64, ["distances"]),
        "from_key": (np.int64, ["distances"]),
        "length": (np.int64, [1]),
        "skewed": (np.int64, [4]),
    }
    return graph.serialised(inputs, exact_linear(graph.add("Gelu", exact_linear(states, "pooler.dense")), "classifier"))


load_pair_model = cache(PairModel)
