"""The lattice: a sentence as a row of slots, each with everything that its word could mean.

Languages build lattices and methods score them; neither knows the other.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter, indexOf, itemgetter
from typing import Any, TypeVar

from msgspec import Struct

TAGS = "NOUN VERB ADJ ADV PROPN AUX PRON DET ADP PART CCONJ SCONJ NUM INTJ PUNCT SYM X".split()
TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}
WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
UNIVERSAL_TAG = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
ALTERNATIVES = 3
_FOREMOST = [[n for n in range(1 + ALTERNATIVES) if n != place] for place in range(1 + ALTERNATIVES)]  # all but one
BATCH_WORDS = 1000  # array work is done for this many words at once

T = TypeVar("T")


class Candidate(Struct, frozen=True, gc=False):
    lemma: str
    tag: str
    kind: str = "content"  # or function, name, number, punctuation, unknown, glossary
    gloss: str | None = None
    sense: int = -1
    synset: int = -1
    covers: tuple[int, ...] = ()  # how far ahead the other words of a multiword entry stand
    grammar: str = ""  # a function word's role, person and number


Weighted = list[tuple[Candidate, float]]
Spellings = dict[tuple[str, str], str]  # the standard spelling of a form, by lemma and tag
NO_SPELLINGS: Spellings = {}
_weight, _gloss, _synset = itemgetter(1), attrgetter("gloss"), attrgetter("synset")


class Decision(Struct, gc=False):
    candidate: Candidate
    confidence: float
    source: str
    # The likeliest candidates, perhaps with the chosen one, and their confidences. Often a slot's own, uncopied.
    ranked: Sequence[Candidate]
    shares: Sequence[float]
    place: int  # of the chosen one in `ranked`
    # Its sense and alternatives as results give them, kept because most decisions recur.
    sense: Any = None
    shown: Any = None

    @property
    def alternatives(self) -> Weighted:
        places = _FOREMOST[min(self.place, ALTERNATIVES)][: len(self.ranked) - 1]
        return [(self.ranked[place], round(self.shares[place] * 1e4) / 1e4) for place in places]


class Slot(Struct, eq=False, gc=False):
    """The candidates of a word form, likeliest first. Every occurrence of the form shares one slot.

    Thousands stay cached and none is part of a cycle, so they are hidden from the garbage collector.
    """

    form: str
    candidates: tuple[Candidate, ...]
    prior: "array[float]"
    spellings: Spellings
    synsets: tuple[int, ...]  # in order of prior
    _family: tuple[int, ...]  # the synsets of the slot that this one was narrowed from
    is_content: bool
    # Filled on first use. Every word of a text needs these; what few need goes through `derived`.
    hooks: Any = None
    features: bytes = b""
    _by_prior: Decision | None = None
    _derived: dict[Any, Any] = {}

    @staticmethod
    def of(form: str, weighted: Weighted, spellings: Spellings = NO_SPELLINGS) -> "Slot":
        candidates, weights = zip(*sorted(weighted, key=_weight, reverse=True), strict=True)
        total = sum(weights)
        prior = array("f", [weight / total for weight in weights])
        synsets = tuple({c.synset: None for c in candidates if c.synset >= 0})
        return Slot(form, candidates, prior, spellings, synsets, synsets, candidates[0].synset >= 0)

    def derived(self, make: Callable[["Slot"], T]) -> T:
        """`make(self)`, computed once: taggers and methods keep their per-form work here."""
        if make not in self._derived:
            self._derived[make] = make(self)
        return self._derived[make]  # type: ignore[no-any-return]

    @property
    def weighted(self) -> Weighted:
        return list(zip(self.candidates, self.prior, strict=True))

    @property
    def whole_word(self) -> tuple[int, ...]:
        """The word's synsets in all its parts of speech, unless a multiword entry or a given lemma has replaced it."""
        return self._family if self.synsets[0] in self._family else self.synsets

    def with_candidates(self, weighted: Weighted) -> "Slot":
        slot = Slot.of(self.form, weighted, self.spellings)
        slot._family = self._family
        return slot

    def tagged(self, tag: str, others: float) -> "Slot":
        """This slot once a tagger has spoken. A content word's other readings keep `others` of their weight."""
        slot: Slot | None = self._derived.get(tag)
        if slot is None:
            chosen = [pair for pair in zip(self.candidates, self.prior, strict=True) if pair[0].tag == tag]
            if others and chosen[0][0].kind == "content":
                scale = others * chosen[0][1]
                chosen += [(c, scale * p) for c, p in self.weighted if c.tag != tag and c.kind == "content"]
            slot = self._derived[tag] = self.with_candidates(chosen)
        return slot

    def decision(
        self, chosen: Candidate, source: str, ranked: Sequence[Candidate], shares: Sequence[float], place: int = 0
    ) -> Decision:
        if chosen.kind != "content":
            source = chosen.kind
        elif len(self.candidates) == 1:
            source = "only"
        # Rounding this way takes a third of the time of round(share, 4).
        return Decision(chosen, round(shares[place] * 1e4) / 1e4, source, ranked, shares, place)

    def _groups(self) -> tuple[Sequence[Candidate], Sequence[float]]:
        """The likeliest candidate of each group, and the whole group's prior, from high to low."""
        if not any(map(_gloss, self.candidates)):  # in English, each is a group of its own
            return self.candidates, self.prior
        totals: dict[object, tuple[Candidate, float]] = {}
        for candidate, prior in zip(self.candidates, self.prior, strict=True):
            leader, total = totals.get(group := group_of(candidate), (candidate, 0))
            totals[group] = leader, total + prior
        leaders, priors = zip(*sorted(totals.values(), key=_weight, reverse=True), strict=True)
        return leaders, array("d", priors)

    @property
    def by_prior(self) -> Decision:
        """The commonest translation in its commonest sense; in English, the first sense."""
        if self._by_prior is None:
            leaders, priors = self._groups()
            self._by_prior = self.decision(leaders[0], "prior", leaders, priors)
        return self._by_prior

    def by_evidence(self, synset: int, source: str) -> Decision:
        """The likeliest candidate that has `synset`."""
        decision: Decision | None = self._derived.get(synset)
        if decision is None or decision.source not in (source, "only"):
            place = indexOf(map(_synset, self.candidates), synset)
            chosen, groups = self.candidates[place], self._by_prior or self.by_prior
            if groups.ranked is not self.candidates:
                place = indexOf(map(group_of, groups.ranked), group_of(chosen))
            decision = self._derived[synset] = self.decision(chosen, source, groups.ranked, groups.shares, place)
        return decision


def group_of(candidate: Candidate) -> object:
    """The senses of one translation form a group, and pool their probability."""
    return candidate if candidate.gloss is None else (candidate.gloss, candidate.lemma, candidate.tag, candidate.covers)


def derived(slots: Iterable[Slot], make: Callable[[Slot], T]) -> list[T]:
    """`Slot.derived` for each slot, without a call for those that have it already."""
    return [slot._derived.get(make) or slot.derived(make) for slot in slots]


def by_prior(slots: Iterable[Slot]) -> list[Decision]:
    return [slot._by_prior or slot.by_prior for slot in slots]


@dataclass(slots=True)
class Lattice:
    """One sentence. `starts` and `ends` place its tokens in the source, where `text` begins at `start`."""

    text: str
    start: int
    starts: list[int]
    ends: list[int]
    slots: list[Slot]
    untagged: list[Slot]  # the slots of the single words, with all their readings
    alone: bool = False  # whether it is a text of its own, to which its neighbours are no context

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
