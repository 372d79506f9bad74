"""What building a lattice has in common between languages: sentences, multiword entries and tagging."""

import re
import unicodedata
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Container, Iterator
from functools import lru_cache, reduce
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from wsdapps.languages.tagger import load_tagger
from wsdapps.languages.tokens import Pieces, sentence_spans, tokenize
from wsdapps.lattice import Candidate, Lattice, Slot, Weighted, scaled
from wsdapps.lexicon.spelling import LINE_BREAK
from wsdapps.lexicon.tables import Mapping

LONGEST_WORD = 64  # anything longer is no word of either language, and is not looked up
Match = tuple[str, tuple[int, ...]]  # a phrase's key, and how far ahead its later words stand
COVERED = Slot("_", [(Candidate("", "X", "function"), 1.0)])


class Hooks(Struct, frozen=True, gc=False):
    """How a word can take part in multiword entries."""

    keys: tuple[str, ...]
    openings: tuple[str, ...]  # those of its keys that begin an entry
    next_words: frozenset[str] | None
    is_verb: bool


class Language(ABC):
    name: str
    pattern: re.Pattern[str]
    # The share of their weight that the readings a tagger rejects keep.
    other_readings: float
    # How many slots are kept. A Romanian one has ten times the candidates of an English one.
    cached_forms: int

    def __init__(self, phrase_next: Mapping) -> None:
        self.split = lru_cache(2 * self.cached_forms)(self._split)
        self._next_words = lru_cache(self.cached_forms)(lambda opening: frozenset(phrase_next[opening]))
        self._with_phrases = lru_cache(self.cached_forms // 4)(self._add_phrases)
        self._hooks = self._phrase_hooks  # bound once, since slots remember results under the function

    @abstractmethod
    def _split(self, run: str) -> Pieces:
        """The tokens in one match of `pattern`."""

    @abstractmethod
    def slots(self, forms: list[str], line_starts: Container[int] = ()) -> list[Slot]:
        """Every reading of each single word."""

    @abstractmethod
    def phrase_keys(self, slot: Slot) -> tuple[str, ...]:
        """The spellings under which a word can be part of a multiword entry."""

    @abstractmethod
    def phrase(self, key: str, slots: list[Slot]) -> Weighted:
        """The entry that `slots` spell, if any. The weights sum to the chance that it is meant."""

    @abstractmethod
    def gap(self, slots: list[Slot], position: int) -> int:
        """How many words may stand between the verb at `position` and the rest of its phrase."""

    def lattices(self, text: str, *, whole: bool = False) -> Iterator[Lattice]:
        """The sentences of `text` with all readings open. With `whole`, the text is one sentence, even if empty."""
        for start, end in [(0, len(text))] if whole else sentence_spans(text, self.pattern):
            starts, ends, forms = tokenize(text, self.pattern, self.split, start, end)
            if forms or whole:
                start, end = (start, end) if whole else (starts[0], ends[-1])
                line_starts = {bisect(starts, match.start()) for match in LINE_BREAK.finditer(text, start, end)}
                yield self.lattice(text[start:end], start, starts, ends, self.slots(forms, line_starts))

    def lattice(self, text: str, start: int, starts: list[int], ends: list[int], words: list[Slot]) -> Lattice:
        """A multiword entry competes in the slot of its first word, beside that word's literal readings."""
        slots, resume = words.copy(), 0
        hooks = [word.derived(self._hooks) for word in words]
        for position, (here, following) in enumerate(pairwise(hooks)):
            # Most words open some phrase, but few are followed by one of its words.
            if position < resume or not (
                here.next_words and (here.is_verb or not here.next_words.isdisjoint(following.keys))
            ):
                continue
            if matches := self._matches(words, hooks, position):
                ahead = words[position : position + 1 + max(covers[-1] for _, covers in matches)]
                slots[position] = self._with_phrases(tuple(ahead), tuple(matches))
                # Words inside a split phrase open none of their own, so that phrases never interleave.
                resume = position + max(covers[0] for _, covers in matches)
        return Lattice(text, start, starts, ends, slots, words)

    def settle(self, lattice: Lattice, *, tagging: bool = True) -> Lattice:
        """Fix parts of speech and multiword entries by tagger and prior, as the published methods expect."""
        if not lattice.slots:
            return lattice
        words = lattice.untagged
        tags = load_tagger(self.name).tag(words)
        slots = [
            word.tagged(tag, self.other_readings) if tagging or not word.is_content else word
            for word, tag in zip(words, tags, strict=True)
        ]
        for position, slot in enumerate(lattice.slots):
            if slot is not words[position] and slots[position] is not COVERED:
                phrase = slot.derived(_likely_phrase)
                if phrase and _tags_allow(phrase.candidates[0], tags, position):
                    slots[position] = phrase
                    for distance in phrase.candidates[0].covers:
                        slots[position + distance] = COVERED
        lattice.slots = slots
        return lattice

    def _phrase_hooks(self, slot: Slot) -> Hooks:
        keys = self.phrase_keys(slot)
        openings = tuple(filter(self._next_words, keys))
        next_words = reduce(frozenset.union, map(self._next_words, openings)) if openings else None
        return Hooks(keys, openings, next_words, any(candidate.tag == "VERB" for candidate in slot.candidates))

    def _matches(self, words: list[Slot], hooks: list[Hooks], position: int) -> list[Match]:
        found: list[Match] = []
        here = hooks[position]
        gap = self.gap(words, position) if here.is_verb else 0
        for distance in (1, 1 + gap) if gap else (1,):
            if here.next_words and not here.next_words.isdisjoint(hooks[position + distance].keys):
                for opening in here.openings:
                    found += self._extend(hooks, position, (opening, ()), distance)
        return found

    def _extend(self, hooks: list[Hooks], position: int, match: Match, distance: int) -> Iterator[Match]:
        opening, covers = match
        for key in hooks[position + distance].keys if position + distance < len(hooks) else ():
            if key in self._next_words(opening):
                longer = f"{opening}_{key}", (*covers, distance)
                yield longer
                yield from self._extend(hooks, position, longer, distance + 1)

    def _add_phrases(self, words: tuple[Slot, ...], matches: tuple[Match, ...]) -> Slot:
        """Longer phrases take their share of the probability first."""
        weighted: Weighted = []
        left = 1.0
        for key, covers in sorted(matches, key=lambda match: -len(match[1])):
            phrase = self.phrase(key, [words[distance] for distance in (0, *covers)])
            weighted += [(replace(candidate, covers=covers), left * weight) for candidate, weight in phrase]
            left *= max(1 - sum(weight for _, weight in phrase), 1e-3)
        literal = words[0].weighted
        if words[0].form[0].isupper() and words[-1].form[0].isupper():  # in New York, New is no name of its own
            literal = [pair for pair in literal if pair[0].kind != "name"]
        return words[0].with_candidates(weighted + scaled(literal, left)) if weighted else words[0]


def _likely_phrase(slot: Slot) -> Slot | None:
    phrases: dict[tuple[int, ...], Weighted] = {}
    for candidate, weight in slot.weighted:
        if candidate.covers:
            phrases.setdefault(candidate.covers, []).append((candidate, weight))
    likely = [phrase for phrase in phrases.values() if sum(weight for _, weight in phrase) >= 0.5]
    return slot.with_candidates(likely[0]) if likely else None


def _tags_allow(phrase: Candidate, tags: list[str], position: int) -> bool:
    if phrase.tag == "VERB":
        return tags[position] in ("VERB", "AUX")
    return phrase.tag != "NOUN" or tags[position + phrase.covers[-1]] != "VERB"


def symbol(form: str) -> Candidate | None:
    """The reading of a token that is no word: a number, a mark or an address."""
    if form[0].isdigit():
        return Candidate(form, "NUM", "number")
    if form[0] == "\x1b" or not (form[0].isalnum() or any(map(str.isalnum, form))):
        is_mark = (unicodedata.category(form[0])[0] == "P" and form[0] not in "%&#@") or form == "``"
        return Candidate(form, "PUNCT" if is_mark else "SYM", "punctuation")
    if "@" in form or "://" in form or form.startswith("www.") or len(form) > LONGEST_WORD:
        return Candidate(form, "X", "unknown")
    return None
