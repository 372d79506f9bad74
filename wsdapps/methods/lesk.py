"""Three forms of Lesk's method. Each reads one sentence at a time."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from wsdapps.lattice import Decision, Lattice, Slot
from wsdapps.lexicon.source import Relation
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.methods.base import Method, best_scored, definitions_of, whole_word


class Lesk(Method):
    """Sutcliffe and Slater, section 3.2.

    Each word of a definition that also occurs in the definitions of the sentence's other words counts as
    often as it occurs there, and a sense scores the product of those counts. The other words take part
    in all their parts of speech: tagging only filters the choice (section 4.3).
    """

    def __init__(self, wordnet: Wordnet) -> None:
        self._index = definitions_of(wordnet).index

    def evidence(self, lattice: Lattice) -> Iterator[tuple[int, Decision]]:
        positions = lattice.content_positions()
        # A word that is repeated is no evidence for itself.
        words: dict[str, dict[int, tuple[int, ...]]] = {}
        for position in positions:
            words.setdefault(
                lattice.slots[position].candidates[0].lemma, whole_word(lattice, position).derived(self._index)
            )
        seen: set[int] = set()
        shared: set[int] = set()
        for index in words.values():
            shared |= seen.intersection(index)
            seen.update(index)
        totals = dict.fromkeys(shared, 0)
        for index in words.values():
            for stem in shared.intersection(index):
                totals[stem] += len(index[stem])

        for position in positions:
            slot = lattice.slots[position]
            if len(slot.candidates) > 1:
                own = words[slot.candidates[0].lemma]
                scores: dict[int, int] = {}
                for stem in shared.intersection(own):
                    count = totals[stem] - len(own[stem])
                    for synset in own[stem]:
                        scores[synset] = scores.get(synset, 1) * count
                yield position, best_scored(slot, scores, "overlap")


class SimpleLesk(Method):
    """The reduced form in Tătar et al., section 2: score(s_k) = |D_k ∩ context|.

    The context is the sentence without the word itself, which its own definitions often repeat.
    """

    def __init__(self, wordnet: Wordnet) -> None:
        self._definitions = definitions_of(wordnet)

    def evidence(self, lattice: Lattice) -> Iterator[tuple[int, Decision]]:
        slots = {position: lattice.slots[position] for position in lattice.content_positions()}
        word_stems = self._definitions.word_stems
        context = frozenset().union(*[slot.derived(word_stems) for slot in slots.values()])
        for position, slot in slots.items():
            index = slot.derived(self._definitions.index)
            if (shared := index.keys() & context) and (shared := shared - slot.derived(word_stems)):
                yield position, best_scored(slot, Counter(s for stem in shared for s in index[stem]), "overlap")


STRETCH = 64
EXTENDING_RELATIONS = [Relation.HYPERNYM, Relation.HYPONYM, Relation.HOLONYM, Relation.MERONYM]
EXTENDING_RELATIONS += [Relation.SIMILAR, Relation.ALSO, Relation.ATTRIBUTE]


class ExtendedLesk(Method):
    """Banerjee and Pedersen's extended gloss overlaps, in a window of three content words.

    A sense's gloss is its definition with those of its related synsets. It scores its overlap with the
    gloss of every sense of the words on either side, a shared phrase of n words counting n². Since
    n² = n + 2(n-1) + 2(n-2) + ..., that is 1 for each shared word and 2 for each longer shared n-gram.
    """

    def __init__(self, wordnet: Wordnet) -> None:
        self._wordnet = wordnet
        self._extends = np.isin(np.arange(len(Relation)), EXTENDING_RELATIONS)

    def evidence(self, lattice: Lattice) -> Iterator[tuple[int, Decision]]:
        positions = lattice.content_positions()
        # In stretches, so that memory stays flat however long the sentence; each borrows a neighbour at both ends.
        for start in range(0, len(positions) * (len(positions) > 1), STRETCH):
            first = max(start - 1, 0)
            slots = [lattice.slots[position] for position in positions[first : start + STRETCH + 1]]
            scores = iter(self._scores(slots))
            for place, slot in enumerate(slots, first):
                by_synset = dict(zip(slot.synsets, scores, strict=False))
                if start <= place < start + STRETCH:
                    yield positions[place], best_scored(slot, by_synset, "overlap")

    def _scores(self, slots: list[Slot]) -> list[float]:
        wordnet = self._wordnet
        synsets = np.array([synset for slot in slots for synset in slot.synsets])
        word_of = np.repeat(np.arange(len(slots)), [len(slot.synsets) for slot in slots])
        owners, related = wordnet.link_targets.gather(synsets)
        extends = self._extends[wordnet.link_kinds.gather(synsets)[1]]
        definition, stems = wordnet.definition_stems.gather(np.concatenate([synsets, related[extends]]))
        sense = np.concatenate([np.arange(len(synsets)), owners[extends]])[definition]
        continues = np.append(definition[1:] == definition[:-1], False)

        scores = np.zeros(len(synsets))
        ends, grams, weight = np.arange(len(stems)), stems.astype(np.int64), 1
        while len(ends):
            pairs, pair_of = np.unique(grams * len(synsets) + sense[ends], return_inverse=True)
            gram, holder = np.divmod(pairs, len(synsets))
            # Sorted by n-gram and then by word, so the senses of a word's neighbours lie right beside its own.
            keys = gram * (len(slots) + 1) + word_of[holder]
            opens = np.append(True, keys[1:] != keys[:-1])
            run, sizes = np.cumsum(opens) - 1, np.diff(np.append(np.flatnonzero(opens), len(keys)))
            adjacent = np.diff(keys[opens]) == 1
            neighbours = (np.append(sizes[1:] * adjacent, 0) + np.append(0, sizes[:-1] * adjacent))[run]
            scores += weight * np.bincount(holder, neighbours, len(synsets))
            # Only a shared n-gram can grow into a longer shared one.
            grows = (neighbours[pair_of] > 0) & continues[ends]
            ends = ends[grows] + 1
            grams = np.unique(grams[grows] << 24 | stems[ends], return_inverse=True)[1]
            weight = 2
        return scores.tolist()
