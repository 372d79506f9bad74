"""Paths and readers that the training commands share."""

import gzip
import os
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "training" / "work"
SEED = 0
ENGLISH_BASE = "sentence-transformers/all-MiniLM-L6-v2"
ROMANIAN_BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def corpus(name: str) -> Path:
    """A file of the training data; docs/model.md lists what the folder must hold."""
    if "WSDAPPS_TRAINING_DATA" not in os.environ:
        raise SystemExit("Set WSDAPPS_TRAINING_DATA to the folder of training data (see docs/model.md).")
    return Path(os.environ["WSDAPPS_TRAINING_DATA"], name)


def scratch(name: str) -> Path:
    WORK.mkdir(exist_ok=True)
    return WORK / name


def parallel_sentences() -> Iterator[tuple[str, str]]:
    """Romanian and English sentences that people translated."""
    for path in sorted(corpus("translation/train").glob("*.tsv.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                romanian, english = line.rstrip("\n").split("\t")
                yield romanian, english
