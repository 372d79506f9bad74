"""The default method: CHAD's chain with better evidence.

    score of a chain = Σ (prior weight × log prior + fit weight × fit) + Σ triplet score

The fit comes from the encoder. A triplet scores the mean affinity of its three pairs, and an affinity
mixes the likeness of two senses with the collocation strength of two English words. The senses of one
translation pool their probability, and the best of them stands for it in the chain.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from wsdapps.lattice import Decision, Lattice, Slot
from wsdapps.lexicon.collocations import collocations, word_code
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.methods.base import Decided, Method
from wsdapps.methods.chain import best_chain, support
from wsdapps.methods.encoder import Floats, shipped_encoder

WEIGHTS = LEXICONS / "context-weights.json"
STRETCH = 512  # words scored at once, so that memory stays flat in a sentence without end


class Weights(msgspec.Struct, frozen=True):
    prior: float
    fit: float
    likeness: float
    collocation: float
    sharpness: float  # the inverse temperature that makes confidences calibrated
    phrase: float = 0  # added to the score of a multiword entry


@cache
def shipped_weights(language: str) -> Weights:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, Weights])[language]


class Evidence(NamedTuple):
    """The candidates of a run of slots, end to end."""

    slots: list[Slot]
    firsts: NDArray[Any]  # where each slot's candidates begin
    owners: NDArray[Any]
    sense_rows: NDArray[Any]
    is_phrase: NDArray[Any]
    fit: Floats


class Context(Method):
    needs_tags = False

    def __init__(self, wordnet: Wordnet, weights: Weights) -> None:
        self.weights = weights
        self._encoder = shipped_encoder()
        self._sense_rows = self._encoder.sense_rows(wordnet)

    def decide(self, lattices: Iterable[Lattice]) -> Iterator[Decided]:
        for passage, outputs in self._encoder.passages(lattices):
            decisions = (decision for evidence in self.gather(passage, outputs) for decision in self.choose(evidence))
            for lattice in passage:
                yield lattice, list(islice(decisions, len(lattice.slots)))

    def gather(self, passage: list[Lattice], outputs: Floats) -> Iterator[Evidence]:
        words = [slot for lattice in passage for slot in lattice.slots]
        for start in range(0, len(words), STRETCH):
            slots = words[start : start + STRETCH]
            sizes = np.array([len(slot.candidates) for slot in slots])
            owners = np.repeat(np.arange(len(slots)), sizes)
            rows = np.concatenate([slot.derived(self._encoder.rows) for slot in slots])
            fit = self._encoder.fit(outputs[start : start + STRETCH], rows, self._sense_rows, owners)
            yield Evidence(slots, np.cumsum(sizes) - sizes, owners, self._sense_rows[rows[:, 0]], rows[:, 3], fit)

    def choose(self, evidence: Evidence) -> list[Decision]:
        slots, firsts, owners, _, is_phrase, fit = evidence
        priors = np.log(np.concatenate([slot.prior for slot in slots]), dtype=float)
        scores = self.weights.prior * priors + self.weights.fit * fit + self.weights.phrase * is_phrase
        shares = np.exp(scores - np.maximum.reduceat(scores, firsts)[owners]) + 1e-30
        # A group is a translation or, in English, one sense. It is numbered like a candidate of its slot.
        groups = np.concatenate([slot.groups for slot in slots]) + firsts[owners]
        totals = np.bincount(groups, shares)
        ranking = np.lexsort((-shares, groups, -totals[groups], owners))
        leaders = ranking[np.append(True, groups[ranking[1:]] != groups[ranking[:-1]])]
        scores = np.log(totals[groups[leaders]])
        scores += self._chain_support(evidence, leaders, scores)

        owner = owners[leaders]
        odds = np.exp(self.weights.sharpness * scores)
        confidences = odds / np.bincount(owner, odds)[owner]
        order = np.lexsort((-scores, owner))
        ranked = list(zip((leaders - firsts[owner])[order].tolist(), confidences[order].round(4).tolist(), strict=True))
        bounds = np.searchsorted(owner, np.arange(len(slots) + 1)).tolist()
        return [
            slot.decision(ranked[start:end], "context")
            for slot, start, end in zip(slots, bounds, bounds[1:], strict=False)
        ]

    def _chain_support(self, evidence: Evidence, leaders: NDArray[Any], scores: NDArray[Any]) -> NDArray[Any]:
        """What each translation or sense gains from the best chain through the content words."""
        gains = np.zeros(len(leaders))
        owner = evidence.owners[leaders]
        best = np.searchsorted(owner, owner)
        # A word is in three triplets and six of their pairs, so a candidate this far behind cannot win.
        bound = 2 * (self.weights.likeness + self.weights.collocation)
        kept = np.flatnonzero((scores > scores[best] - bound) & (evidence.sense_rows[leaders[best]] > 0))
        words, word = np.unique(owner[kept], return_inverse=True)
        if len(words) < 2 or len(kept) == len(words):
            return gains
        rank = kept - best[kept]
        shape = len(words), rank.max() + 1
        own = np.full(shape, -np.inf)
        own[word, rank] = scores[kept]
        rows = np.zeros(shape, int)
        rows[word, rank] = evidence.sense_rows[leaders[kept]]
        vectors = self._encoder.sense_vectors(rows)
        vectors /= np.linalg.norm(vectors, axis=2, keepdims=True) + 1e-9
        links = [
            self.weights.likeness * np.maximum(vectors[:-gap] @ vectors[gap:].transpose(0, 2, 1), 0) for gap in (1, 2)
        ]
        if self.weights.collocation:
            codes = np.zeros(shape, np.uint32)
            places = zip(owner[kept].tolist(), (leaders[kept] - evidence.firsts[owner[kept]]).tolist(), strict=True)
            codes[word, rank] = [
                word_code(evidence.slots[slot].candidates[place].gloss or "") for slot, place in places
            ]
            for gap, link in enumerate(links, 1):
                link += self.weights.collocation * collocations().strength(codes[:-gap, :, None], codes[gap:, None])
        # Neighbours share two triplets; words two apart share one.
        near, far = links[0] * 2 / 3, links[1] / 3
        gained = support(best_chain(own, near, far), near, far)
        gains[kept] = (gained - np.where(np.isfinite(own), gained, np.inf).min(1, keepdims=True))[word, rank]
        return gains
