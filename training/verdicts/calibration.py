"""Fits the entailment checker's few coefficients on the `fit` halves, and writes entailment-weights.json.

`combined` learns from pairs that people wrote and claims about documents, with RTE at a quarter of their
weight; `alignment` from the pairs alone. Each set weighs the same, and so does each label of a set of claims.
Templates (MED) only tell how often a proof is right.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from training.common import corpus
from wsdapps.entailment.checker import EntailmentChecker
from wsdapps.entailment.reading import Reading
from wsdapps.entailment.scoring import WEIGHTS, Features, decisive, features, overall, record_key, weigh, weights
from wsdapps.entailment.verdict import LABELS
from wsdapps.evaluation.entailment import accepted
from wsdapps.inputs.pairs import read_pairs

# The files, their weight in the regressions, and about how many pairs of each are read.
SETS = [("natural/fit/*", 1, 800), ("claims/fit/*", 1, 800), ("entailment/fit/rte*", 0.25, 300)]
SETS += [("entailment/fit/med*", 0, 900)]
PENALTY = 5e-4
TEMPLATE = 0.05  # what one counts for in a proof's record
RECORDS = ("with the model", "scope", "quantity", "alternative", *LABELS)
SURE, SURE_AND_RIGHT = 0.9, 0.92  # a margin, since this is measured on the pairs that were fitted


class Example(NamedTuple):
    group: str
    readings: list[Reading]  # one for each sentence of the hypothesis
    accepted: tuple[str, ...]
    weight: float


def examples(checker: EntailmentChecker, sets: list[tuple[str, float, int]], most: int | None) -> list[Example]:
    found = []
    for pattern, weight, size in sets:
        group = pattern.split("/")[0]
        for path in sorted(corpus("").glob(f"{pattern}.jsonl")):
            pairs = read_pairs(path)
            pairs = pairs[:: max(1, len(pairs) // (most or size))]
            counts = Counter(pair.label for pair in pairs)
            for pair in pairs:
                share = 1 / len(counts) / counts[pair.label] if group == "claims" else 1 / len(pairs)
                found.append(
                    Example(group, checker.readings(pair.text, pair.hypothesis), accepted(pair), weight * share)
                )
    return found


def regression(rows: list[tuple[list[Features], bool, float]]) -> Features:
    """A hypothesis of several sentences scores as its weakest."""
    names = list(rows[0][0][0])
    most = max(len(sentences) for sentences, _, _ in rows)
    padded = [sentences + sentences[:1] * (most - len(sentences)) for sentences, _, _ in rows]
    values = np.array([[list(sentence.values()) for sentence in sentences] for sentences in padded], float)
    truth, weight = np.array([row[1] for row in rows]), np.array([row[2] for row in rows])

    def loss(coefficients: NDArray[Any]) -> tuple[float, NDArray[Any]]:
        weakest = values[np.arange(len(rows)), (values @ coefficients).argmin(1)]
        scores = weakest @ coefficients
        cost = weight @ np.logaddexp(0, np.where(truth, -scores, scores)) + PENALTY * coefficients @ coefficients
        return cost, weakest.T @ (weight * (expit(scores) - truth)) + 2 * PENALTY * coefficients

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.round(3).tolist(), strict=True))


def track_record(found: list[Example]) -> Features:
    """How often each kind of proof was right, smoothed towards three in four. Templates say little of real text."""
    right, tried = dict.fromkeys(RECORDS, 6.0), dict.fromkeys(RECORDS, 8.0)
    for example in found:
        if len(example.readings) == 1 and (proof := decisive(example.readings[0])):
            key, worth = record_key(example.readings[0], proof), 1 if example.weight else TEMPLATE
            right[key] += worth * (proof.label in example.accepted)
            tried[key] += worth
    return {key: round(right[key] / tried[key], 3) for key in RECORDS}


def sharpness(claims: list[Example], fitted: dict[str, Any]) -> float:
    """The most that leaves sure verdicts about documents right as often as they promise. It changes no label."""
    for power in np.arange(1.5, 1, -0.05).round(2).tolist():
        sure = []
        for example in claims:
            _, shares = overall(np.array([weigh(one, fitted | {"sharpness": power}) for one in example.readings]))
            if shares.max() >= SURE:
                sure.append(LABELS[shares.argmax()] in example.accepted)
        if sure and np.mean(sure) >= SURE_AND_RIGHT:
            return float(power)
    return 1.0


def fit(found: list[Example]) -> dict[str, Any]:
    follows, contradicted = [], []
    for example in found:
        if not any(map(decisive, example.readings)):
            first, second = map(list, zip(*map(features, example.readings), strict=True))
            follows.append((first, example.accepted == ("entailment",), example.weight))
            if example.accepted in (("neutral",), ("contradiction",)):
                contradicted.append((second[:1], example.accepted == ("contradiction",), example.weight))
    fitted = {"follows": regression(follows), "contradicted": regression(contradicted), "proofs": track_record(found)}
    return fitted | {"sharpness": sharpness([example for example in found if example.group == "claims"], fitted)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, help="read only about this many of each set")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    fitted = {
        "combined": fit(examples(EntailmentChecker(), SETS, arguments.pairs)),
        "alignment": fit(examples(EntailmentChecker("alignment"), SETS[:1], arguments.pairs)),
        "synsets": weights()["synsets"],  # the baseline keeps its coefficients, which were fitted on RTE
    }
    arguments.output.write_text(json.dumps(fitted, indent=1) + "\n")


if __name__ == "__main__":
    main()
