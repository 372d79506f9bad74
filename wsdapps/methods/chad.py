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
from itertools import chain, product

from wsdapps.lattice import Decision, Lattice, Slot
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.methods.base import Decided, Method, best_scored, definitions_of

Stems = frozenset[int]
DENOMINATORS: dict[str, Callable[[Sequence[Stems]], float]] = {
    "dice": lambda definitions: sum(map(len, definitions)) / len(definitions),
    "jaccard": lambda definitions: len(frozenset().union(*definitions)),
    "overlap": lambda definitions: min(map(len, definitions)),
}


class Chad(Method):
    def __init__(self, wordnet: Wordnet, measure: str) -> None:
        self._definitions = definitions_of(wordnet)
        self._denominator = DENOMINATORS[measure]

    def decide(self, lattices: Iterable[Lattice]) -> Iterator[Decided]:
        lattices = iter(lattices)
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
            decisions = [slot.by_prior for slot in lattice.slots]
            for position in lattice.content_positions():
                if first_decisions:
                    decisions[position] = first_decisions.pop(0)
                elif not before.isdisjoint(last):
                    decisions[position] = self._next_word(before, last, lattice.slots[position])
                before, last = last, self._definitions.of(decisions[position].candidate.synset)
            yield lattice, decisions

    def _score(self, definitions: Sequence[Stems]) -> float:
        return len(frozenset.intersection(*definitions)) / self._denominator(definitions)

    def _first_triplet(self, slots: list[Slot]) -> list[Decision]:
        """Or the pair, in a text of two content words. Only senses that all share some stem can score."""
        indexes = [slot.derived(self._definitions.index) for slot in slots]
        shared = set(indexes[0]).intersection(*indexes[1:]) if len(slots) > 1 else set()
        triplets = {triplet for stem in shared for triplet in product(*(index[stem] for index in indexes))}
        if not triplets:
            return [slot.by_prior for slot in slots]
        ranks = [{synset: rank for rank, synset in enumerate(slot.synsets)} for slot in slots]
        by_prior = sorted(triplets, key=lambda triplet: list(map(dict.__getitem__, ranks, triplet)))
        best = max(by_prior, key=lambda triplet: self._score(list(map(self._definitions.of, triplet))))
        return [slot.by_evidence(synset, "overlap") for slot, synset in zip(slots, best, strict=True)]

    def _next_word(self, before: Stems, last: Stems, slot: Slot) -> Decision:
        index = slot.derived(self._definitions.index)
        synsets = {synset for stem in before & last for synset in index.get(stem, ())}
        return best_scored(slot, {s: self._score((before, last, self._definitions.of(s))) for s in synsets}, "overlap")
