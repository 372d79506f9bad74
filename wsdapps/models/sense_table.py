"""The vectors of senses and glosses, against which both encoders' word vectors are scored."""

from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsdapps.lexicon.source import Relation
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.models.encoder import Floats
from wsdapps.models.pieces import EXTRA_OUTPUTS, PHRASE, SENSE_OUTPUTS


class SenseTable:
    def __init__(self, wordnet: Wordnet) -> None:
        # Each row is an int8 vector and then its float32 scale. Senses come in interlingual order, after a zero row.
        self._senses, self.glosses = (
            np.asarray(np.load(LEXICONS / f"encoder-{name}.npy", mmap_mode="r")) for name in ("senses", "glosses")
        )
        # A synset that the table lacks borrows the row of its nearest relative.
        rows = np.where(wordnet.ilis < len(self._senses), wordnet.ilis, 0)
        for _ in range(3):
            for synset in np.flatnonzero(rows == 0).tolist():
                relatives = wordnet.related(synset, Relation.HYPERNYM) + wordnet.related(synset, *Relation)
                rows[synset] = next(filter(None, rows[relatives]), 0)
        self.rows = np.pad(rows, (0, 1))  # so that synset -1, none, finds the zero row

    @cached_property
    def gloss_rows(self) -> dict[str, int]:
        return {gloss: row for row, (gloss,) in enumerate(read_table(LEXICONS / "encoder-glosses.tsv.xz"), 1)}

    def vectors(self, synsets: NDArray[Any]) -> Floats:
        return unpacked(self._senses.take(self.rows[synsets], axis=0))

    def fit(self, outputs: Floats, candidates: NDArray[np.int32], owners: NDArray[Any]) -> Floats:
        """For each candidate: the output of the word that owns it, against its sense, its gloss and its tag."""
        synsets, glosses, tags, is_phrase = candidates.T[:4]
        words, extra = outputs[:, :SENSE_OUTPUTS].take(owners, axis=0), outputs[:, -EXTRA_OUTPUTS:]
        fit: Floats = _products(self._senses, self.rows[synsets], words)
        if glosses.any():
            fit += _products(self.glosses, glosses, words)
        fit += extra[owners, tags] + extra[owners, PHRASE] * is_phrase
        return fit


def unpacked(rows: NDArray[np.int8]) -> Floats:
    vectors: Floats = rows[..., :-4] * rows[..., -4:].view("<f4")
    return vectors


def _products(table: NDArray[np.int8], rows: NDArray[Any], words: Floats) -> Floats:
    found = table.take(rows, axis=0)
    products: Floats = np.einsum("ij,ij->i", found[:, :-4].astype(np.float32), words)
    products *= found[:, -4:].view("<f4")[:, 0]
    return products


sense_table = cache(SenseTable)
