"""Weighs the evidence into one calibrated verdict: a multinomial logistic regression on named features."""

from collections import Counter
from functools import cache
from itertools import pairwise
from math import log1p
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from wsdapps.entailment import relations as r
from wsdapps.entailment.alignment import Alignment
from wsdapps.entailment.logic import Proof
from wsdapps.entailment.units import UP, Unit
from wsdapps.entailment.verdict import LABELS, Label
from wsdapps.lexicon.tables import LEXICONS

WEIGHTS = LEXICONS / "entailment-weights.json"
Features = dict[str, float]
BARELY = 0.51
MINOR = ("preposition", "pronoun", "quantifier")


def weight_of(unit: Unit) -> float:
    return 0.3 if unit.kind in MINOR else 1


def alignment_features(
    text: list[Unit], hypothesis: list[Unit], alignment: Alignment, proof: Proof, relations: r.Relations
) -> Features:
    ours, theirs = [unit for unit in text if unit.counts], [unit for unit in hypothesis if unit.counts]
    matches, kinds = alignment.matches, Counter(finding.kind for finding in proof.findings)
    added = [finding.unit for finding in proof.findings if finding.kind == "added" and finding.unit]
    linked = sum(map(weight_of, matches)) / (sum(map(weight_of, theirs)) or 1)
    kept = sum(map(weight_of, alignment.used)) / (sum(map(weight_of, ours)) or 1)
    # Word order and scope are read reliably in short sentences that differ little.
    brevity = min(1, 14 / (len(ours) or 1)) ** 0.5
    close = linked * kept**0.5 * brevity
    clashes = {matches[finding.unit].relation for finding in proof.findings if finding.kind == "clash" and finding.unit}
    places = [matches[unit].unit.place for unit in theirs if unit in matches]
    swapped = len(alignment.replaced) == len(added) == 1 and len(proof.findings) == 1
    added_weight, added_names = log1p(sum(map(weight_of, added))), min(sum(unit.kind == "name" for unit in added), 2)
    return {
        "bias": 1,
        "linked": linked,
        "kept": kept,
        "length": log1p(len(ours)) - 2,
        "in order": sum(0 < second - first <= 3 for first, second in pairwise(places)) / max(len(theirs) - 1, 1),
        "added": added_weight,
        "added name": added_names,
        "added number": any(unit.interval for unit in added),
        # Where the text says much more than the hypothesis, as real text does, the links weigh differently.
        "linked, apart": linked * (1 - kept),
        "added, apart": added_weight * (1 - kept),
        "added name, apart": added_names * (1 - kept),
        "replaced": swapped,
        "replaced in kind": swapped and relations.same_field(*alignment.replaced[0]),
        "proved": (proof.label == "entailment") * close,
        "proved by context": proof.label == "entailment" and bool(proof.allowed) and kept > 0.8,
        "refuted": (proof.label == "contradiction") * close,
        "blocked": (proof.label == "neutral") * close,
        "negation": kinds["negation"] * linked,
        "antonym": (r.ANTONYM in clashes) * close,
        "sibling": (r.SIBLING in clashes) * close,
        "other number": (r.OTHER_NUMBER in clashes) * linked,
        "direction": bool(kinds["direction"]) * close,
        "dropped": bool(kinds["dropped"]) * close,
        "mood": kinds["mood"] * (not added),
        "report": kinds["report"] * (not added) * close,
        "role": bool(kinds["role"]) * (not added) * close,
        "sense": bool(kinds["sense"]) * (kept < 0.8),
        "turned": any(unit.polarity != UP for unit in matches) * close,
    }


def model_features(features: Features, logits: NDArray[Any], proof: Proof) -> Features:
    """The model's log odds against neutral, and again where logic knows better or the sentences are unrelated."""
    entails, contradicts = np.clip(logits[[0, 2]] - logits[1], -8, 8) / 4
    if proof.label == "contradiction":  # the model misses signs and negations far more often than logic invents them
        entails = min(entails, 0)
    settled = max(features["proved"], features["blocked"], features["refuted"])
    return {
        "model entails": entails,
        "model contradicts": contradicts,
        "model entails, apart": entails * (1 - features["kept"]),
        "model contradicts, apart": contradicts * (1 - features["kept"]),
        "model entails, turned": entails * features["turned"],
        "model entails, settled": entails * settled,
        "model contradicts, settled": contradicts * settled,
        "model contradicts, linked": contradicts * features["linked"] * features["kept"],
    }


@cache
def _weights() -> dict[str, dict[str, list[float]]]:
    return msgspec.json.decode(WEIGHTS.read_bytes())  # type: ignore[no-any-return]


def probabilities(method: str, features: Features) -> NDArray[Any]:
    """Of entailment, neutral and contradiction."""
    weights = _weights()[method]
    scores = np.array(list(features.values()), float) @ np.array([weights[name] for name in features])
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()  # type: ignore[no-any-return]


def track_record_key(proof: Proof, model: Label | None) -> str:
    return f"{proof.label}" + ("" if model is None else ", model agrees" if model == proof.label else ", model differs")


def weigh(method: str, features: Features, proof: Proof, model: Label | None) -> NDArray[Any]:
    """A firm proof decides, and is as confident as such proofs have been right. Otherwise the features do."""
    shares = probabilities(method, features)
    if proof.label == model == "entailment" and not proof.firm and shares.argmax():
        # The regression only arbitrates: it does not overrule both witnesses, but its doubt shows in the confidence.
        return np.concatenate([[BARELY], (1 - BARELY) * shares[1:] / shares[1:].sum()])
    if proof.firm and proof.label:
        [right] = _weights()["firm proofs"][track_record_key(proof, model)]
        right, others = max(right, BARELY), np.where(np.array(LABELS) == proof.label, 0, shares + 1e-9)
        shares = np.where(others > 0, (1 - right) * others / others.sum(), right)
    return shares
