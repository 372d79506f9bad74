"""Chooses the English weights of the context method on SemEval-2007, and prints what each term adds."""

from functools import cache
from statistics import mean

import numpy as np
from msgspec.structs import replace

from training.common import corpus
from training.encoders.weights import best_weights, save_weights
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.evaluation.senses import calibration_error, raw_answers, read_benchmark
from wsdapps.models.reader import Weights

SHARPNESS = [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.15, 1.3]
PRIORS = [0.2, 0.3, 0.4, 0.5, 0.6]
# SemCor joins words more readily than other annotators. Below -3, everyday entries (break down) are lost.
PHRASES = [0, -1.5, -3]
LEAST_LIKELIHOOD = 0.02  # for a right sense that is not among the alternatives


def main() -> None:
    engine, benchmark = Disambiguator(), read_benchmark(corpus("senses/semeval2007.data.xml"))
    reader = engine.language.reader

    @cache
    def outcomes(weights: Weights) -> tuple[list[float], list[bool], list[float]]:
        """For each word: its confidence, whether it is right, and the probability of the right senses."""
        reader.weights, rows = weights, []
        for text in benchmark.texts:
            sentences = list(engine.tokens(text.sentences))
            for (number, place), instance in text.instances.items():
                word, keys = sentences[number].words[place], benchmark.gold[instance]
                right = [choice for choice in (word, *word.alternatives) if choice.sense and choice.sense.key in keys]
                rows.append((word.confidence, word in right, sum(choice.confidence for choice in right)))
        return tuple(map(list, zip(*rows, strict=True)))  # type: ignore[return-value]

    def right_in_raw_text(weights: Weights) -> int:
        """Given lemmas would hide the weight of multiword entries."""
        reader.weights = weights
        return sum(answer.right for answer in raw_answers(engine, benchmark))

    # 455 words are too few to choose by accuracy, which moves in steps; the likelihood is smooth.
    choices = {"sharpness": SHARPNESS, "prior": PRIORS}
    best = best_weights(reader.weights, choices, lambda w: np.log(np.add(outcomes(w)[2], LEAST_LIKELIHOOD)).mean())
    best = best_weights(best, {"sharpness": SHARPNESS}, lambda weights: -calibration_error(*outcomes(weights)[:2]))
    for name, weights in {"prior": replace(best, fit=0), "fit": replace(best, prior=0), "both": best}.items():
        print(f"{name}: F1 {100 * mean(outcomes(weights)[1]):.1f}")
    save_weights("english", best_weights(best, {"phrase": PHRASES}, right_in_raw_text))


if __name__ == "__main__":
    main()
