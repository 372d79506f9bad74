"""Writes tests/pair-model-logits.json: what transformers, in 32-bit floats, says of a few pairs."""

import json

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from training.common import ROOT
from wsdapps.models.pair_model import DEFAULT_MODEL, REVISION

FILLER = " ".join(f"On day {day} the baker sold {3 * day} loaves and a cake." for day in range(1, 25))
PAIRS = [
    ("A poodle slept.", "A dog slept."),
    ("The concert was cancelled.", "The concert took place."),
    ("A man was arrested in Leeds.", "A 34-year-old man was arrested in Leeds."),
    ("Zoë paid €3.50 for a café crème.", "Zoë bought a drink."),
    ("The film lasts two hours.", "The film lasts 120 minutes."),
    # Long enough for the distances that count logarithmically.
    (f"The mill burned down in May. {FILLER}", "There was a fire in spring."),
]


def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(DEFAULT_MODEL, revision=REVISION)
    model = AutoModelForSequenceClassification.from_pretrained(DEFAULT_MODEL, revision=REVISION).float()
    with torch.inference_mode():
        logits = [model(**tokenizer(*pair, return_tensors="pt")).logits[0].tolist() for pair in PAIRS]
    rows = [json.dumps([*pair, [round(x, 4) for x in row]]) for pair, row in zip(PAIRS, logits, strict=True)]
    (ROOT / "tests/pair-model-logits.json").write_text("[\n" + ",\n".join(rows) + "\n]\n")


if __name__ == "__main__":
    main()
