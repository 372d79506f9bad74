"""How strongly two English words keep each other's company, from 0 to 1."""

from functools import cache
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wsdapps.lexicon.tables import LEXICONS

PATH = LEXICONS / "english-collocations.npz"


def word_code(lemma: str) -> int:
    return crc32(lemma.lower().encode("utf-8", "replace"))


def pair_codes(first: NDArray[np.uint32], second: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """The same in either order, since Romanian and English order words differently."""
    return np.minimum(first, second) * np.uint32(0x9E3779B1) + np.maximum(first, second)


class Collocations:
    def __init__(self) -> None:
        with np.load(PATH) as saved:
            self._codes, self._strengths = np.cumsum(saved["steps"], dtype=np.uint32), saved["strengths"]

    def strength(self, first: NDArray[np.uint32], second: NDArray[np.uint32]) -> NDArray[Any]:
        codes = pair_codes(first, second)
        places = np.searchsorted(self._codes[:-1], codes)
        return np.where(self._codes[places] == codes, self._strengths[places] / 255, 0)


collocations = cache(Collocations)
