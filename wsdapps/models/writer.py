"""Runs the writer: a small T5 that reads a clause's glosses and then picks, a word at a time, among the options given.

It has no vocabulary to write from. A word's vector is that of its T5 pieces, and takes one place however many they are.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers.models import Unigram

from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.models.runtime import open_session

Floats = NDArray[np.float32]
HEADS, HEAD_WIDTH = 6, 64
REACH = 8  # the writer tells apart the cues up to this far from the last that it wrote
FAR = 48  # and the words up to this far apart, in attending to them
FORMS = ["base", "kin", "negated", "end", "NNS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS", "RB", "RBR", "RBS"]
MOST_MARKS = 14  # of one cue
# A lesson's last cue says where it came from and how closely its English kept to the glosses. Asking for the closest
# makes the line stiff, so we name only the origin.
STYLE = ("glossed",)


def standing(places: Any, last: Any, used: Any) -> Any:
    """For each cue, a number for where it lies from the last one written and whether it is written. NumPy or torch."""
    return (places - last[..., None]).clip(-REACH, REACH) + REACH + (2 * REACH + 1) * used


class Lexis:
    """The vectors of English words, from a table of pieces whose rows are int8 values and then a float32 scale."""

    def __init__(self, folder: Path) -> None:
        pieces = [(piece, float(score)) for piece, score in read_table(folder / "writer-vocabulary.tsv.xz")]
        self._model = Unigram(pieces, 0, False)
        self._table = np.load(folder / "writer-pieces.npy", mmap_mode="r")
        self.vector = lru_cache(1 << 13)(self._vector)

    def _vector(self, word: str) -> Floats:
        tokens = self._model.tokenize("▁" + word[:32].replace(" ", "▁"))
        rows = np.asarray(self._table[[token.id for token in tokens if token.value != "▁" or len(tokens) == 1]])
        vector: Floats = (rows[:, :-4] * rows[:, -4:].copy().view("<f4")).sum(0) / np.float32(len(rows) ** 0.5)
        return vector


class Writer:
    def __init__(self, folder: Path = LEXICONS) -> None:
        self._encoder = open_session(folder / "writer-encoder.onnx")
        self._decoder = open_session(folder / "writer-decoder.onnx")
        self._lexis = Lexis(folder)
        self._marks = {mark: row for row, (mark,) in enumerate(read_table(folder / "writer-marks.tsv"), 1)}
        self._read = [output.name for output in self._encoder.get_outputs()]
        self._remembered = [given.name for given in self._decoder.get_inputs() if given.name.startswith("past")]

    def read(self, cues: Sequence[tuple[str, Sequence[str]]], options: Sequence[tuple[str, str, int]]) -> "Draft":
        """Cues are words with their marks; options are words with their form and cue.

        One clause a run: int8 activations take their scale from all that is run together.
        """
        marks = np.zeros((len(cues), MOST_MARKS), np.int64)
        for place, (_, names) in enumerate(cues):
            rows = [self._marks[name] for name in (*names, *STYLE * (place + 1 == len(cues))) if name in self._marks]
            marks[place, : len(rows)] = rows[:MOST_MARKS]
        inputs = {
            "cues": np.array([self._lexis.vector(text) for text, _ in cues]),
            "marks": marks,
            "options": np.array([self._lexis.vector(text) for text, _, _ in options]),
            "forms": np.array([FORMS.index(form) for _, form, _ in options]),
            "owners": np.array([cue for _, _, cue in options]),
        }
        clause = dict(zip(self._read, self._encoder.run(None, inputs), strict=True))
        return Draft(self._decoder, clause | {"owners": inputs["owners"]}, self._remembered, len(cues))


class Draft:
    """Several lines for one clause, as they grow. Choices count the small words first, and then the options."""

    def __init__(self, decoder: Any, clause: dict[str, Any], remembered: list[str], cues: int) -> None:
        self._decoder, self._inputs, self._remembered = decoder, clause, remembered
        self._feeds = clause.pop("feeds")  # what the decoder reads after each choice, and last before any
        self._owners = np.concatenate(
            [np.full(len(self._feeds) - len(clause["owners"]) - 1, -1), clause["owners"], [-1]]
        )
        self._places, self._last, self._used = np.arange(cues), np.full(1, -1), np.zeros((1, cues), bool)
        self._past = [np.zeros((1, HEADS, 0, HEAD_WIDTH), np.float32)] * len(remembered)

    def first(self) -> Floats:
        return self.next([0], [-1])

    def next(self, lines: list[int], choices: list[int]) -> Floats:
        """Carries on each of the last step's `lines` with a choice, and gives the log-probability of every next one."""
        parents = np.array(lines)
        owners = self._owners[choices]
        self._last = np.where(owners < 0, self._last[parents], owners)
        self._used = self._used[parents] | (self._places == owners[:, None])
        self._inputs.update(
            zip(self._remembered, self._past, strict=True),
            words=self._feeds[choices],
            parents=parents,
            standing=standing(self._places, self._last, self._used),
        )
        results: list[Floats] = self._decoder.run(None, self._inputs)
        self._past = results[1:]
        return results[0]


builtin_writer = cache(Writer)
