"""CHAD, the chain algorithm of Tătar et al., section 3.

The first three content words take the triplet of senses whose definitions D1, D2, D3 score highest:

    dice     3 |D1 ∩ D2 ∩ D3| / (|D1| + |D2| + |D3|)
    jaccard    |D1 ∩ D2 ∩ D3| / |D1 ∪ D2 ∪ D3|
    overlap    |D1 ∩ D2 ∩ D3| / min(|D1|, |D2|, |D3|)

Each later word takes the sense that scores highest with the two senses chosen before it, across
sentences, and the prior decides on a zero score. A Romanian slot holds the senses of all its
translations, so the same loop is the one over translation triplets in section 5.1.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, product

from wsdapps.core.lattice import Decision, Lattice, Slot, texts
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.methods.base import Decided, Method

Stems = frozenset[int]
CACHED_DEFINITIONS = 8192
DENOMINATORS: dict[str, Callable[[Sequence[Stems]], float]] = {
    "dice": lambda definitions: sum(map(len, definitions)) / len(definitions),
    "jaccard": lambda definitions: len(frozenset().union(*definitions)),
    "overlap": lambda definitions: min(map(len, definitions)),
}


class Chad(Method):
    def __init__(self, wordnet: Wordnet, cached_slots: int, measure: str) -> None:
        super().__init__(cached_slots)
        self._stems = wordnet.stem_sets
        self._definition = lru_cache(CACHED_DEFINITIONS)(
            lambda synset: Stems(self._stems[synset] if synset >= 0 else ())
        )
        self._denominator = DENOMINATORS[measure]

    def decide(self, lattices: Iterable[Lattice]) -> Iterator[Decided]:
        return chain.from_iterable(map(self._chain, texts(lattices)))

    def _chain(self, lattices: Iterator[Lattice]) -> Iterator[Decided]:
        opening: list[Lattice] = []
        first_words: list[Slot] = []
        for lattice in lattices:
            opening.append(lattice)
            first_words += [slot for slot in lattice.slots if slot.is_content]
            if len(first_words) >= 3:
                break
        first_decisions = self._first_triplet(first_words[:3])

        before = last = Stems()
        for lattice in chain(opening, lattices):
            decisions = list(map(self.by_prior, lattice.slots))
            for position in lattice.content_positions():
                if first_decisions:
                    decisions[position] = first_decisions.pop(0)
                elif not before.isdisjoint(last):
                    decisions[position] = self._next_word(before, last, lattice.slots[position])
                before, last = last, self._definition(decisions[position].candidate.synset)
            yield lattice, decisions

    def _score(self, definitions: Sequence[Stems]) -> float:
        return len(frozenset.intersection(*definitions)) / self._denominator(definitions)

    def _first_triplet(self, slots: list[Slot]) -> list[Decision]:
        """Or the pair, in a text of two content words. Only senses that all share some stem can score."""
        indexes = list(map(self._index, slots))
        shared = set(indexes[0]).intersection(*indexes[1:]) if len(slots) > 1 else set()
        triplets = {triplet for stem in shared for triplet in product(*(index[stem] for index in indexes))}
        if not triplets:
            return list(map(self.by_prior, slots))
        ranks = [{synset: rank for rank, synset in enumerate(slot.synsets)} for slot in slots]
        likeliest_first = sorted(triplets, key=lambda triplet: list(map(dict.__getitem__, ranks, triplet)))
        best = max(likeliest_first, key=lambda triplet: self._score(list(map(self._definition, triplet))))
        return [self.by_evidence(slot, synset, "overlap") for slot, synset in zip(slots, best, strict=True)]

    def _index(self, slot: Slot) -> dict[int, list[int]]:
        """Each stem in the slot's definitions, and the synsets whose definitions hold it."""
        index: dict[int, list[int]] = {}
        for synset in slot.synsets:
            for stem in self._stems[synset]:
                index.setdefault(stem, []).append(synset)
        return index

    def _next_word(self, before: Stems, last: Stems, slot: Slot) -> Decision:
        shared = before & last
        if scored := [synset for synset in slot.synsets if not shared.isdisjoint(self._stems[synset])]:
            best = max(scored, key=lambda synset: self._score((before, last, self._definition(synset))))
            return self.by_evidence(slot, best, "overlap")
        return self.by_prior(slot)
