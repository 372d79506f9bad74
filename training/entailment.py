"""Fits the entailment checker's few coefficients on the `fit` halves of the benchmarks.

Each benchmark weighs the same, RTE 1 to 3 counting as one. A two-way label "not entailment" is the sum
of neutral and contradiction, leaning to neutral.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from training.common import corpus
from wsdapps.entailment.checker import EntailmentChecker
from wsdapps.entailment.relations import relations_of
from wsdapps.entailment.scoring import WEIGHTS, Features
from wsdapps.entailment.search import Index
from wsdapps.entailment.synsets import SynsetSet
from wsdapps.entailment.verdict import LABELS
from wsdapps.evaluation.entailment import accepted
from wsdapps.formats.pairs import Pair, read_pairs

MOST_PAIRS = 2700  # of one file
PENALTY = 4e-5
EMPHASIS = {"rte": 2.0, "breaking": 0.5, "hans": 0.6}  # real text counts for more than templates


class Example(NamedTuple):
    benchmark: str
    pair: Pair
    features: Features


def labelled_pairs() -> list[tuple[str, Pair]]:
    found = []
    for path in sorted(corpus("entailment/fit").glob("*.jsonl")):
        pairs = read_pairs(path)
        found += [(path.stem.rstrip("123"), pair) for pair in pairs[:: -(-len(pairs) // MOST_PAIRS)]]
    return found


def features_of(checker: EntailmentChecker, pair: Pair) -> Features:
    claim = checker.claims(pair.hypothesis)[0]
    if checker.method == "synsets":
        return SynsetSet(list(checker.disambiguator.sentences(pair.text))).features(claim)
    index = Index(pair.text, checker.disambiguator.language, relations_of(checker.disambiguator.wordnet))
    return next(checker.comparisons(pair.text, index, claim)).features


def fit(examples: list[Example], names: list[str]) -> dict[str, list[float]]:
    values = np.array([[example.features[name] for name in names] for example in examples], float)
    right = np.array([[label in accepted(example.pair) for label in LABELS] for example in examples], float)
    right[right.sum(1) == 2, 2] = 0.5
    sizes = Counter(example.benchmark for example in examples)
    weight = np.array([EMPHASIS.get(example.benchmark, 1) / sizes[example.benchmark] for example in examples])
    weight /= weight.sum()

    def shares(flat: NDArray[Any]) -> NDArray[Any]:
        scores = values @ flat.reshape(-1, 3)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)

    def loss(flat: NDArray[Any]) -> tuple[float, NDArray[Any]]:
        predicted = shares(flat)
        likelihood = (predicted * right).sum(1)
        gradient = values.T @ (weight[:, None] * (predicted - predicted * right / likelihood[:, None]))
        return -weight @ np.log(likelihood) + PENALTY * flat @ flat, gradient.ravel() + 2 * PENALTY * flat

    best = minimize(loss, np.zeros(3 * len(names)), jac=True, method="L-BFGS-B").x
    correct = right[np.arange(len(right)), shares(best).argmax(1)] > 0
    print({name: round(100 * float(correct[[e.benchmark == name for e in examples]].mean()), 1) for name in sizes}, file=sys.stderr)
    return dict(zip(names, best.reshape(-1, 3).round(3).tolist(), strict=True))


def save(examples: list[Example], baseline: list[Example], path: Path = WEIGHTS) -> None:
    names = list(examples[0].features)
    weights = {
        "combined": fit(examples, names),
        "alignment": fit(examples, [name for name in names if not name.startswith("model")]),
        "synsets": fit(baseline, list(baseline[0].features)),
    }
    path.write_text(json.dumps(weights, indent=1).replace("\n   ", " ").replace("\n  ]", " ]") + "\n")


def main() -> None:
    pairs = labelled_pairs()
    combined, synsets = EntailmentChecker(), EntailmentChecker("synsets")
    examples = [Example(name, pair, features_of(combined, pair)) for name, pair in pairs]
    # Overlap says something only on RTE: the other sets were built to defeat it.
    save(examples, [Example(name, pair, features_of(synsets, pair)) for name, pair in pairs if name == "rte"])


if __name__ == "__main__":
    main()
