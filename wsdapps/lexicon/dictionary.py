"""The Romanian lexicon, read from its memory-mapped store: forms, translations and phrases."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from wsdapps.core.spelling import bare
from wsdapps.lexicon.inflection import FORMS, head_of, inflections
from wsdapps.lexicon.tables import DATA, Store

LONGEST_ENDING = 7


class Form(NamedTuple):
    spelling: str
    lemma: str
    tag: str
    frequency: float  # per billion words


class Translation(NamedTuple):
    english: str
    pos: str  # "-" where WordNet has no sense for it
    probability: float
    favoured: dict[int, float]  # by interlingual id: the senses that RoWordNet or aligned text ties to the lemma


class Phrase(NamedTuple):
    lemma: str
    tag: str
    rate: float
    grammar: str


class Dictionary:
    def __init__(self, folder: Path) -> None:
        store = Store(folder)
        self.phrase_next = store.mapping("phrase_next")
        self._forms = store.mapping("forms")
        self._endings = store.mapping("endings")
        self._translations = store.mapping("translations")
        self._phrases = store.mapping("phrases")
        self._inflections = store.mapping("inflections")
        self._definitions = store.mapping("definitions")

    def forms(self, word: str) -> list[Form]:
        """The readings of every spelling that differs from the lower-case `word` only in diacritics."""
        rows = (row.split("\t") for row in self._forms[bare(word)])
        return [Form(spelling, lemma, tag, float(frequency)) for spelling, lemma, tag, frequency in rows]

    def guesses(self, word: str) -> list[Form]:
        """Readings of an unlisted word, by analogy with the listed words that share its longest ending."""
        for length in range(min(len(word) - 3, LONGEST_ENDING), 0, -1):
            if rules := [row.split("\t") for row in self._endings[bare(word[-length:])]]:
                return [
                    Form(word, word[: len(word) - int(cut)] + added, tag, float(share))
                    for cut, added, tag, share in rules
                ]
        return []

    def translations(self, lemma: str, tag: str) -> list[Translation]:
        rows = (row.split("\t") for row in self._translations[f"{lemma}\t{tag}"])
        return [
            Translation(english, pos, float(probability), _favoured(synsets))
            for english, pos, probability, synsets in rows
        ]

    def phrases(self, key: str) -> list[Phrase]:
        rows = (row.split("\t") for row in self._phrases[key])
        return [Phrase(lemma, tag, float(rate), grammar.strip("-")) for lemma, tag, rate, grammar in rows]

    def inflect(self, english: str, pos: str, form: str) -> str | None:
        """An English word or phrase in one of its part of speech's `FORMS`, if it has that form."""
        before, head, after = head_of(english, pos)
        inflected = (self._inflections[pos + head] or inflections(head, pos))[FORMS[pos].index(form)]
        return before + inflected + after if inflected else None

    def definition(self, ili: str | None) -> str | None:
        """RoWordNet's definition of the concept with this interlingual id."""
        return next(iter(self._definitions[ili or ""]), None)


def _favoured(field: str) -> dict[int, float]:
    return {int(ili): float(weight) for ili, weight in (item.split(":") for item in field.split())}


@cache
def builtin_dictionary() -> Dictionary:
    return Dictionary(DATA / "romanian")
