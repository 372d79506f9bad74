"""Runs the bilingual encoder, and scores how well each candidate fits the place where its word stands."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsdapps.lattice import Lattice, Slot
from wsdapps.lexicon.source import Relation
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.methods.pieces import END, EXTRA_OUTPUTS, PHRASE, START, VOCABULARIES, candidate_rows, spoken_forms
from wsdapps.runtime import open_session

Words = list[tuple[int, ...]]
Floats = NDArray[np.float32]
# In word pieces. The encoder was trained on up to 128.
PASSAGE = 96  # sentences are read together up to this length
STRIDE, MARGIN = 80, 22  # a longer sentence is read in stretches, each with a margin on both sides
SHORT = 40  # a passage shorter than this borrows margins from its neighbours


class Encoder:
    def __init__(self, language: str, folder: Path = LEXICONS) -> None:
        self.vocabulary = VOCABULARIES[language]()
        self._session = open_session(folder / f"{language}-encoder.onnx")
        self._gloss_rows = {gloss: row for row, (gloss,) in enumerate(read_table(folder / "encoder-glosses.tsv.xz"), 1)}
        # Each row is an int8 vector and then its float32 scale. Senses come in interlingual order.
        self._senses, self._glosses = (
            np.asarray(np.load(folder / f"encoder-{name}.npy", mmap_mode="r")) for name in ("senses", "glosses")
        )
        self.rows = self._rows

    def _rows(self, slot: Slot) -> NDArray[np.int32]:
        return candidate_rows(slot, self._gloss_rows)

    def sense_rows(self, wordnet: Wordnet) -> NDArray[np.intp]:
        """Each synset's row of the sense table. One that the table lacks borrows from its nearest relative."""
        rows = np.where(wordnet.ilis < len(self._senses), wordnet.ilis, 0)
        for _ in range(3):
            for synset in np.flatnonzero(rows == 0).tolist():
                relatives = wordnet.related(synset, Relation.HYPERNYM) + wordnet.related(synset, *Relation)
                rows[synset] = next(filter(None, rows[relatives]), 0)
        return np.append(rows, 0)  # so that synset -1, none, finds the zero row

    def sense_vectors(self, rows: NDArray[Any]) -> Floats:
        return _vectors(self._senses, rows)

    def passages(self, lattices: Iterable[Lattice]) -> Iterator[tuple[list[Lattice], Floats]]:
        """Runs of whole sentences, with a vector for each of their words."""
        before: Words = []
        passage: list[Lattice] = []
        words: Words = []
        length = 0
        for lattice in lattices:
            sentence = list(map(self.vocabulary.pieces, spoken_forms(lattice)))
            added = sum(map(len, sentence))
            if passage and length + added > PASSAGE:
                yield passage, self._read(before, words, sentence)
                before, passage, words, length = words, [], [], 0
            passage.append(lattice)
            words += sentence
            length += added
        if passage:
            yield passage, self._read(before, words, [])

    def read(self, words: Words) -> Floats:
        return self._read([], words, [])

    def _read(self, before: Words, words: Words, after: Words) -> Floats:
        lengths = np.array([len(word) for word in words], np.intp)
        pieces = list(chain.from_iterable(words))
        if not pieces:
            return np.zeros((0, 0), np.float32)
        left, right = (
            [*chain.from_iterable(side)] if len(pieces) < SHORT else [] for side in (before[-MARGIN:], after[:MARGIN])
        )
        text = left + pieces + right
        stride = STRIDE if len(pieces) > STRIDE + 2 * MARGIN else len(pieces)
        outputs = []
        for start in range(len(left), len(left) + len(pieces), stride):
            first, end = max(start - MARGIN, 0), min(start + stride, len(left) + len(pieces))
            # One window a run: int8 activations take their scale from all that is run together, so a
            # batch would make a sentence's answer depend on the other texts in it.
            window = np.array([[START, *text[first : end + MARGIN], END]], np.int64)
            outputs.append(self._session.run(None, {"pieces": window})[0][0, 1 + start - first : 1 + end - first])
        means: Floats = np.add.reduceat(np.concatenate(outputs), np.cumsum(lengths) - lengths)
        means /= lengths[:, None]
        return means

    def fit(self, outputs: Floats, rows: NDArray[np.int32], sense_rows: NDArray[Any], owners: NDArray[Any]) -> Floats:
        """For each candidate: the output of the word that owns it, against its sense, its gloss and its tag."""
        synsets, glosses, tags, is_phrase = rows.T
        vectors = self.sense_vectors(sense_rows[synsets])
        if glosses.any():
            vectors += _vectors(self._glosses, glosses)
        words, extra = outputs[:, :-EXTRA_OUTPUTS], outputs[:, -EXTRA_OUTPUTS:]
        fit: Floats = (
            np.einsum("ij,ij->i", vectors, words[owners]) + extra[owners, tags] + extra[owners, PHRASE] * is_phrase
        )
        return fit


def _vectors(table: NDArray[np.int8], rows: NDArray[Any]) -> Floats:
    found = table.take(rows, axis=0)
    vectors: Floats = found[..., :-4] * found[..., -4:].view("<f4")
    return vectors


@cache
def shipped_encoder() -> Encoder:
    return Encoder("romanian")


encoder_for = cache(Encoder)
sense_table = shipped_encoder
