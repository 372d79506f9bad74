"""Searches for the weights of the context method, and saves them."""

import json
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from training.common import scratch
from wsdapps.models.reader import WEIGHTS, Weights


def best_weights(start: Weights, choices: dict[str, list[float]], merit: Callable[[Weights], float]) -> Weights:
    """One weight at a time."""
    for name, values in choices.items():
        start = max([replace(start, **{name: value}) for value in values], key=merit)
    return start


def save_weights(language: str, weights: Weights) -> None:
    saved = json.loads(WEIGHTS.read_bytes()) | {language: msgspec.to_builtins(weights)}
    WEIGHTS.write_text(json.dumps(saved, indent=1) + "\n")
    scratch(f"{language}-weights.json").write_bytes(msgspec.json.encode(weights))
