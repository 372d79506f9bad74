"""Reads lattices with an encoder, and tells how well each candidate fits the place where its word stands."""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from wsdapps.core.lattice import Lattice, Slot, batches, group_of, word_count
from wsdapps.core.memo import memo
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.models.encoder import Floats, encoder_for
from wsdapps.models.pieces import EXTRA_OUTPUTS, SENSE_OUTPUTS, Vocabulary, candidate_rows
from wsdapps.models.sense_table import sense_table

WEIGHTS = LEXICONS / "context-weights.json"


class Weights(msgspec.Struct, frozen=True):
    """What the other evidence is worth beside an encoder's fit."""

    prior: float
    fit: float
    collocation: float
    sharpness: float  # the inverse temperature that makes confidences calibrated
    phrase: float = 0  # added to the score of a multiword entry
    sense_fit: float = 1  # the worth of the fit, beside the prior, among the senses of one translation


class Stretch(NamedTuple):
    """The words that the encoder read at once. The arrays hold their candidates end to end."""

    slots: list[Slot]
    fit: Floats
    priors: Floats
    synsets: NDArray[np.int32]
    is_phrase: NDArray[np.int32]
    groups: NDArray[np.int32]  # numbered within each slot


class Reader:
    def __init__(
        self, name: str, vocabulary: type[Vocabulary], wordnet: Wordnet, cached_slots: int, *, has_glosses: bool = False
    ) -> None:
        self.encoder, self._table = encoder_for(name, vocabulary), sense_table(wordnet)
        self.weights = msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, Weights])[name]
        self._gloss_rows = self._table.gloss_rows if has_glosses else {}
        self._arrays = memo(self._as_arrays, cached_slots)

    def read(self, lattices: Iterable[Lattice]) -> Iterator[tuple[list[Lattice], list[Stretch]]]:
        """A batch of sentences at a time, with their `grammar`, and the stretches that their words fall into."""
        for passages in batches(self.encoder.passages(lattices), lambda passage: len(passage.words)):
            batch = [lattice for passage in passages for lattice in passage.lattices]
            words, end, stretches, grammar = [slot for lattice in batch for slot in lattice.slots], 0, [], []
            for outputs in self.encoder.read(passages):
                start, end = end, end + len(outputs)
                stretches.append(self._stretch(words[start:end], outputs))
                grammar.append(outputs[:, SENSE_OUTPUTS:-EXTRA_OUTPUTS].copy())
            if grammar and grammar[0].size:
                vectors = np.split(np.concatenate(grammar), np.cumsum(list(map(word_count, batch)))[:-1])
                batch = [replace(lattice, grammar=own) for lattice, own in zip(batch, vectors, strict=True)]
            yield batch, stretches

    def _stretch(self, slots: list[Slot], outputs: Floats) -> Stretch:
        rows, priors = map(b"".join, zip(*map(self._arrays, slots), strict=True))
        candidates = np.frombuffer(rows, np.int32).reshape(-1, 5)
        owners = np.arange(len(slots)).repeat([len(slot.candidates) for slot in slots])
        synsets, _, _, is_phrase, groups = candidates.T
        fit = self._table.fit(outputs, candidates, owners)
        return Stretch(slots, fit, np.frombuffer(priors, np.float32), synsets, is_phrase, groups)

    def _as_arrays(self, slot: Slot) -> tuple[bytes, bytes]:
        """Each candidate's `candidate_rows` and its group's number; and its prior. Bytes join fastest."""
        numbers: dict[object, int] = {}
        values = array("i")
        for row, candidate in zip(candidate_rows(slot, self._gloss_rows), slot.candidates, strict=True):
            values.extend((*row, numbers.setdefault(group_of(candidate), len(numbers))))
        return values.tobytes(), array("f", slot.prior).tobytes()
