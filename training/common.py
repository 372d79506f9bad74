"""Paths and readers that the steps share."""

import gzip
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "training" / "work"
SEED = 0
DATA_VARIABLE = "WSDAPPS_TRAINING_DATA"
INPUTS_VARIABLE = "WSDAPPS_TRAINING_INPUTS"  # the runner's digest of all that the running step is made from


class BaseModel(NamedTuple):
    """A pretrained model on huggingface.co, at one commit."""

    name: str
    revision: str

    def file(self, name: str) -> Path:
        from huggingface_hub import hf_hub_download

        return Path(hf_hub_download(self.name, name, revision=self.revision))


def corpus(name: str) -> Path:
    """A file of the training data; docs/training.md lists what the folder must hold."""
    if not os.environ.get(DATA_VARIABLE):
        raise SystemExit(f"Set {DATA_VARIABLE} to the folder of training data (see docs/training.md).")
    return Path(os.environ[DATA_VARIABLE], name).absolute()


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
