"""Chooses the weights of the context method's three terms on the tuning sets, and prints what each term adds."""

import json
from collections import Counter
from collections.abc import Callable
from functools import cache
from statistics import mean

import msgspec
import numpy as np
from msgspec.structs import replace

from training.common import corpus
from wsdapps.core.lattice import Decision, Lattice
from wsdapps.disambiguation.analysis import entries
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.evaluation.senses import calibration_error, read_benchmark
from wsdapps.evaluation.translation import Scorer, ambiguous_span
from wsdapps.methods.context import WEIGHTS, Context, Stretch, Weights
from wsdapps.translation.translator import Translator

START = Weights(prior=0.5, fit=1, likeness=0.5, collocation=0, sharpness=1)
SHARPNESS = [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.15, 1.3]
# The figures for some weights, the first of them the one to raise; and (confidence, right) for each scored word.
Trial = Callable[[Weights], tuple[dict[str, float], list[tuple[float, bool]]]]


def evidence_for(method: Context, lattices: list[Lattice]) -> list[Stretch]:
    return list(method.gather(list(method.encoder.passages(lattices))))


def decide(method: Context, weights: Weights, evidence: list[Stretch]) -> list[Decision]:
    method.weights = weights
    return method.choose(evidence)


def english_trial() -> Trial:
    engine, benchmark = Disambiguator(), read_benchmark(corpus("senses/semeval2007.data.xml"))
    method, evidence, gold = Context(engine.wordnet, "english", START), [], []
    for text in benchmark.texts:
        evidence += evidence_for(method, list(map(engine.language.given, text.sentences)))
        gold += [
            benchmark.gold.get(text.instances.get((n, place), ""))
            for n, words in enumerate(text.sentences)
            for place in range(len(words))
        ]

    def trial(weights: Weights) -> tuple[dict[str, float], list[tuple[float, bool]]]:
        outcomes, likelihoods = [], []
        for decision, keys in zip(decide(method, weights, evidence), gold, strict=True):
            if keys:
                ranked = [(decision.candidate, decision.confidence), *decision.alternatives]
                right = [engine.wordnet.keys[candidate.sense] in keys for candidate, _ in ranked]
                outcomes.append((decision.confidence, right[0]))
                likelihoods.append(sum(share for (_, share), good in zip(ranked, right, strict=True) if good))
        # 455 words are too few to choose by accuracy, which moves in steps; the likelihood is smooth.
        return {
            "log likelihood": float(np.log(np.add(likelihoods, 0.02)).mean()),
            "F1": 100 * mean(right for _, right in outcomes),
        }, outcomes

    return trial


def phrase_weight(weights: Weights) -> float:
    """The weight of multiword entries matters only in raw text, which the given lemmas hide.

    SemCor joins words more readily than other annotators. Below -3, everyday entries (break down) are lost.
    """
    engine, benchmark = Disambiguator(), read_benchmark(corpus("senses/semeval2007.data.xml"))

    def right(phrase: float) -> int:
        engine.method, count = Context(engine.wordnet, "english", replace(weights, phrase=phrase)), 0
        for text in benchmark.texts:
            for (number, place), instance in text.instances.items():
                given = engine.language.given(text.sentences[number])
                [sentence] = engine.sentences(given.text, lines=True)
                here = (
                    word for word in sentence.words if word.start < given.ends[place] and word.end > given.starts[place]
                )
                count += any(word.sense and word.sense.key in benchmark.gold[instance] for word in here)
        return count

    return max([0, -1.5, -3], key=right)


def romanian_trial() -> Trial:
    engine, reader = Translator(), Disambiguator()
    method, scorer = Context(engine.wordnet, "romanian", START), Scorer(engine)
    bag = cache(scorer.bag)
    files = [*sorted(corpus("translation/dev").glob("*.tsv")), corpus("translation/mucow.tsv")]
    rows = [line.split("\t") for path in files for line in path.read_text(encoding="utf-8").split("\n") if line]
    lattices = [next(engine.language.lattices(row[0], whole=True)) for row in rows]
    evidence = [evidence_for(method, [lattice]) for lattice in lattices]
    # No Romanian text is sense-tagged, so senses are compared with those that we find in the English reference.
    english = {
        row[1]: {w.lemma: w.sense.synset for w in reader(row[1]).words if w.sense} for row in rows if len(row) == 2
    }

    def trial(weights: Weights) -> tuple[dict[str, float], list[tuple[float, bool]]]:
        shared = total = 0
        ambiguous, outcomes, senses = [], [], []
        for row, lattice, found in zip(rows, lattices, evidence, strict=True):
            words = [word for *word, part_of in entries(decide(method, weights, found)) if part_of is None]
            if len(row) == 2:
                reference, ours = bag(row[1]), Counter[str]()
                for _, _, decision in words:
                    ours.update(chosen := bag(decision.candidate.gloss or ""))
                    if decision.candidate.synset >= 0 and (
                        synset := english[row[1]].get(decision.candidate.gloss or "")
                    ):
                        senses.append(engine.wordnet.synset_ids[decision.candidate.synset] == synset)
                    # Where the reference paraphrases, it says nothing about which candidate is right.
                    offered = [
                        bag(c.gloss or "").keys() & reference
                        for c in (decision.candidate, *(c for c, _ in decision.alternatives))
                    ]
                    if chosen and any(offered):
                        outcomes.append((decision.confidence, bool(offered[0])))
                shared, total = shared + (ours & reference).total(), total + ours.total() + reference.total()
            elif span := ambiguous_span(row):
                here = [
                    d for first, last, d in words if lattice.starts[first] < span[1] and lattice.ends[last] > span[0]
                ]
                ambiguous.append(scorer.is_right(bag(" ".join(d.candidate.gloss or "" for d in here)), row))
        f1, mucow = 200 * shared / total, 100 * mean(ambiguous)
        same_sense = 100 * mean(senses)
        overall = f1 + mucow / 3 + same_sense / 10
        return {"overall": overall, "F1": f1, "MuCoW": mucow, "same sense as in English": same_sense}, outcomes

    return trial


def tuned(trial: Trial, choices: dict[str, list[float]]) -> Weights:
    """One weight at a time."""
    trial, best = cache(trial), START
    for name, values in choices.items():
        best = max(
            (replace(best, **{name: value}) for value in values),
            key=lambda weights: next(iter(trial(weights)[0].values())),
        )
    without_triplets = replace(best, likeness=0, collocation=0)
    ablations = {
        "prior": replace(without_triplets, fit=0),
        "fit": replace(without_triplets, prior=0),
        "prior + fit": without_triplets,
        "prior + fit + likeness": replace(best, collocation=0),
        "all": best,
    }
    for name, weights in ablations.items():
        print(f"{name:24}", {measure: round(value, 2) for measure, value in trial(weights)[0].items()}, flush=True)
    errors = {
        value: calibration_error(*map(list, zip(*trial(replace(best, sharpness=value))[1], strict=True)))
        for value in SHARPNESS
    }
    best = replace(best, sharpness=min(errors, key=errors.__getitem__))
    print(best, f"calibration error {errors[best.sharpness]:.3f}", flush=True)
    return best


def main() -> None:
    weights = {
        "english": tuned(
            english_trial(), {"sharpness": SHARPNESS, "prior": [0.2, 0.3, 0.4, 0.5, 0.6], "likeness": [0, 0.25, 0.5, 1]}
        ),
        "romanian": tuned(
            romanian_trial(),
            {
                "prior": [0.65, 0.8, 1, 1.15],
                "collocation": [0.75, 1.5, 2.5, 3.5],
                "likeness": [0, 0.75, 1.5],
            },
        ),
    }
    weights["english"] = replace(weights["english"], phrase=phrase_weight(weights["english"]))
    WEIGHTS.write_text(json.dumps(msgspec.to_builtins(weights), indent=1) + "\n")


if __name__ == "__main__":
    main()
