"""WordNet senses for English text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from os import PathLike

from msgspec.structs import replace

from wsdapps.core.errors import WsdappsError
from wsdapps.core.lattice import TAG_NUMBERS, Candidate, Decision, Lattice, Slot
from wsdapps.core.options import Measure, MethodName, WordClass, check_choice
from wsdapps.core.results import Alternative, Sense, Sentence, Token, Word
from wsdapps.disambiguation.analysis import Analyser, check_text, entries
from wsdapps.disambiguation.presenter import presenter_for
from wsdapps.languages.english import English, english_for
from wsdapps.lexicon.other_wordnets import load_wordnet, pinned
from wsdapps.methods.registry import make_method

WANTED_TAGS = {"nouns": "NOUN", "verbs": "VERB"}


class Disambiguator(Analyser[Sentence]):
    """Call it on a text. One object serves any number of threads."""

    language: English

    def __init__(
        self,
        method: MethodName = "context",
        *,
        measure: Measure | None = None,
        height: int | None = None,
        tagging: bool = True,
        pos: WordClass = "all",
        wordnet: str | PathLike[str] | None = None,
    ) -> None:
        check_choice("pos", pos, WordClass)
        if method == "context" and not tagging:
            raise WsdappsError("The method context uses no tagger; choose a published method to run without tagging.")
        wordnet = pinned(wordnet)
        self.settings = dict(method=method, measure=measure, height=height, tagging=tagging, pos=pos, wordnet=wordnet)
        self.wordnet = load_wordnet(wordnet)
        self.language = english_for(self.wordnet)
        self.method = make_method(method, self.language, measure, height)
        self._show = presenter_for(self.language, _alternative).show
        self._without_senses = lru_cache(self.language.cached_forms)(_without_senses)
        self._tagging, self._wanted = tagging, WANTED_TAGS.get(pos)

    def tokens(self, sentences: Iterable[Sequence[str | Token]]) -> Iterator[Sentence]:
        """The sentences of one text, already split into words: strings, or `Token`s with a tag and a lemma.

        Each token gives exactly one word. Offsets count in the tokens joined by spaces.
        """
        lattices = map(self._given, sentences)
        for number, (lattice, decisions) in enumerate(self.method.decide(lattices), 1):
            yield self.sentence(lattice, decisions, number)

    def _given(self, sentence: Sequence[str | Token]) -> Lattice:
        if isinstance(sentence, str):
            raise WsdappsError("tokens takes a list of sentences, each a list of words.")
        tokens = [Token(token) if isinstance(token, str) else Token(*token) for token in sentence]
        for text, tag, _ in tokens:
            check_text(text)
            if not text or (tag is not None and tag not in TAG_NUMBERS):
                raise WsdappsError(
                    f"The token {text!r} with tag {tag!r} needs text, and a Universal Dependencies tag or none."
                )
        lattice = self.language.given(tokens)
        slots = lattice.slots
        if self.method.needs_tags and not all(token.pos for token in tokens):
            [guessed] = self.language.settled([replace(lattice, slots=lattice.untagged)], tagging=self._tagging)
            slots = [slot if t.pos else guess for t, slot, guess in zip(tokens, slots, guessed.slots, strict=True)]
        if not self._tagging:
            pairs = zip(slots, lattice.untagged, strict=True)
            slots = [whole if slot.is_content and slot.synsets[0] in whole.synsets else slot for slot, whole in pairs]
        return self._narrowed(replace(lattice, slots=slots))

    def prepared(self, lattices: Iterable[Lattice]) -> Iterable[Lattice]:
        if not self.method.needs_tags:
            return lattices
        return map(self._narrowed, self.language.settled(lattices, tagging=self._tagging))

    def _narrowed(self, lattice: Lattice) -> Lattice:
        """With `pos`, a published method sees the wanted words alone, as in the CHAD paper."""
        if not (self._wanted and self.method.needs_tags):
            return lattice
        slots = [
            self._without_senses(slot) if slot.is_content and slot.candidates[0].tag != self._wanted else slot
            for slot in lattice.slots
        ]
        return replace(lattice, slots=slots)

    def sentence(self, lattice: Lattice, decisions: list[Decision], line: int) -> Sentence:
        text, offset, starts, ends = lattice.text, lattice.start, lattice.starts, lattice.ends
        words, show, wanted = [], self._show, self._wanted
        for first, last, decision, part_of in entries(decisions):
            start, end, chosen, source = starts[first], ends[last], decision.candidate, decision.source
            sense, alternatives = show(decision)
            if wanted and chosen.tag != wanted:
                sense = None
                if chosen.sense >= 0:
                    source, alternatives = "skipped", ()
            written = text[start - offset : end - offset]
            words.append(
                Word(
                    written,
                    start,
                    end,
                    chosen.lemma,
                    chosen.tag,
                    sense,
                    decision.confidence,
                    source,
                    alternatives,
                    part_of,
                )
            )
        return Sentence(text, offset, offset + len(text), line, tuple(words))


def _alternative(candidate: Candidate, sense: Sense | None, confidence: float) -> Alternative:
    return Alternative(candidate.lemma, candidate.tag, sense, confidence)


def _without_senses(slot: Slot) -> Slot:
    return slot.with_candidates([(replace(slot.candidates[0], kind="skipped", sense=-1, synset=-1), 1.0)])
