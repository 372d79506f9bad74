"""The default method: CHAD's chain with better evidence.

    score of a chain = Σ (prior weight × log prior + fit weight × fit) + Σ triplet score

The fit comes from the encoder. A triplet scores the mean affinity of its three pairs, and an affinity
mixes the likeness of two senses with the collocation strength of two English words. The senses of one
translation pool their probability, and the best of them stands for it in the chain.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from wsdapps.core.lattice import ALTERNATIVES, Decision, Lattice, Slot, batches, derived, group_of
from wsdapps.lexicon.collocations import collocations, word_code
from wsdapps.lexicon.tables import LEXICONS, firsts_of
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.methods.base import Decided, Method, by_sentence
from wsdapps.methods.chain import Chains, Pairs
from wsdapps.models.encoder import Floats, Passage, encoder_for
from wsdapps.models.pieces import candidate_rows
from wsdapps.models.sense_table import sense_table

WEIGHTS = LEXICONS / "context-weights.json"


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


class Stretch(NamedTuple):
    """The words that the encoder read at once. They are one chain."""

    slots: list[Slot]
    candidates: NDArray[np.int32]  # end to end: the columns of `candidate_rows`, and then the group's number
    fit: Floats


class Context(Method):
    needs_tags = False

    def __init__(self, wordnet: Wordnet, language: str, weights: Weights) -> None:
        self.weights = weights
        self.encoder, self._table = encoder_for(language), sense_table(wordnet)
        self._rows = _row_maker(wordnet, language)

    def decide(self, lattices: Iterable[Lattice]) -> Iterator[Decided]:
        for passages in batches(self.encoder.passages(lattices), lambda passage: len(passage.words)):
            stretches = self.gather(passages)
            decisions = [d for batch in batches(stretches, lambda s: len(s.slots)) for d in self.choose(batch)]
            yield from by_sentence([lattice for passage in passages for lattice in passage.lattices], decisions)

    def gather(self, passages: list[Passage]) -> Iterator[Stretch]:
        words, end = [slot for passage in passages for lattice in passage.lattices for slot in lattice.slots], 0
        for outputs in self.encoder.read(passages):
            start, end = end, end + len(outputs)
            slots = words[start:end]
            candidates = np.frombuffer(b"".join(derived(slots, self._rows)), np.int32).reshape(-1, 5)
            owners = np.arange(len(slots)).repeat([len(slot.candidates) for slot in slots])
            yield Stretch(slots, candidates, self._table.fit(outputs, candidates, owners))

    def choose(self, stretches: list[Stretch]) -> list[Decision]:
        slots = [slot for stretch in stretches for slot in stretch.slots]
        sizes = np.array([len(slot.candidates) for slot in slots])
        firsts, owners = firsts_of(sizes), np.arange(len(slots)).repeat(sizes)
        synsets, _, _, is_phrase, groups = np.concatenate([stretch.candidates for stretch in stretches]).T
        priors = np.frombuffer(b"".join([slot.prior for slot in slots]), np.float32)
        scores = self.weights.prior * np.log(priors, dtype=float) + self.weights.phrase * is_phrase
        scores += self.weights.fit * np.concatenate([stretch.fit for stretch in stretches])
        shares = np.exp(scores - np.maximum.reduceat(scores, firsts)[owners]) + 1e-30

        # From here on, each group is a choice, and its leader stands for it.
        leaders, totals = _pooled(shares, groups + firsts[owners])
        owners, scores = owners[leaders], np.log(totals)
        bounds = np.searchsorted(owners, np.arange(len(slots) + 1))
        order = _ranked(scores, owners)
        leaders, scores = leaders[order], scores[order]
        places = leaders - firsts[owners]
        scores += self._chain_support(stretches, slots, owners, places, synsets[leaders], scores)

        odds = np.exp(self.weights.sharpness * scores)
        confidences = odds / np.bincount(owners, odds)[owners]
        shown = np.arange(len(owners)) - bounds[owners] <= ALTERNATIVES
        order, owners = _ranked(scores, owners)[shown], owners[shown]
        ranked = [slots[owner].candidates[n] for owner, n in zip(owners.tolist(), places[order].tolist(), strict=True)]
        shown_shares, ends = confidences[order].tolist(), np.bincount(owners).cumsum().tolist()
        return [
            slot.decision(ranked[start], "context", ranked[start:end], shown_shares[start:end])
            if len(slot.candidates) > 1
            else slot.by_prior
            for slot, start, end in zip(slots, [0, *ends], ends, strict=False)
        ]

    def _chain_support(
        self,
        stretches: list[Stretch],
        slots: list[Slot],
        owners: NDArray[Any],
        places: NDArray[Any],
        synsets: NDArray[Any],
        scores: NDArray[Any],
    ) -> NDArray[Any]:
        """What each choice gains from the best chain through the content words. A word's best choice comes first."""
        gains, best = np.zeros(len(owners)), firsts_of(np.bincount(owners))[owners]
        # A word is in three triplets and six of their pairs, so a choice this far behind cannot win.
        bound = 2 * (self.weights.likeness + self.weights.collocation)
        kept = np.flatnonzero((scores > scores[best] - bound) & (self._table.rows[synsets[best]] > 0))
        if not len(kept):
            return gains
        sizes = np.bincount(owners[kept])
        words = np.flatnonzero(sizes)
        chain_of = np.arange(len(stretches)).repeat([len(stretch.slots) for stretch in stretches])[words]
        chains = Chains(sizes[words], np.arange(len(words)) - np.searchsorted(chain_of, chain_of))
        both = chains.near, chains.far
        edges = [*chains.firsts[chains.places == 0].tolist(), len(kept)]
        links = [self.weights.likeness * likeness for likeness in self._likenesses(synsets[kept], edges, both)]
        if self.weights.collocation:
            chosen = zip(owners[kept].tolist(), places[kept].tolist(), strict=True)
            codes = np.array([word_code(slots[slot].candidates[n].gloss or "") for slot, n in chosen], np.uint32)
            for link, pairs in zip(links, both, strict=True):
                link += self.weights.collocation * collocations().strength(codes[pairs.earlier], codes[pairs.later])
        # Neighbours share two triplets; words two apart share one.
        near, far = (
            link * (pairs.earlier != pairs.later) * share
            for link, pairs, share in zip(links, both, (2 / 3, 1 / 3), strict=True)
        )
        gained = chains.support(chains.best(scores[kept], near, far), near, far)
        gains[kept] = gained - np.minimum.reduceat(gained, chains.firsts)[chains.word_of]
        return gains

    def _likenesses(self, synsets: NDArray[Any], edges: list[int], both: tuple[Pairs, Pairs]) -> list[NDArray[Any]]:
        """The cosine of each pair's senses, where it is positive. Each chain's choices lie between two edges."""
        found = [np.empty(len(pairs.later)) for pairs in both]
        bounds = [np.searchsorted(pairs.later, edges).tolist() for pairs in both]
        for number, (start, end) in enumerate(pairwise(edges)):
            vectors = self._table.vectors(synsets[start:end])
            vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None] + 1e-9
            cosines = vectors @ vectors.T
            for likeness, pairs, limits in zip(found, both, bounds, strict=True):
                here = slice(limits[number], limits[number + 1])
                likeness[here] = cosines[pairs.later[here] - start, pairs.earlier[here] - start]
        return [np.maximum(likeness, 0) for likeness in found]


@cache
def _row_maker(wordnet: Wordnet, language: str) -> Callable[[Slot], bytes]:
    """Cached, since slots remember results under the function."""
    gloss_rows = sense_table(wordnet).gloss_rows if language == "romanian" else {}

    def rows(slot: Slot) -> bytes:
        numbers: dict[object, int] = {}
        values = array("i")
        for row, candidate in zip(candidate_rows(slot, gloss_rows), slot.candidates, strict=True):
            values.extend((*row, numbers.setdefault(group_of(candidate), len(numbers))))
        return values.tobytes()

    return rows


def _pooled(shares: NDArray[Any], groups: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[Any]]:
    """For each group, in order: its first candidate with the largest share, and its total."""
    totals, largest, leaders = np.bincount(groups, shares), np.zeros(len(groups)), np.full(len(groups), len(groups))
    np.maximum.at(largest, groups, shares)
    leading = np.flatnonzero(shares == largest[groups])
    np.minimum.at(leaders, groups[leading], leading)
    used = np.flatnonzero(totals)
    return leaders[used], totals[used]


def _ranked(scores: NDArray[Any], owners: NDArray[Any]) -> NDArray[np.intp]:
    """The order that puts each owner's scores from high to low. One sort of integers is the fastest."""
    return np.argsort((owners << 40) - (scores * (1 << 30)).astype(np.int64), kind="stable")
