"""The Romanian lexicon, read from its memory-mapped stores: forms, translations, senses, phrases and usage."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from wsdapps.core.spelling import bare
from wsdapps.lexicon.inflection import FORMS, head_of, inflections
from wsdapps.lexicon.tables import DATA, Store

LONGEST_ENDING = 7
SHORTEST_STEM = 3


class Form(NamedTuple):
    spelling: str
    lemma: str
    tag: str
    frequency: float  # per billion words


class Use(NamedTuple):
    """How often glossed text gives a word this gloss."""

    written: str
    spelling: str  # the standard one
    lemma: str
    tag: str
    gloss: str  # empty for none
    times: float


class Senses(NamedTuple):
    """What a gloss means as the translation of one lemma."""

    english: str  # the WordNet entry: the gloss, or its head
    pos: str  # "-" where no sense fits
    shares: dict[int, float]  # by interlingual id


class Phrase(NamedTuple):
    lemma: str
    tag: str
    rate: float  # the chance that its words are meant as one


class Dictionary:
    def __init__(self, words: Path, usage: Path) -> None:
        """What comes from glossed text is a store of its own, so that training can leave part of that text out."""
        store, learned = Store(words), Store(usage)
        self._forms = store.mapping("forms")
        self._endings = store.mapping("endings")
        self._translations = store.mapping("translations")
        self._senses = store.mapping("senses")
        self.inflections = store.mapping("inflections")
        self._definitions = store.mapping("definitions")
        self.phrase_next = learned.mapping("phrase_next")
        self._phrases = learned.mapping("phrases")
        self._uses = learned.mapping("uses")
        self._used_glosses = learned.mapping("glosses")

    def forms(self, word: str) -> list[Form]:
        """The readings of every spelling that differs from the lower-case `word` only in diacritics."""
        rows = (row.split("\t") for row in self._forms[bare(word)])
        return [Form(spelling, lemma, tag, float(frequency)) for spelling, lemma, tag, frequency in rows]

    def uses(self, word: str) -> list[Use]:
        """Likewise, the glosses that those spellings have had."""
        rows = (row.split("\t") for row in self._uses[bare(word)])
        return [Use(written, spelling, lemma, tag, gloss, float(n)) for written, spelling, lemma, tag, gloss, n in rows]

    def guesses(self, word: str) -> list[Form]:
        """Readings of an unlisted word, by analogy with the listed words that share its longest ending."""
        for length in range(min(len(word) - SHORTEST_STEM, LONGEST_ENDING), 0, -1):
            if rules := [row.split("\t") for row in self._endings[bare(word[-length:])]]:
                return [
                    Form(word, word[: len(word) - int(cut)] + added, tag, float(share))
                    for cut, added, tag, share in rules
                ]
        return []

    def translations(self, lemma: str, tag: str) -> dict[str, float]:
        """What the dictionaries give, with shares that sum to 1."""
        return _weights(self._translations[f"{lemma}\t{tag}"])

    def used_glosses(self, lemma: str, tag: str) -> dict[str, float]:
        """What glossed text gives the lemma in all its forms, with counts."""
        return _weights(self._used_glosses[f"{lemma}\t{tag}"])

    def senses(self, lemma: str, tag: str, gloss: str) -> Senses | None:
        """None where nothing is known beyond the English word itself."""
        if not (rows := self._senses[f"{lemma}\t{tag}\t{gloss}"]):
            return None
        english, pos, listed = rows[0].split("\t")
        return Senses(english, pos, {int(ili): float(share) for ili, share in (s.split(":") for s in listed.split())})

    def phrases(self, key: str) -> list[Phrase]:
        rows = (row.split("\t") for row in self._phrases[key])
        return [Phrase(lemma, tag, float(rate)) for lemma, tag, rate in rows]

    def inflect(self, english: str, pos: str, form: str) -> str | None:
        """An English word or phrase in one of its part of speech's `FORMS`, if it has that form."""
        before, head, after = head_of(english, pos)
        inflected = (self.inflections[pos + head] or inflections(head, pos))[FORMS[pos].index(form)]
        return before + inflected + after if inflected else None

    def definition(self, ili: str | None) -> str | None:
        """RoWordNet's definition of the concept with this interlingual id."""
        return next(iter(self._definitions[ili or ""]), None)


def _weights(rows: list[str]) -> dict[str, float]:
    return {gloss: float(weight) for gloss, weight in (row.split("\t") for row in rows)}


@cache
def builtin_dictionary() -> Dictionary:
    return Dictionary(DATA / "romanian", DATA / "romanian-usage")
