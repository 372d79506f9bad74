"""A statement as a row of units, ready for alignment and logic: single words, and whole quantities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wsdapps.core.results import Sentence, Word
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.entailment.excerpts import Excerpt
from wsdapps.entailment.quantities import Quantity, quantities
from wsdapps.entailment.verdict import Span
from wsdapps.lexicon.stopwords import STOPWORDS
from wsdapps.lexicon.wordnet import Wordnet

RUNNER_UP = 0.05  # a sense with this much confidence still counts
CONTENT_TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X")
NEGATIONS = frozenset("not never no none nobody nothing nowhere neither nor without".split())


@dataclass(slots=True, eq=False)
class Unit:
    sentence: Excerpt
    start: int
    end: int
    lemma: str
    tag: str
    senses: tuple[int, ...] = ()  # the chosen one, then close runners-up
    phrase: int = -1  # the words of a multiword entry share this, and its senses
    quantity: Quantity | None = None

    @property
    def text(self) -> str:
        return self.sentence.text[self.start : self.end]

    @property
    def form(self) -> str:
        return self.text.lower()

    @property
    def span(self) -> Span:
        return self.sentence.span(self.start, self.end)

    @property
    def is_content(self) -> bool:
        is_small = self.lemma in STOPWORDS and not (self.text.isupper() and self.end - self.start > 1)  # but: US, WHO
        return bool(self.quantity) or (self.tag in CONTENT_TAGS and not is_small and self.lemma not in NEGATIONS)

    @property
    def is_name(self) -> bool:
        return self.is_content and (self.tag == "PROPN" or (self.start > 0 and self.text[0].isupper()))


def read_units(sentences: list[Excerpt], disambiguator: Disambiguator) -> list[list[Unit]]:
    """Each sentence is disambiguated alone, so its senses do not depend on what else was gathered."""
    analysed = disambiguator.sentences("\n".join(sentence.text for sentence in sentences), lines=True)
    return [_units(*pair, disambiguator.wordnet) for pair in zip(sentences, analysed, strict=True)]


def _units(english: Excerpt, sentence: Sentence, wordnet: Wordnet) -> list[Unit]:
    units: list[Unit] = []
    for number, word in enumerate(sentence.words):
        choices = [word.sense, *(rival.sense for rival in word.alternatives if rival.confidence >= RUNNER_UP)]
        senses = tuple(wordnet.find_sense(sense.key) for sense in choices if sense)
        phrase = number if word.part_of is None else word.part_of
        units += [Unit(english, *part, senses, phrase) for part in _parts(word)]
    for quantity in quantities(english.text):
        places = [n for n, unit in enumerate(units) if unit.start < quantity.end and unit.end > quantity.start]
        if places and not _is_no_amount(quantity, units, places[0]):
            whole = Unit(english, quantity.start, quantity.end, f"{quantity[2:]}", "NUM", quantity=quantity)
            units[places[0] : places[-1] + 1] = [whole]
    return units


def _is_no_amount(quantity: Quantity, units: list[Unit], place: int) -> bool:
    """No one, the red one, Python 3.10."""
    first, before = units[place], units[place - 1] if place else None
    if quantity.unit or first.end != quantity.end:
        return False
    if first.form == "one":
        return first.tag != "NUM" or (before is not None and before.tag in ("DET", "ADJ"))
    return "." in first.form and before is not None and before.tag in ("NOUN", "PROPN")


def _parts(word: Word) -> Iterator[tuple[int, int, str, str]]:
    """A multiword entry word by word, since the other sentence may hold only some of its words."""
    lemmas, matches = re.split("[ -]", word.lemma.lower()), list(re.finditer(r"[^\s-]+", word.text))
    if word.sense is None or len(lemmas) == 1:
        yield word.start, word.end, word.lemma.lower(), word.pos
        return
    for place, match in enumerate(matches):
        opens = place == 0 and word.part_of is None
        lemma = lemmas[place] if len(lemmas) == len(matches) or opens else match[0].lower()
        tag = (
            "PART" if lemma in STOPWORDS and lemma != "be" else "NOUN" if word.pos == "VERB" and not opens else word.pos
        )
        yield word.start + match.start(), word.start + match.end(), lemma, tag
