"""Everything that one Romanian word may mean, and how often, before any context is read.

Three kinds of evidence back off to each other: the glosses that this very form has had in glossed text, those of
its lemma's other forms, and the dictionaries.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wsdapps.core.lattice import WORDNET_POS
from wsdapps.core.spelling import bare, could_spell
from wsdapps.languages import romanian_spelling as spelling
from wsdapps.lexicon.dictionary import Dictionary
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.lexicon.wordnet import Wordnet

SLIP = 0.004  # the chance that a careful writer left a diacritic out
# Frequencies per billion words, to set beside the dictionary's.
FUNCTION_WORD_FREQUENCY = 1e6
USE_FREQUENCY = 1500.0  # what one use in glossed text stands for
VARIANT_FREQUENCY, VARIANT_GROWTH = 5.0, 0.3  # a regular variant's grows as this power of its standard form's
DERIVED_FREQUENCY = 30.0
# What the dictionaries are worth beside glossed text, in uses: for a form, and for a lemma.
FORM_BACKOFF, LEMMA_BACKOFF = 3.0, 3.0
DICTIONARY_ODDS = 0.3  # and at least this, however many uses a lemma has: our text lacks many of its meanings
MOST_GLOSSES, LEAST_SHARE = 12, 0.005  # of a lemma


class Meaning(NamedTuple):
    spelling: str  # the standard one
    lemma: str
    tag: str
    gloss: str | None  # empty where English has no word for it; None where we know no translation
    weight: float
    is_function: bool = False
    head: tuple[str, str] | None = None  # for a derived word: the lemma and gloss whose senses it has


class Words:
    def __init__(self, wordnet: Wordnet, dictionary: Dictionary, cached_lemmas: int) -> None:
        self._wordnet, self._dictionary = wordnet, dictionary
        self._function_words: dict[str, list[Meaning]] = defaultdict(list)
        for spellings, lemma, tag, share, listed in read_table(LEXICONS / "romanian-function-words.tsv"):
            weights = {gloss.strip("-"): rank**-2.0 for rank, gloss in enumerate(listed.split(","), 1)}
            for form in spellings.split():
                self._function_words[bare(form)] += [
                    Meaning(form, lemma, tag, gloss, weight, True) for gloss, weight in _scaled(weights, float(share))
                ]
        self._variants: dict[str, list[str]] = defaultdict(list)
        for typed, standard in read_table(LEXICONS / "romanian-variants.tsv"):
            self._variants[typed].append(standard)
        self.glosses = lru_cache(cached_lemmas)(self._glosses)

    def is_function_word(self, word: str) -> bool:
        return bare(word.lower()) in self._function_words

    def is_listed(self, word: str) -> bool:
        """Of a lower-case word."""
        in_tables = word in self._variants or bare(word) in self._function_words
        return in_tables or bool(self._dictionary.forms(word) or self._dictionary.uses(word))

    def listed_variants(self, word: str) -> list[str]:
        """The standard spellings of an abbreviation or an irregular old form. Each may be several words."""
        return self._variants.get(word, [])

    def _glosses(self, lemma: str, tag: str) -> list[tuple[str, float]]:
        """A lemma's, with shares that sum to 1."""
        weights = defaultdict(float, self._dictionary.used_glosses(lemma, tag))
        backoff = LEMMA_BACKOFF + DICTIONARY_ODDS * sum(weights.values())
        for gloss, share in self._dictionary.translations(lemma, tag).items():
            weights[gloss] += backoff * share
        best = sorted(_scaled(weights, 1), key=lambda pair: -pair[1])[:MOST_GLOSSES]
        return _scaled({gloss: share for gloss, share in best if share >= LEAST_SHARE}, 1)

    def of_reading(self, form: str, lemma: str, tag: str, weight: float) -> list[Meaning]:
        meanings = [Meaning(form, lemma, tag, gloss, weight * share) for gloss, share in self.glosses(lemma, tag)]
        return meanings or [Meaning(form, lemma, tag, None, weight)]

    def meanings(self, typed: str, careful: bool) -> list[Meaning]:
        """Of each spelling that the lower-case `typed` could stand for. Weights are frequencies."""
        forms, uses = self._dictionary.forms(typed), self._dictionary.uses(typed)
        function = self._function_words.get(bare(typed), [])
        found = []
        for written in dict.fromkeys(row[0] for rows in (function, forms, uses) for row in rows):
            fit = 1 if written == typed else (SLIP if careful else 1) * could_spell(typed, written)
            if not fit:
                continue
            listed = [meaning for meaning in function if meaning.spelling == written]
            closed = {(meaning.lemma, meaning.tag) for meaning in listed}
            readings = [form for form in forms if form.spelling == written]
            frequency = sum(form.frequency for form in readings)
            left = round(1 - sum(meaning.weight for meaning in listed), 3)
            for _, lemma, tag, own in readings if left > 0 else ():
                listed += self.of_reading(written, lemma, tag, left * own / frequency)
            used = [Meaning(*use[1:], (use.lemma, use.tag) in closed) for use in uses if use.written == written]
            times = sum(meaning.weight for meaning in used)
            frequency = max(frequency or FUNCTION_WORD_FREQUENCY * bool(closed), times * USE_FREQUENCY)
            scale = fit * frequency / (times + FORM_BACKOFF * bool(listed))
            found += weighed(used, scale) + weighed(listed, scale * FORM_BACKOFF)
        return found

    def irregular(self, word: str, careful: bool) -> list[Meaning]:
        """Of the single words that our table gives as its standard spelling."""
        return [meaning for standard in self.listed_variants(word) for meaning in self.meanings(standard, careful)]

    def regular(self, word: str, careful: bool) -> list[Meaning]:
        """Of the words that are one regular change away."""
        found = []
        for variant in dict.fromkeys(spelling.variants(word)):
            if meanings := [m for m in self.meanings(variant, careful) if m.gloss and m.tag != "PROPN"]:
                found += with_total(meanings, VARIANT_FREQUENCY * total(meanings) ** VARIANT_GROWTH)
        return found

    def derived(self, word: str) -> list[Meaning]:
        """As a diminutive or a prefixed form of a listed word."""
        return with_total([*self._diminutives(word), *self._prefixed(word)], DERIVED_FREQUENCY)

    def _diminutives(self, word: str) -> Iterator[Meaning]:
        for base in spelling.diminutive_bases(word):
            for m in self.meanings(base, False):
                if m.gloss and m.spelling == m.lemma and m.tag in ("NOUN", "ADJ", "ADV"):
                    for gloss in [f"little {m.gloss}"] * (m.tag == "NOUN") + [m.gloss]:
                        yield m._replace(spelling=word, gloss=gloss, head=(m.lemma, m.gloss))

    def _prefixed(self, word: str) -> Iterator[Meaning]:
        for prefix, rest in spelling.prefixed(word):
            *english, pattern = spelling.PREFIXES[prefix].split()
            for m in self.meanings(rest, False):
                if m.gloss and m.tag in WORDNET_POS and m.tag != "PROPN" and not m.is_function:
                    words = (start + m.gloss for start in english if self._wordnet.entries(start + m.gloss))
                    gloss = next(words, pattern.replace("_", " ").format(m.gloss))
                    yield m._replace(spelling=prefix + m.spelling, lemma=prefix + m.lemma, gloss=gloss)


def total(meanings: list[Meaning]) -> float:
    return sum([meaning.weight for meaning in meanings])


def weighed(meanings: list[Meaning], factor: float) -> list[Meaning]:
    return [
        Meaning(form, lemma, tag, gloss, weight * factor, is_function, head)
        for form, lemma, tag, gloss, weight, is_function, head in meanings
    ]


def with_total(meanings: list[Meaning], wanted: float) -> list[Meaning]:
    return weighed(meanings, wanted / total(meanings)) if meanings else []


def _scaled(weights: dict[str, float], wanted: float) -> list[tuple[str, float]]:
    factor = wanted / (sum(weights.values()) or 1)
    return [(gloss, weight * factor) for gloss, weight in weights.items()]
