"""Reads RoWordNet's Romanian lemmas and definitions from the build dependency `rowordnet`."""

import pickle
import re
from collections import defaultdict
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple

from wsdapps.core.spelling import clean

REFLEXIVE_MARK = re.compile(r"(?:^a)?(?:\|[^|]*\||\[[^\]]*\])")


class RomanianSynset(NamedTuple):
    id: str
    lemmas: list[str]
    definition: str


class _Inert:
    def __init__(self, *_: object) -> None: ...


class _DataOnly(pickle.Unpickler):
    """Loads containers, and every other class as a bare record, so that no code in the pickle runs."""

    def find_class(self, module: str, name: str) -> Any:
        if name == "getattr":  # how the pickle names its enumerations
            return lambda *_: _Inert
        return {"list": list, "set": set, "dict": dict, "defaultdict": defaultdict}.get(name, _Inert)


def packaged_file() -> Path:
    return Path(str(distribution("rowordnet").locate_file("rowordnet/rowordnet.pickle")))


def read_rowordnet(path: Path) -> list[RomanianSynset]:
    with path.open("rb") as file:
        synsets = _DataOnly(file).load()._synsets
    return [
        RomanianSynset(
            name.removeprefix("ENG30-"),
            [lemma for literal in synset._literals if (lemma := _lemma(literal))],
            " ".join(clean(synset._definition or "").split()),
        )
        for name, synset in sorted(synsets.items())
        if name.startswith("ENG30-")
    ]


def _lemma(literal: str) -> str:
    return " ".join(REFLEXIVE_MARK.sub(" ", clean(literal)).replace("_", " ").split())
