"""What every method is, and the first-sense baseline that the others fall back on."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache

from wsdapps.lattice import Decision, Lattice, Slot
from wsdapps.lexicon.wordnet import Wordnet

Decided = tuple[Lattice, list[Decision]]


class Method:
    """Chooses a candidate for each slot. This base class is `first`: the highest prior wins."""

    # Whether a tagger must first settle parts of speech and multiword entries.
    needs_tags = True

    def decide(self, lattices: Iterable[Lattice]) -> Iterator[Decided]:
        """The sentences of one text, in order and as soon as each is decided."""
        for lattice in lattices:
            decisions = [slot.by_prior for slot in lattice.slots]
            for position, decision in self.evidence(lattice):
                decisions[position] = decision
            yield lattice, decisions

    def evidence(self, lattice: Lattice) -> Iterable[tuple[int, Decision]]:
        """The positions that evidence decides, within one sentence."""
        return ()


def best_scored(slot: Slot, scores: Mapping[int, float], source: str) -> Decision:
    """The synset with the highest score. The prior breaks ties, and decides alone when nothing scores."""
    scored = list(filter(scores.get, slot.synsets))
    return slot.by_evidence(max(scored, key=scores.__getitem__), source) if scored else slot.by_prior


class Definitions:
    """Definitions as sets of stems, with the per-slot indexes that make overlaps quick to find."""

    def __init__(self, wordnet: Wordnet) -> None:
        self.wordnet = wordnet
        self.of = lru_cache(1 << 14)(self._of)
        # Bound once, since slots remember results under the function that made them.
        self.index, self.word_stems = self._index, self._word_stems

    def _of(self, synset: int) -> frozenset[int]:
        return frozenset(self.wordnet.definition_stems[synset] if synset >= 0 else ())

    def _index(self, slot: Slot) -> dict[int, tuple[int, ...]]:
        """Each stem in the slot's definitions, and the synsets whose definitions hold it."""
        index: dict[int, tuple[int, ...]] = {}  # of tuples, which the garbage collector stops visiting
        for synset in slot.synsets:
            alone = (synset,)
            for stem in set(self.wordnet.definition_stems[synset]):
                index[stem] = index[stem] + alone if stem in index else alone
        return index

    def _word_stems(self, slot: Slot) -> frozenset[int]:
        """The stems of the English word itself."""
        word = slot.by_prior.candidate
        return frozenset(self.wordnet.stems((word.gloss or word.lemma).lower().replace(" ", "_")))


definitions_of = cache(Definitions)


def whole_word(lattice: Lattice, position: int) -> Slot:
    """A word in all its parts of speech, unless a multiword entry or a given lemma has replaced it."""
    slot, untagged = lattice.slots[position], lattice.untagged[position]
    return untagged if slot.synsets[0] in untagged.synsets else slot
