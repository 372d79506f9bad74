"""Chooses the Romanian weights of the context method on the tuning sets, and prints what each term adds."""

import gc
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from training.common import corpus
from training.encoders.weights import best_weights, save_weights
from wsdapps.core.lattice import Lattice
from wsdapps.evaluation.glossed import glossed_item, is_glossed_rightly
from wsdapps.evaluation.senses import calibration_error
from wsdapps.evaluation.translation import read_rows, scores
from wsdapps.models.reader import Reader, Stretch, Weights
from wsdapps.translation.translator import Translator

CHOICES = {"collocation": [0, 2, 3.5, 5], "prior": [0.6, 0.75, 0.9], "phrase": [0.75, 1.5, 2.25]}
SHARPNESS = [0.7, 0.85, 1, 1.2, 1.4, 1.7]
WORTH = {"glosses right": 1, "content-word F1": 0.5, "ambiguous words right": 0.2}


def remember_readings(reader: Reader) -> None:
    """The weights change nothing that the encoder says, so it reads each text once."""
    read, known = reader.read, {}

    def remembered(lattices: Iterable[Lattice]) -> Iterator[tuple[list[Lattice], list[Stretch]]]:
        lattices = list(lattices)
        if (key := tuple(lattice.text for lattice in lattices)) not in known:
            known[key] = list(read(lattices))
        return iter(known[key])

    reader.read = remembered  # type: ignore[method-assign]


def main() -> None:
    gc.disable()
    translator, glossed = Translator(glosses_only=True), corpus("translation/glossed/tune.tsv")
    reader = translator.language.reader
    remember_readings(reader)
    files = [glossed, *sorted(corpus("translation/dev").glob("*.tsv")), corpus("translation/mucow.tsv")]

    @cache
    def figures(weights: Weights) -> dict[str, float]:
        reader.weights = weights
        # A measure's last row is for all of its data.
        found = {row["measure"]: round(100 * row["score"], 2) for row in scores(translator, files)}
        print(weights, found := {measure: found[measure] for measure in WORTH}, flush=True)
        return found

    def miscalibration(weights: Weights) -> float:
        reader.weights, confidences, right = weights, [], []
        items = [glossed_item(*row) for row in read_rows(glossed)]
        for item, sentence in zip(
            items, translator.sentences("\n".join(i.romanian for i in items), lines=True), strict=True
        ):
            for key in item.words:
                confidences.append(min(w.confidence for w in sentence.words if w.start < key.end and w.end > key.start))
                right.append(is_glossed_rightly(key, item, sentence))
        return calibration_error(confidences, right)

    best = best_weights(reader.weights, CHOICES, lambda w: sum(WORTH[m] * f for m, f in figures(w).items()))
    for without in (replace(best, fit=0, collocation=0), replace(best, collocation=0)):
        figures(without)
    best = best_weights(best, {"sharpness": SHARPNESS}, lambda weights: -miscalibration(weights))
    print(best, f"calibration error {miscalibration(best):.3f}")
    save_weights("romanian", best)


if __name__ == "__main__":
    main()
