"""What building a lattice has in common between languages: sentences, multiword entries and tagging."""

import re
import unicodedata
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, reduce
from itertools import compress, count
from operator import is_not

from msgspec import Struct
from msgspec.structs import replace

from wsdapps.core.lattice import Candidate, Lattice, Slot, Weighted, batches, scaled, word_count
from wsdapps.core.memo import memo
from wsdapps.core.results import Sense
from wsdapps.core.spelling import LINE_BREAK
from wsdapps.languages.sentences import sentence_spans
from wsdapps.languages.tokens import IS_ADDRESS, IS_SIGN, Pieces, tokenize
from wsdapps.lexicon.tables import Mapping
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.models.reader import Reader
from wsdapps.models.tagger import Tagger

LONGEST_WORD = 64  # anything longer is no word of either language, and is not looked up
Match = tuple[str, tuple[int, ...]]  # a phrase's key, and how far ahead its later words stand
LEAST_LITERAL_SHARE = 1e-3  # of a phrase's first word, however sure the phrase
LIKELY_PHRASE = 0.5  # the prior at which the published methods take a multiword entry as meant
NO_WORDS = frozenset[str]()
COVERED = Slot.of("_", [(Candidate("", "X", "function"), 1.0)])


class Hooks(Struct, frozen=True, gc=False):
    """How a word can take part in multiword entries."""

    keys: tuple[str, ...]
    openings: tuple[str, ...]  # those of its keys that begin an entry
    next_words: frozenset[str]
    is_verb: bool
    opens_gap: bool


class Language(ABC):
    name: str
    pattern: re.Pattern[str]
    # The share of their weight that the readings a tagger rejects keep.
    other_readings: float
    # How many slots each stage remembers. A Romanian one has ten times the candidates of an English one.
    cached_forms: int

    def __init__(self, wordnet: Wordnet, phrase_next: Mapping) -> None:
        self.wordnet = wordnet
        self.split = lru_cache(self.cached_forms)(self._changed_pieces)
        self._next_words = lru_cache(self.cached_forms)(lambda opening: frozenset(phrase_next[opening]) or NO_WORDS)
        self._with_phrases = lru_cache(self.cached_forms // 4)(self._add_phrases)
        self._hooks = memo(self._phrase_hooks, self.cached_forms)
        self._tagged = memo(self._with_tag, self.cached_forms)
        self._likely_phrase = lru_cache(self.cached_forms // 4)(_likely_phrase)

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.name, self.cached_forms)

    @cached_property
    def reader(self) -> Reader:
        return self._load_reader()

    @abstractmethod
    def _load_reader(self) -> Reader:
        """The encoder that tells how well each candidate fits its place."""

    @abstractmethod
    def _split(self, run: str) -> Pieces:
        """The tokens in one match of `pattern`."""

    @abstractmethod
    def slots(self, forms: list[str], line_starts: Iterable[int] = ()) -> list[Slot]:
        """Every reading of each single word."""

    @abstractmethod
    def phrase_keys(self, slot: Slot) -> tuple[str, ...]:
        """The spellings under which a word can be part of a multiword entry."""

    @abstractmethod
    def phrase(self, key: str, slots: list[Slot]) -> Weighted:
        """The entry that `slots` spell, if any. The weights sum to the chance that it is meant."""

    @abstractmethod
    def opens_gap(self, slot: Slot) -> bool:
        """Whether the word may be the first to stand between a verb and the rest of its phrase."""

    @abstractmethod
    def gap(self, slots: list[Slot], position: int) -> int:
        """How many words may stand between the verb at `position` and the rest of its phrase, if one opens a gap."""

    def sense_of(self, candidate: Candidate) -> Sense | None:
        return self.wordnet.sense(candidate.sense) if candidate.sense >= 0 else None

    def lattices(self, text: str, *, whole: bool = False) -> Iterator[Lattice]:
        """The sentences of `text` with all readings open. With `whole`, it is one that stands alone, even if empty."""
        for start, end in [(0, len(text))] if whole else sentence_spans(text, self.pattern):
            starts, ends, forms = tokenize(text, self.pattern, self.split, start, end)
            if forms or whole:
                start, end = (start, end) if whole else (starts[0], ends[-1])
                line_starts = (bisect(starts, match.start()) for match in LINE_BREAK.finditer(text, start, end))
                words = self.slots(forms, line_starts)
                yield Lattice(text[start:end], start, starts, ends, self._with_entries(words), words, whole)

    def settled(self, lattices: Iterable[Lattice], *, tagging: bool = True) -> Iterator[Lattice]:
        """Fix parts of speech and multiword entries by tagger and prior, as the published methods expect."""
        for batch in batches(lattices, word_count):
            tagged = [list(lattice.untagged) for lattice in batch]
            for sentence, position, tag in self.tagger.tag(tagged):
                slots = tagged[sentence]
                slots[position] = self._tagged((slots[position], tag))
            for lattice, slots in zip(batch, tagged, strict=True):
                phrases = self._likely_phrases(lattice, slots)
                if not tagging:
                    slots = [w if w.is_content else slot for w, slot in zip(lattice.untagged, slots, strict=True)]
                for position, slot in phrases.items():
                    slots[position] = slot
                yield replace(lattice, slots=slots)

    def _with_tag(self, tagged: tuple[Slot, str]) -> Slot:
        """The slot once the tagger has spoken."""
        slot, tag = tagged
        chosen = [pair for pair in slot.weighted if pair[0].tag == tag]
        if self.other_readings and chosen[0][0].kind == "content":
            scale = self.other_readings * chosen[0][1]
            chosen += [(c, scale * p) for c, p in slot.weighted if c.tag != tag and c.kind == "content"]
        return slot.with_candidates(chosen)

    def _likely_phrases(self, lattice: Lattice, tagged: list[Slot]) -> dict[int, Slot]:
        """By position, the slots of the multiword entries that prior and tags favour, and of the words they cover."""
        found: dict[int, Slot] = {}
        for position in compress(count(), map(is_not, lattice.slots, lattice.untagged)):
            phrase = position not in found and self._likely_phrase(lattice.slots[position])
            if phrase and _tags_allow(phrase.candidates[0], tagged, position):
                found[position] = phrase
                found.update({position + distance: COVERED for distance in phrase.candidates[0].covers})
        return found

    def _changed_pieces(self, run: str) -> Pieces:
        pieces = self._split(run)
        return () if pieces == ((0, len(run), run),) else pieces

    def _with_entries(self, words: list[Slot]) -> list[Slot]:
        """A multiword entry competes in the slot of its first word, beside that word's literal readings."""
        slots, resume = words.copy(), 0
        hooks = list(map(self._hooks, words))
        # Most words open some phrase, but few are followed by one of its words.
        promising = [
            position
            for position, here, following in zip(count(), hooks, hooks[1:])
            if here.next_words
            and (not here.next_words.isdisjoint(following.keys) or (here.is_verb and following.opens_gap))
        ]
        for position in promising:
            if position >= resume and (matches := self._matches(words, hooks, position)):
                ahead = words[position : position + 1 + max([covers[-1] for _, covers in matches])]
                slots[position] = self._with_phrases(tuple(ahead), tuple(matches))
                # Words inside a split phrase open none of their own, so that phrases never interleave.
                resume = position + matches[-1][1][0]
        return slots

    def _phrase_hooks(self, slot: Slot) -> Hooks:
        keys = self.phrase_keys(slot)
        openings = tuple(filter(self._next_words, keys))
        next_words = reduce(frozenset.union, map(self._next_words, openings)) if openings else NO_WORDS
        is_verb = bool(openings) and "VERB" in [c.tag for c in slot.candidates]
        return Hooks(keys, openings, next_words, is_verb, self.opens_gap(slot))

    def _matches(self, words: list[Slot], hooks: list[Hooks], position: int) -> list[Match]:
        found: list[Match] = []
        here = hooks[position]
        gap = self.gap(words, position) if here.is_verb and hooks[position + 1].opens_gap else 0
        for distance in (1, 1 + gap) if gap else (1,):
            if not here.next_words.isdisjoint(hooks[position + distance].keys):
                for opening in here.openings:
                    self._extend(found, hooks, position, (opening, ()), distance)
        return found

    def _extend(self, found: list[Match], hooks: list[Hooks], position: int, match: Match, distance: int) -> None:
        opening, covers = match
        if position + distance < len(hooks) and (next_words := self._next_words(opening)):
            for key in hooks[position + distance].keys:
                if key in next_words:
                    found.append((f"{opening}_{key}", (*covers, distance)))
                    self._extend(found, hooks, position, found[-1], distance + 1)

    def _add_phrases(self, words: tuple[Slot, ...], matches: tuple[Match, ...]) -> Slot:
        """Longer phrases take their share of the probability first."""
        weighted: Weighted = []
        left = 1.0
        for key, covers in sorted(matches, key=lambda match: -len(match[1])):
            phrase = self.phrase(key, [words[distance] for distance in (0, *covers)])
            weighted += [(replace(candidate, covers=covers), left * weight) for candidate, weight in phrase]
            left *= max(1 - sum(weight for _, weight in phrase), LEAST_LITERAL_SHARE)
        literal = words[0].weighted
        if words[0].form[0].isupper() and words[-1].form[0].isupper():  # in New York, New is no name of its own
            literal = [pair for pair in literal if pair[0].kind != "name"]
        return words[0].with_candidates(weighted + scaled(literal, left)) if weighted else words[0]


def _likely_phrase(slot: Slot) -> Slot | None:
    phrases: dict[tuple[int, ...], Weighted] = {}
    for candidate, weight in slot.weighted:
        if candidate.covers:
            phrases.setdefault(candidate.covers, []).append((candidate, weight))
    likely = [phrase for phrase in phrases.values() if sum(weight for _, weight in phrase) >= LIKELY_PHRASE]
    return slot.with_candidates(likely[0]) if likely else None


def _tags_allow(phrase: Candidate, tagged: list[Slot], position: int) -> bool:
    if phrase.tag == "VERB":
        return tagged[position].candidates[0].tag in ("VERB", "AUX")
    return phrase.tag != "NOUN" or tagged[position + phrase.covers[-1]].candidates[0].tag != "VERB"


def symbol(form: str) -> Candidate | None:
    """The reading of a token that is no word: a number, a mark, a list's marker or an address."""
    if not form.isalpha():
        if IS_SIGN(form):
            return Candidate(form, "SYM", "punctuation")
        if IS_ADDRESS(form):
            return Candidate(form, "X", "unknown")
    if form[0].isdigit():
        return Candidate(form, "NUM", "number")
    if form[0] == "\x1b" or not (form[0].isalnum() or any(map(str.isalnum, form))):
        is_mark = (unicodedata.category(form[0])[0] == "P" and form[0] not in "%&#@") or form == "``"
        return Candidate(form, "PUNCT" if is_mark else "SYM", "punctuation")
    if len(form) > LONGEST_WORD:
        return Candidate(form, "X", "unknown")
    return None
