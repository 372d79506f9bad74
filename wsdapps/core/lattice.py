"""The lattice: a sentence as a row of slots, each with everything that its word could mean.

Languages build lattices and methods score them; neither knows the other. All of it is immutable. Slots and
decisions are compared by identity, so that a stage can cheaply remember its work on one in a cache of its own.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from types import MappingProxyType
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

TAGS = "NOUN VERB ADJ ADV PROPN AUX PRON DET ADP PART CCONJ SCONJ NUM INTJ PUNCT SYM X".split()
TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}
WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
UNIVERSAL_TAG = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
ALTERNATIVES = 3
DECIMALS = 4  # of a confidence
BATCH_WORDS = 1000  # array work is done for this many words at once

T = TypeVar("T")


class Candidate(Struct, frozen=True, gc=False):
    lemma: str
    tag: str
    kind: str = "content"  # or function, name, number, punctuation, unknown, glossary
    gloss: str | None = None  # empty for a word that has no counterpart in English
    sense: int = -1
    synset: int = -1
    covers: tuple[int, ...] = ()  # how far ahead the other words of a multiword entry stand


Weighted = list[tuple[Candidate, float]]
# By lemma and tag: the standard spellings that a form may stand for, with their weights, likeliest first.
Spellings = Mapping[tuple[str, str], tuple[tuple[str, float], ...]]
NO_SPELLINGS: Spellings = MappingProxyType({})


class Slot(Struct, frozen=True, eq=False, gc=False):
    """The candidates of a word form, likeliest first. Every occurrence of the form shares one slot.

    Thousands stay cached and none is part of a cycle, so they are hidden from the garbage collector.
    """

    form: str
    candidates: tuple[Candidate, ...]
    prior: Sequence[float]
    spellings: Spellings
    synsets: tuple[int, ...]  # in order of prior
    family: tuple[int, ...]  # the synsets of the slot that this one was narrowed from
    is_content: bool

    @staticmethod
    def of(
        form: str, weighted: Weighted, spellings: Spellings = NO_SPELLINGS, family: tuple[int, ...] | None = None
    ) -> "Slot":
        candidates, weights = zip(*sorted(weighted, key=itemgetter(1), reverse=True), strict=True)
        total = sum(weights)
        prior = array("f", [weight / total for weight in weights])
        synsets = tuple({c.synset: None for c in candidates if c.synset >= 0})
        family = synsets if family is None else family
        return Slot(form, candidates, prior, spellings, synsets, family, candidates[0].synset >= 0)

    @property
    def weighted(self) -> Weighted:
        return list(zip(self.candidates, self.prior, strict=True))

    @property
    def whole_word(self) -> tuple[int, ...]:
        """The word's synsets in all its parts of speech, unless a multiword entry or a given lemma has replaced it."""
        return self.family if self.synsets[0] in self.family else self.synsets

    def with_candidates(self, weighted: Weighted) -> "Slot":
        return Slot.of(self.form, weighted, self.spellings, self.family)

    def groups(self) -> tuple[Sequence[Candidate], Sequence[float]]:
        """The likeliest candidate of each group, and the whole group's prior, from high to low."""
        if self.candidates[0].gloss is None:  # without glosses, each is a group of its own
            return self.candidates, self.prior
        totals: dict[object, tuple[Candidate, float]] = {}
        for candidate, prior in zip(self.candidates, self.prior, strict=True):
            leader, total = totals.get(group := group_of(candidate), (candidate, 0))
            totals[group] = leader, total + prior
        leaders, priors = zip(*sorted(totals.values(), key=itemgetter(1), reverse=True), strict=True)
        return leaders, priors

    def source(self, chosen: Candidate, evidence: str) -> str:
        """What decided: `evidence`, unless there was nothing to decide or the word is of a kind without senses."""
        return chosen.kind if chosen.kind != "content" else "only" if len(self.candidates) == 1 else evidence


class Decision(Struct, frozen=True, eq=False, gc=False):
    candidate: Candidate
    confidence: float
    source: str
    alternatives: tuple[tuple[Candidate, float], ...] = ()  # the likeliest others, with their confidences
    sense_confidence: float = 1.0  # the candidate's share of its group


def by_prior(slot: Slot) -> Decision:
    """The commonest translation in its commonest sense; in English, the first sense."""
    leaders, priors = slot.groups()
    return _decision(slot, leaders[0], "prior", leaders, priors, 0)


def by_evidence(slot: Slot, synset: int, source: str) -> Decision:
    """The likeliest candidate that has `synset`. Its confidence is its group's prior."""
    place = [candidate.synset for candidate in slot.candidates].index(synset)
    chosen, (leaders, priors) = slot.candidates[place], slot.groups()
    if chosen.gloss is not None:
        place = list(map(group_of, leaders)).index(group_of(chosen))
    return _decision(slot, chosen, source, leaders, priors, place)


def _decision(
    slot: Slot, chosen: Candidate, source: str, leaders: Sequence[Candidate], priors: Sequence[float], place: int
) -> Decision:
    shown = zip(leaders[: ALTERNATIVES + 1], priors, strict=False)
    others = [(leader, round(prior, DECIMALS)) for rank, (leader, prior) in enumerate(shown) if rank != place]
    alternatives = tuple(others[:ALTERNATIVES])
    own = 1.0 if chosen.gloss is None else round(slot.prior[slot.candidates.index(chosen)] / priors[place], DECIMALS)
    confidence = round(priors[place], DECIMALS)
    return Decision(chosen, confidence, slot.source(chosen, source), alternatives, own)


def group_of(candidate: Candidate) -> object:
    """The readings and senses of one translation form a group, and pool their probability."""
    return candidate if candidate.gloss is None else (candidate.gloss, candidate.covers)


class Lattice(Struct, frozen=True):
    """One sentence. `starts` and `ends` place its tokens in the source, where `text` begins at `start`."""

    text: str
    start: int
    starts: Sequence[int]
    ends: Sequence[int]
    slots: Sequence[Slot]
    untagged: Sequence[Slot]  # the slots of the single words, with all their readings
    alone: bool = False  # whether it is a text of its own, to which its neighbours are no context
    grammar: "NDArray[np.float32] | None" = None  # a vector for each word, once an encoder has read them

    def content_positions(self) -> list[int]:
        return [position for position, slot in enumerate(self.slots) if slot.is_content]


def texts(lattices: Iterable[Lattice]) -> Iterator[Iterator[Lattice]]:
    """The runs of sentences that are context to each other."""
    return (text for _, text in groupby(lattices, lambda lattice: lattice.alone and object()))


def batches(items: Iterable[T], words: Callable[[T], int]) -> Iterator[list[T]]:
    batch, count = [], 0
    for item in items:
        batch.append(item)
        count += words(item) + 1
        if count >= BATCH_WORDS:
            yield batch
            batch, count = [], 0
    if batch:
        yield batch


def word_count(lattice: Lattice) -> int:
    return len(lattice.slots)


def scaled(weighted: Iterable[tuple[Candidate, float]], total: float) -> Weighted:
    """The same candidates with weights that sum to `total`."""
    pairs = list(weighted)
    factor = total / sum([weight for _, weight in pairs]) if pairs else 0
    return [(candidate, weight * factor) for candidate, weight in pairs]
