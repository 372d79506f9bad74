"""The default method: CHAD's chain with better evidence.

    score of a chain = Σ (prior weight × log prior + fit weight × fit) + Σ triplet score

The fit comes from an encoder. A triplet scores the mean collocation strength of its three pairs of English words,
so the chain matters only where there are translations to choose from. The senses of one translation pool their
probability, and the best of them stands for it in the chain.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsdapps.core.lattice import ALTERNATIVES, DECIMALS, Decision, Lattice, Slot, batches
from wsdapps.lexicon.collocations import collocations, word_code
from wsdapps.lexicon.tables import firsts_of
from wsdapps.methods.base import Decided, Method, by_sentence, first_maxima
from wsdapps.methods.chain import Chains
from wsdapps.models.reader import Reader, Stretch, Weights

LEAST_ODDS = 1e-30  # keeps a hopeless candidate's logarithm finite
NEAR_SHARE, FAR_SHARE = 2 / 3, 1 / 3  # neighbours share two triplets, and words two apart one


class Context(Method):
    needs_tags = False

    def __init__(self, reader: Reader, cached_slots: int) -> None:
        super().__init__(cached_slots)
        self.reader = reader

    def decide(self, lattices: Iterable[Lattice]) -> Iterator[Decided]:
        for sentences, stretches in self.reader.read(lattices):
            parts = batches(stretches, lambda stretch: len(stretch.slots))
            yield from by_sentence(sentences, [d for part in parts for d in self.choose(part, self.reader.weights)])

    def choose(self, stretches: list[Stretch], weights: Weights) -> list[Decision]:
        """Each stretch is one chain."""
        slots = [slot for stretch in stretches for slot in stretch.slots]
        sizes = np.array([len(slot.candidates) for slot in slots])
        firsts, owners = firsts_of(sizes), np.arange(len(slots)).repeat(sizes)
        fit, priors, synsets, is_phrase, groups = map(np.concatenate, list(zip(*stretches, strict=True))[1:])
        scores = weights.prior * np.log(priors, dtype=float) + weights.phrase * is_phrase + weights.fit * fit
        shares = np.exp(scores - np.maximum.reduceat(scores, firsts)[owners]) + LEAST_ODDS

        # From here on, each group is a choice, and its leader stands for it.
        groups = groups + firsts[owners]
        lead = (fit - np.maximum.reduceat(fit, firsts)[owners]).astype(float)
        within = priors * np.exp(weights.sense_fit * lead) + LEAST_ODDS
        leaders = _leaders(within, groups)
        owners, scores = owners[leaders], np.log(np.bincount(groups, shares)[groups[leaders]])
        places = leaders - firsts[owners]
        sense_shares = (within[leaders] / np.bincount(groups, within)[groups[leaders]]).round(DECIMALS)
        if weights.collocation:
            gains = _chain_support(stretches, slots, owners, places, synsets[leaders], scores, weights.collocation)
            # A phrase's literal words keep each other's company, which is no evidence against the phrase.
            best_gains = np.maximum.reduceat(gains, firsts_of(np.bincount(owners)))[owners]
            scores += np.where(is_phrase[leaders], best_gains, gains)

        odds = np.exp(weights.sharpness * scores)
        confidences = (odds / np.bincount(owners, odds)[owners]).round(DECIMALS)
        shown = np.arange(len(owners)) - firsts_of(np.bincount(owners))[owners] <= ALTERNATIVES
        order, owners = np.lexsort((-scores, owners))[shown], owners[shown]
        chosen = [slots[owner].candidates[n] for owner, n in zip(owners.tolist(), places[order].tolist(), strict=True)]
        ranked = tuple(zip(chosen, confidences[order].tolist(), strict=True))
        ends, own = np.bincount(owners).cumsum().tolist(), sense_shares[order].tolist()
        return [
            Decision(*ranked[start], slot.source(chosen[start], "context"), ranked[start + 1 : end], own[start])
            if len(slot.candidates) > 1
            else self.by_prior(slot)
            for slot, start, end in zip(slots, [0, *ends], ends, strict=False)
        ]


def _chain_support(
    stretches: list[Stretch],
    slots: list[Slot],
    owners: NDArray[Any],
    places: NDArray[Any],
    synsets: NDArray[Any],
    scores: NDArray[Any],
    weight: float,
) -> NDArray[Any]:
    """What each choice gains from the best chain through the words whose best choice has a sense."""
    gains, best = np.zeros(len(owners)), first_maxima(scores, owners, firsts_of(np.bincount(owners)))[owners]
    # A word is in three triplets and six of their pairs, so a choice this far behind cannot win.
    kept = np.flatnonzero((scores > scores[best] - 2 * weight) & (synsets[best] >= 0))
    if not len(kept):
        return gains
    sizes = np.bincount(owners[kept])
    words = np.flatnonzero(sizes)
    chain_of = np.arange(len(stretches)).repeat([len(stretch.slots) for stretch in stretches])[words]
    chains = Chains(sizes[words], np.arange(len(words)) - np.searchsorted(chain_of, chain_of))
    chosen = zip(owners[kept].tolist(), places[kept].tolist(), strict=True)
    codes = np.array([word_code(slots[slot].candidates[n].gloss or "") for slot, n in chosen], np.uint32)
    near, far = (
        share * weight * collocations().strength(codes[earlier], codes[later]) * (earlier != later)
        for (earlier, later, *_), share in ((chains.near, NEAR_SHARE), (chains.far, FAR_SHARE))
    )
    gained = chains.support(chains.best(scores[kept], near, far), near, far)
    gains[kept] = gained - np.minimum.reduceat(gained, chains.firsts)[chains.word_of]
    return gains


def _leaders(odds: NDArray[Any], groups: NDArray[Any]) -> NDArray[np.intp]:
    """For each group, in order: its first candidate with the best odds."""
    best, leaders = np.zeros(len(groups)), np.full(len(groups), len(groups))
    np.maximum.at(best, groups, odds)
    leading = np.flatnonzero(odds == best[groups])
    np.minimum.at(leaders, groups[leading], leading)
    return leaders[leaders < len(groups)]
