"""Accuracy on labelled pairs."""

from pathlib import Path
from typing import Any

from wsdapps.core.errors import WsdappsError
from wsdapps.entailment.checker import EntailmentChecker
from wsdapps.inputs.pairs import Pair, read_pairs

# The benchmarks' labels, and the verdicts that count as right for each.
ACCEPTED = {
    **dict.fromkeys(["entailment", "yes", "true"], ("entailment",)),
    **dict.fromkeys(["not_entailment", "non-entailment", "no", "false", "no entailment"], ("neutral", "contradiction")),
    **dict.fromkeys(["neutral", "unknown"], ("neutral",)),
    "contradiction": ("contradiction",),
}


def accepted(pair: Pair) -> tuple[str, ...]:
    return ACCEPTED.get((pair.label or "").lower(), ())


def score(checker: EntailmentChecker, path: Path) -> dict[str, Any]:
    # SNLI and MultiNLI mark pairs without a majority label with a dash, and leave them out of scoring.
    pairs = [pair for pair in read_pairs(path) if pair.label != "-"]
    if not pairs:
        raise WsdappsError(f"{path} holds no pair with a label; there is nothing to score.")
    for pair in pairs:
        if not accepted(pair):
            raise WsdappsError(f"{pair.where}: its label must be one of {', '.join(ACCEPTED)}.")
    verdicts = checker.pipe((pair.text, pair.hypothesis) for pair in pairs)
    right = sum(verdict.label in accepted(pair) for pair, verdict in zip(pairs, verdicts, strict=True))
    return {"data": path.name, "pairs": len(pairs), "accuracy": right / len(pairs)}
