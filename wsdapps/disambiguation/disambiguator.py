"""WordNet senses for English text."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

from msgspec.structs import replace

from wsdapps.core.errors import WsdappsError
from wsdapps.core.lattice import TAG_NUMBERS, Candidate, Decision, Lattice, Slot
from wsdapps.core.options import Measure, MethodName, WordClass, check_choice
from wsdapps.core.results import Alternative, Sense, Sentence, Token, Word
from wsdapps.disambiguation.analysis import Analyser, entries
from wsdapps.languages.english import English, english_for
from wsdapps.lexicon.other_wordnets import load_wordnet
from wsdapps.methods.registry import make_method

QUANTIFIERS = frozenset("all both enough few half many much several some such".split())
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
        self.settings = dict(method=method, measure=measure, height=height, tagging=tagging, pos=pos, wordnet=wordnet)
        self.wordnet = load_wordnet(wordnet)
        self.language = english_for(self.wordnet)
        self.method = make_method(method, self.wordnet, "english", measure, height)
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
            if not text or (tag is not None and tag not in TAG_NUMBERS):
                raise WsdappsError(
                    f"The token {text!r} with tag {tag!r} needs text, and a Universal Dependencies tag or none."
                )
        lattice = self.language.given(tokens)
        given = lattice.slots
        if self.method.needs_tags and not all(token.pos for token in tokens):
            lattice.slots = lattice.untagged
            guessed = next(self.language.settled([lattice], tagging=self._tagging)).slots
            lattice.slots = [
                slot if token.pos else guess for token, slot, guess in zip(tokens, given, guessed, strict=True)
            ]
        if not self._tagging:
            slots = zip(lattice.slots, lattice.untagged, strict=True)
            lattice.slots = [
                whole if slot.is_content and slot.synsets[0] in whole.synsets else slot for slot, whole in slots
            ]
        return self._narrowed(lattice)

    def prepared(self, lattices: Iterable[Lattice]) -> Iterable[Lattice]:
        if not self.method.needs_tags:
            return lattices
        return map(self._narrowed, self.language.settled(lattices, tagging=self._tagging))

    def _narrowed(self, lattice: Lattice) -> Lattice:
        """With `pos`, a published method sees the wanted words alone, as in the CHAD paper."""
        if self._wanted and self.method.needs_tags:
            lattice.slots = [
                slot.derived(_without_senses) if slot.is_content and slot.candidates[0].tag != self._wanted else slot
                for slot in lattice.slots
            ]
        return lattice

    def sentence(self, lattice: Lattice, decisions: list[Decision], line: int) -> Sentence:
        text, offset, starts, ends = lattice.text, lattice.start, lattice.starts, lattice.ends
        words = []
        for first, last, decision, part_of in entries(decisions):
            start, end = starts[first], ends[last]
            if self._wanted:
                decision = self._if_wanted(decision)
            if decision.shown is None:
                self._show(decision)
            words.append(
                Word(
                    text[start - offset : end - offset],
                    start,
                    end,
                    decision.candidate.lemma,
                    decision.candidate.tag,
                    decision.sense,
                    decision.confidence,
                    decision.source,
                    decision.shown,
                    part_of,
                )
            )
        return Sentence(text, offset, offset + len(text), line, tuple(words))

    def _if_wanted(self, decision: Decision) -> Decision:
        chosen = decision.candidate
        if chosen.tag == self._wanted:
            return decision
        skipped = replace(decision, source="skipped", shown=()) if chosen.sense >= 0 else self._show(replace(decision))
        skipped.sense = None
        return skipped

    def _show(self, decision: Decision) -> Decision:
        sense, quantity, chosen = self.wordnet.sense, self._quantity, decision.candidate
        alternatives = [
            Alternative(c.lemma, c.tag, sense(c.sense) if c.sense >= 0 else quantity(c), share)
            for c, share in decision.alternatives
        ]
        decision.sense = sense(chosen.sense) if chosen.sense >= 0 else quantity(chosen)
        decision.shown = tuple(alternatives)  # last, since another thread takes it to mean that both are set
        return decision

    def _quantity(self, candidate: Candidate) -> Sense | None:
        """Numbers and quantifiers take no part in disambiguation, but WordNet has a sense for the common ones."""
        is_quantity = candidate.tag == "NUM" or (candidate.tag == "DET" and candidate.lemma in QUANTIFIERS)
        senses = self.wordnet.senses(candidate.lemma, "a") if is_quantity else ()
        return self.wordnet.sense(senses[0]) if senses else None


def _without_senses(slot: Slot) -> Slot:
    return slot.with_candidates([(replace(slot.candidates[0], kind="skipped", sense=-1, synset=-1), 1.0)])
