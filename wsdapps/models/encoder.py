"""Runs an encoder, which gives each word a vector for the place where it stands."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsdapps.core.lattice import Lattice, batches, texts
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.models.pieces import END, START, Vocabulary, spoken_forms
from wsdapps.models.runtime import open_session

Words = list[tuple[int, ...]]
Floats = NDArray[np.float32]
# In word pieces. The encoders were trained on up to 128.
PASSAGE = 96  # sentences are read together up to this length
STRIDE, MARGIN = 80, 22  # a longer sentence is read in stretches, each with a margin on both sides
SHORT = 40  # a passage shorter than this borrows margins from its neighbours


class Passage(NamedTuple):
    """A run of whole sentences as word pieces, between its neighbours."""

    lattices: list[Lattice]
    before: Words
    words: Words
    after: Words


class Window(NamedTuple):
    """One input of the encoder: a stretch of words, and its margins."""

    pieces: NDArray[np.int64]
    edges: NDArray[np.intp]  # a column: where each word begins, and where the last ends


class Encoder:
    def __init__(self, name: str, vocabulary: type[Vocabulary]) -> None:
        # In this order, the vocabulary reuses the memory that loading the model leaves free.
        self._session = open_session(LEXICONS / f"{name}-encoder.onnx")
        self.vocabulary = vocabulary()

    def passages(self, lattices: Iterable[Lattice]) -> Iterator[Passage]:
        for text in texts(lattices):
            passage, length = Passage([], [], [], []), 0
            for lattice in text:
                sentence = list(map(self.vocabulary.pieces, spoken_forms(lattice)))
                added = sum(map(len, sentence))
                if passage.lattices and length + added > PASSAGE:
                    yield passage._replace(after=sentence)
                    passage, length = Passage([], passage.words, [], []), 0
                passage.lattices.append(lattice)
                passage.words.extend(sentence)
                length += added
            yield passage

    def read(self, passages: Iterable[Passage]) -> Iterator[Floats]:
        """The vectors of the passages' words, a stretch at a time."""
        windows = chain.from_iterable(map(_windows, passages))
        for batch in batches(windows, lambda window: len(window.edges)):
            # One window a run: int8 activations take their scale from all that is run together, so a batch
            # would make a sentence's answer depend on the other texts in it. But each run empties the
            # processor's cache, so the runs come in a row and the rest of the work after them.
            results = [self._session.run(None, {"pieces": window.pieces})[0][0] for window in batch]
            for (_, edges), outputs in zip(batch, results, strict=True):
                places = np.arange(len(outputs))
                inside = (places >= edges[:-1]) & (places < edges[1:])
                yield np.divide(inside, edges[1:] - edges[:-1], dtype=np.float32) @ outputs


def _windows(passage: Passage) -> Iterator[Window]:
    _, before, words, after = passage
    bounds = list(accumulate(map(len, words), initial=0))
    left, right = (
        [*chain.from_iterable(side)] if bounds[-1] < SHORT else [] for side in (before[-MARGIN:], after[:MARGIN])
    )
    text, first = [*left, *chain.from_iterable(words), *right], 0
    stride = STRIDE if bounds[-1] > STRIDE + 2 * MARGIN else bounds[-1]
    while first < len(words):
        last = bisect(bounds, bounds[first] + stride) - 1
        start = max(len(left) + bounds[first] - MARGIN, 0)
        pieces = np.array([[START, *text[start : len(left) + bounds[last] + MARGIN], END]], np.int64)
        yield Window(pieces, np.array(bounds[first : last + 1])[:, None] + (1 + len(left) - start))
        first = last


encoder_for = cache(Encoder)
