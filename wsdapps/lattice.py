"""The lattice: a sentence as a row of slots, each with everything that its word could mean.

Languages build lattices and methods score them; neither knows the other.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

TAGS = "NOUN VERB ADJ ADV PROPN AUX PRON DET ADP PART CCONJ SCONJ NUM INTJ PUNCT SYM X".split()
TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}
WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
UNIVERSAL_TAG = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
ALTERNATIVES = 3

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


class Decision(Struct, frozen=True, gc=False):
    candidate: Candidate
    confidence: float
    source: str
    alternatives: tuple[tuple[Candidate, float], ...]


class Slot:
    """The candidates of a word form, likeliest first. Every occurrence of the form shares one slot."""

    def __init__(self, form: str, weighted: Weighted, spellings: dict[tuple[str, str], str] | None = None) -> None:
        weighted = sorted(weighted, key=lambda pair: -pair[1])
        total = sum([weight for _, weight in weighted])
        self.form = form
        self.candidates = tuple([candidate for candidate, _ in weighted])
        self.prior = np.array([weight / total for _, weight in weighted], np.float32)
        self.spellings = spellings or {}  # the standard spelling of the form, by lemma and tag
        self.is_content = self.candidates[0].synset >= 0
        self._derived: dict[Any, Any] = {}

    def derived(self, make: Callable[["Slot"], T]) -> T:
        """`make(self)`, computed once: taggers and methods keep their per-form work here."""
        try:
            return self._derived[make]  # type: ignore[no-any-return]
        except KeyError:
            return self._derived.setdefault(make, make(self))  # type: ignore[no-any-return]

    @property
    def weighted(self) -> Weighted:
        return list(zip(self.candidates, self.prior.tolist(), strict=True))

    @cached_property
    def synsets(self) -> list[int]:
        """The distinct synsets, in order of prior."""
        return [synset for synset in dict.fromkeys(c.synset for c in self.candidates) if synset >= 0]

    @cached_property
    def groups(self) -> NDArray[np.int32]:
        """Numbers the candidates so that the senses of one translation share a number."""
        numbers: dict[object, int] = {}
        keys = (c if c.gloss is None else (c.gloss, c.lemma, c.tag, c.covers) for c in self.candidates)
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)

    @cached_property
    def tag_shares(self) -> NDArray[Any]:
        return np.bincount([TAG_NUMBERS[c.tag] for c in self.candidates], self.prior, len(TAGS))

    def with_candidates(self, weighted: Weighted) -> "Slot":
        return Slot(self.form, weighted, self.spellings)

    def tagged(self, tag: str, others: float) -> "Slot":
        """This slot once a tagger has spoken. A content word's other readings keep `others` of their weight."""
        if tag not in self._derived:
            weighted = self.weighted
            chosen = [pair for pair in weighted if pair[0].tag == tag]
            if len(chosen) == len(weighted):
                chosen = []
            elif others and chosen[0][0].kind == "content":
                scale = others * chosen[0][1]
                chosen += [(c, scale * p) for c, p in weighted if c.tag != tag and c.kind == "content"]
            self._derived[tag] = self.with_candidates(chosen) if chosen else None
        return self._derived[tag] or self

    def decision(self, ranked: list[tuple[int, float]], source: str) -> Decision:
        """Choose the first of some candidates, each given with its confidence; the next few are alternatives."""
        (chosen, confidence), *rivals = [(self.candidates[index], share) for index, share in ranked[: 1 + ALTERNATIVES]]
        if chosen.kind != "content":
            source = chosen.kind
        elif len(self.candidates) == 1:
            source = "only"
        return Decision(chosen, confidence, source, tuple(rivals))

    @cached_property
    def ranked_by_prior(self) -> list[tuple[int, float]]:
        """The likeliest candidate of each group, with the whole group's prior."""
        if all(candidate.gloss is None for candidate in self.candidates):  # English: each is a group of its own
            return list(enumerate(self.prior.astype(float).round(4).tolist()))
        totals: dict[int, tuple[int, float]] = {}
        for index, (group, prior) in enumerate(zip(self.groups.tolist(), self.prior.tolist(), strict=True)):
            leader, total = totals.get(group, (index, 0))
            totals[group] = leader, total + prior
        return [(leader, round(total, 4)) for leader, total in sorted(totals.values(), key=lambda pair: -pair[1])]

    @cached_property
    def by_prior(self) -> Decision:
        """The commonest translation in its commonest sense; in English, the first sense."""
        return self.decision(self.ranked_by_prior, "prior")

    def by_evidence(self, synset: int, source: str) -> Decision:
        """The likeliest candidate that has `synset`."""
        if (synset, source) not in self._derived:
            index = next(place for place, c in enumerate(self.candidates) if c.synset == synset)
            groups = self.groups.tolist()
            ranked = sorted(self.ranked_by_prior, key=lambda pair: groups[pair[0]] != groups[index])
            self._derived[synset, source] = self.decision([(index, ranked[0][1]), *ranked[1:]], source)
        return self._derived[synset, source]  # type: ignore[no-any-return]


@dataclass(slots=True)
class Lattice:
    """One sentence. `starts` and `ends` place its tokens in the source, where `text` begins at `start`."""

    text: str
    start: int
    starts: list[int]
    ends: list[int]
    slots: list[Slot]
    # The slots before tagging narrowed them: Sutcliffe and Slater score every part of speech, then filter.
    untagged: list[Slot] = field(default_factory=list)

    def content_positions(self) -> list[int]:
        return [position for position, slot in enumerate(self.slots) if slot.is_content]


def scaled(weighted: Iterable[tuple[Candidate, float]], total: float) -> Weighted:
    """The same candidates with weights that sum to `total`."""
    pairs = list(weighted)
    factor = total / sum(weight for _, weight in pairs) if pairs else 0
    return [(candidate, weight * factor) for candidate, weight in pairs]
