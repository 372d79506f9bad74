"""What every method is, and the first-sense baseline that the others fall back on."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsdapps.core.lattice import Decision, Lattice, Slot, batches, by_evidence, by_prior, word_count
from wsdapps.core.memo import memo
from wsdapps.lexicon.wordnet import Wordnet

Decided = tuple[Lattice, list[Decision]]


class Method:
    """Chooses a candidate for each slot. This base class is `first`: the highest prior wins."""

    # Whether a tagger must first settle parts of speech and multiword entries.
    needs_tags = True

    def __init__(self, cached_slots: int) -> None:
        # Most decisions recur, and a later stage knows one that it has seen by its identity.
        self.by_prior = memo(by_prior, cached_slots)
        self.by_evidence = lru_cache(cached_slots)(by_evidence)

    def decide(self, lattices: Iterable[Lattice]) -> Iterator[Decided]:
        """The sentences in order, a batch at a time. How they fall into batches changes no decision."""
        return ((lattice, list(map(self.by_prior, lattice.slots))) for lattice in lattices)


class ContentWords:
    """The content words of some sentences end to end, and likewise their synsets, each with its word as owner."""

    def __init__(self, lattices: list[Lattice]) -> None:
        self.every_slot = words = [slot for lattice in lattices for slot in lattice.slots]
        self.places = [place for place, slot in enumerate(words) if slot.is_content]
        self.slots = [words[place] for place in self.places]
        self.sentences = np.arange(len(lattices)).repeat(list(map(word_count, lattices)))[self.places]
        self.owners, self.synsets = flattened([slot.synsets for slot in self.slots])
        self.bounds = np.searchsorted(self.owners, np.arange(len(self.slots) + 1))

    def stretches(self, length: int, margin: int = 0) -> Iterator[tuple[int, int, slice]]:
        """So that memory stays flat in a sentence without end: where the synsets of each `length` words and a
        margin start and end, and the part between the margins."""
        for first in range(0, len(self.slots), length):
            edges = np.array([-margin, 0, length, length + margin]) + first
            start, inner_start, inner_end, end = self.bounds.take(edges, mode="clip").tolist()
            yield start, end, slice(inner_start - start, inner_end - start)


class Scorer(Method, ABC):
    """Takes each word's best-scored synset. The prior breaks ties, and decides alone when nothing scores."""

    source = "overlap"

    def __init__(self, wordnet: Wordnet, cached_slots: int) -> None:
        super().__init__(cached_slots)
        self.wordnet = wordnet
        self.stems = memo(self._stems, cached_slots)

    def _stems(self, slot: Slot) -> tuple[int, ...]:
        """Of the slot's English word."""
        word = self.by_prior(slot).candidate
        return tuple(set(self.wordnet.stems((word.gloss or word.lemma).lower().replace(" ", "_"))))

    @abstractmethod
    def scores(self, words: ContentWords) -> NDArray[Any]:
        """A score for each of `words.synsets`."""

    def decide(self, lattices: Iterable[Lattice]) -> Iterator[Decided]:
        for batch in batches(lattices, word_count):
            words = ContentWords(batch)
            decisions = list(map(self.by_prior, words.every_slot))
            if words.slots:
                scores = self.scores(words)
                best = first_maxima(scores, words.owners, words.bounds[:-1])
                best = best[scores[best] > 0]
                for word, synset in zip(words.owners[best].tolist(), words.synsets[best].tolist(), strict=True):
                    decisions[words.places[word]] = self.by_evidence(words.slots[word], synset, self.source)
            yield from by_sentence(batch, decisions)


def by_sentence(lattices: list[Lattice], decisions: list[Decision]) -> Iterator[Decided]:
    end = 0
    for lattice in lattices:
        start, end = end, end + len(lattice.slots)
        yield lattice, decisions[start:end]


def flattened(rows: Sequence[Sequence[int]]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The numbers of several rows end to end, each beside the position of its row."""
    owners = np.arange(len(rows)).repeat(np.fromiter(map(len, rows), np.intp, len(rows)))
    return owners, np.fromiter(chain.from_iterable(rows), np.intp, len(owners))


def first_maxima(scores: NDArray[Any], owners: NDArray[Any], firsts: NDArray[Any]) -> NDArray[np.intp]:
    """Where each owner's scores first reach their highest."""
    highest = np.flatnonzero(scores == np.maximum.reduceat(scores, firsts)[owners])
    return highest[np.searchsorted(highest, firsts)]
