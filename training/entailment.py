"""Fits the entailment checker's few coefficients on the `fit` halves of the benchmarks.

Each benchmark weighs the same, RTE 1 to 3 counting as one. A two-way label "not entailment" is the sum
of neutral and contradiction, leaning to neutral.
"""

import json
import sys
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from training.common import corpus
from wsdapps.entailment.checker import EntailmentChecker
from wsdapps.entailment.logic import Proof
from wsdapps.entailment.relations import relations_of
from wsdapps.entailment.scoring import WEIGHTS, Features, track_record_key
from wsdapps.entailment.search import Index
from wsdapps.entailment.synsets import SynsetSet
from wsdapps.entailment.verdict import LABELS, Label
from wsdapps.evaluation.entailment import accepted
from wsdapps.inputs.pairs import Pair, read_pairs

MOST_PAIRS = 2700  # of one file
PENALTY = 4e-5
EMPHASIS = {"rte": 4.0, "breaking": 0.5, "hans": 0.6}  # real text counts for more than templates
# The benchmarks' noise would give some features senseless signs. For entailment and for contradiction, each
# against neutral: whether a feature may only favour it (+), only count against it (-), do either (?) or nothing (0).
SIGNS = {
    "+?": ["linked", "in order"],
    "+-": ["proved", "proved by context", "model entails"],
    "-+": ["refuted", "negation", "antonym", "sibling", "other number"],
    "--": ["blocked", "direction", "dropped", "mood", "report", "sense"],
    "-0": ["added name", "added number", "role"],
    "-?": ["added"],
    "?0": ["kept", "turned", "model entails, turned", "model entails, settled"],
}
BOUNDS = {"+": (0, None), "-": (None, 0), "?": (None, None), "0": (0, 0)}


class Example(NamedTuple):
    benchmark: str
    pair: Pair
    features: Features
    firm_proof: Proof | None = None
    model: Label | None = None


def labelled_pairs() -> list[tuple[str, Pair]]:
    found = []
    for path in sorted(corpus("entailment/fit").glob("*.jsonl")):
        pairs = read_pairs(path)
        found += [(path.stem.rstrip("123"), pair) for pair in pairs[:: -(-len(pairs) // MOST_PAIRS)]]
    return found


def example(checker: EntailmentChecker, benchmark: str, pair: Pair) -> Example:
    claim = checker.claims(pair.hypothesis)[0]
    if checker.method == "synsets":
        return Example(benchmark, pair, SynsetSet(list(checker.disambiguator.sentences(pair.text))).features(claim))
    index = Index(pair.text, checker.disambiguator.language, relations_of(checker.disambiguator.wordnet))
    found = next(checker.comparisons(pair.text, index, claim))
    return Example(benchmark, pair, found.features, found.proof if found.proof.firm else None, found.model)


def track_record(examples: list[Example]) -> dict[str, list[float]]:
    """How often each kind of firm proof was right, smoothed towards three in four."""
    outcomes: dict[str, list[bool]] = {
        f"{label}{case}": [] for label in LABELS for case in ("", ", model agrees", ", model differs")
    }
    for _, pair, _, proof, model in examples:
        for key in (track_record_key(proof, None), track_record_key(proof, model)) if proof else ():
            outcomes[key].append(proof is not None and proof.label in accepted(pair))
    return {key: [round((sum(found) + 6) / (len(found) + 8), 3)] for key, found in outcomes.items()}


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

    signs = {name: pair for pair, listed in SIGNS.items() for name in listed}
    bounds = [BOUNDS[sign] for name in names for sign in "0".join(signs.get(name, "??"))]
    best = minimize(loss, np.zeros(3 * len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    chosen = [
        LABELS.index(e.firm_proof.label) if e.firm_proof else n
        for e, n in zip(examples, shares(best).argmax(1), strict=True)
    ]
    correct = right[np.arange(len(right)), chosen] > 0
    print(
        {name: round(100 * float(correct[[e.benchmark == name for e in examples]].mean()), 1) for name in sizes},
        file=sys.stderr,
    )
    return dict(zip(names, best.reshape(-1, 3).round(3).tolist(), strict=True))


def save(examples: list[Example], baseline: list[Example]) -> None:
    names = list(examples[0].features)
    weights = {
        "combined": fit(examples, names),
        "alignment": fit(examples, [name for name in names if not name.startswith("model")]),
        "firm proofs": track_record(examples),
        "synsets": fit(baseline, list(baseline[0].features)),
    }
    WEIGHTS.write_text(json.dumps(weights, indent=1).replace("\n   ", " ").replace("\n  ]", " ]") + "\n")


def main() -> None:
    pairs = labelled_pairs()
    combined, synsets = EntailmentChecker(), EntailmentChecker("synsets")
    examples = [example(combined, name, pair) for name, pair in pairs]
    # Overlap says something only on RTE: the other sets were built to defeat it.
    save(examples, [example(synsets, name, pair) for name, pair in pairs if name == "rte"])


if __name__ == "__main__":
    main()
