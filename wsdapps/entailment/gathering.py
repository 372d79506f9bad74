"""Gathers the statements of a text that together cover a claim's synsets, names and numbers.

A text is indexed once, by its words' likeliest senses. Nothing here depends on how long the text is or on
statements that have no bearing on the claim, so filler changes nothing.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

import numpy as np
from numpy.typing import NDArray

from wsdapps.entailment.excerpts import Excerpt
from wsdapps.entailment.quantities import compare, quantities
from wsdapps.entailment.relations import PARTS_OF_SPEECH, Relations
from wsdapps.entailment.statements import Statement, Term
from wsdapps.entailment.units import CONTENT_TAGS, Unit
from wsdapps.lexicon.source import Relation
from wsdapps.lexicon.stopwords import STOPWORDS

ROOM = 190  # word pieces of text for one claim, about 135 words
LONGEST = 160  # word pieces: a longer sentence is read in overlapping stretches
SENSES = 3  # of each word of the text
# What covering a word of the claim is worth, where the word itself is worth 1.
SYNONYM, KIN, INSTANCE, REMOTE = 0.8, 0.7, 0.6, 0.3
INHERITED = 0.7  # through a heading or an antecedent
SECTION = 3  # statements under a heading that are read for its sake alone
DISCOUNT = 1 / 3  # of a word that is covered already
ENOUGH = 0.05  # of the first statement's worth: less than this is not read
CANDIDATES = 200


class Index:
    def __init__(self, statements: list[Statement], relations: Relations, size: Callable[[str], int]) -> None:
        self._relations, self._size = relations, size
        self.statements = _in_stretches(statements, size)
        places: dict[Term, list[int]] = defaultdict(list)
        for number, statement in enumerate(self.statements):
            for term in dict.fromkeys(statement.terms):
                places[term].append(number)
        self._places: dict[Hashable, list[list[int]]] = defaultdict(list)
        for term, numbers in places.items():
            for key in self._keys(*term):
                self._places[key].append(numbers)
        self._quantities = [
            (number, quantity)
            for number, statement in enumerate(self.statements)
            if any(tag == "NUM" for _, tag in statement.terms)
            for quantity in quantities(statement.english.text)
        ]
        own = range(len(self.statements))
        self._contexts = [
            np.array([number if other is None else other for number, other in zip(own, others, strict=True)], np.intp)
            for others in ([s.heading for s in self.statements], [s.antecedent for s in self.statements])
        ]

    def _spellings(self, lemma: str) -> set[Hashable]:
        wordnet = self._relations.wordnet
        words = [word for word in re.split("[ -]", lemma) if word not in STOPWORDS] or [lemma]
        bases = {base for word in words for base, pos in wordnet.base_forms(word) if wordnet.senses(base, pos)}
        return {*words, *bases, *(("stem", stem) for word in bases for stem in wordnet.stems(word))}

    def _keys(self, lemma: str, tag: str) -> set[Hashable]:
        if tag not in CONTENT_TAGS:
            return set()
        wordnet, keys = self._relations.wordnet, self._spellings(lemma)
        for sense in wordnet.senses(lemma.replace(" ", "_"), PARTS_OF_SPEECH.get(tag, ""))[:SENSES]:
            if lemma not in STOPWORDS:
                around = self._relations.around(synset := wordnet.synset_of[sense])
                keys |= {synset, *(("under", other) for other in around.ancestors | around.entailed)}
                keys |= {("beside", parent) for parent in around.parents}
        return keys

    def _wanted(self, unit: Unit) -> Iterator[tuple[Hashable, float]]:
        wordnet = self._relations.wordnet
        yield from ((key, 1) for key in self._spellings(unit.lemma) | self._spellings(unit.form))
        for sense in unit.senses:
            around = self._relations.around(synset := wordnet.synset_of[sense])
            yield synset, SYNONYM
            yield ("under", synset), INSTANCE
            for antonym in wordnet.related(synset, Relation.ANTONYM):  # by spelling too: closed may be tagged a verb
                yield from ((key, KIN) for key in self._spellings(wordnet.members(antonym)[0]))
            yield from ((key, KIN) for key in (*around.antonyms, *around.derived, *around.similar))
            yield from ((key, REMOTE) for key in (*around.ancestors, *(("beside", p) for p in around.parents)))

    def _cover(self, unit: Unit) -> NDArray[np.float32]:
        """How well each statement covers this word."""
        cover = np.zeros(len(self.statements), np.float32)
        if unit.quantity:
            for number, quantity in self._quantities:
                worth = {"same": 1, "within": INSTANCE, None: 0}.get(compare(quantity, unit.quantity), REMOTE)
                cover[number] = max(cover[number], worth)
            return cover
        for key, worth in sorted(self._wanted(unit), key=lambda wanted: wanted[1]):
            for numbers in self._places.get(key, ()):
                cover[numbers] = worth
        return cover

    def mentions(self, unit: Unit) -> bool:
        return bool(self._cover(unit).max() > REMOTE + 0.01)

    def gather(self, claim: list[Unit]) -> list[int]:
        """The numbers of the statements to read, best first, each followed by those that it depends on."""
        words = list({unit.lemma: unit for unit in claim if unit.is_content}.values())
        own = np.array([self._cover(unit) for unit in words], np.float32).reshape(len(words), len(self.statements))
        # Loose ties only rank: nearly any sentence has some. An instance will do for a word with nothing closer.
        is_tied = np.asarray((own >= np.where(own.max(1, keepdims=True) >= KIN, KIN, INSTANCE) - 0.01).any(0))
        # A word tells more, the fewer statements cover it as well as this one does.
        for row in own:
            _, inverse, counts = np.unique(-row, return_inverse=True, return_counts=True)
            row *= (1 / (1 + np.log(np.cumsum(counts)) / 2))[inverse]
        cover = np.maximum.reduce([own, *(INHERITED * own[:, context] for context in self._contexts)])
        headings, antecedents = self._contexts
        is_near = np.arange(len(headings)) - headings <= SECTION
        candidates = np.flatnonzero(is_tied | is_tied[antecedents] | (is_tied[headings] & is_near))
        cover, weights = cover[:, candidates], np.ones(len(words), np.float32)
        strongest = cover.max(1, initial=1e-9)
        chosen: dict[int, None] = {}
        read: set[tuple[str, ...]] = set()
        room, first = ROOM, 0.0
        for _ in range(min(len(candidates), CANDIDATES)):
            gains = weights @ cover
            best = int(gains.argmax())
            first = first or gains[best]
            if gains[best] <= ENOUGH * first or room < 8:
                break
            group = self._with_context(int(candidates[best]), claim)
            wording = tuple(self.statements[number].english.text for number in group)
            new = [number for number in group if number not in chosen]
            sizes = [self._size(self.statements[number].english.text) for number in new]
            if wording not in read and (sum(sizes) <= room or not chosen):
                for number, size in zip(new, sizes, strict=True):
                    if room - size > -ROOM:
                        chosen[number], room = None, room - size
                read.add(wording)
                weights *= 1 - (1 - DISCOUNT) * cover[:, best] / strongest
            cover[:, best] = 0
        # Where no word is related, only the model can tell a paraphrase from a change of subject.
        return list(chosen) or [0]

    def _with_context(self, number: int, claim: list[Unit]) -> list[int]:
        statement = self.statements[number]
        group = [number, statement.heading, statement.antecedent]
        if statement.antecedent is not None:  # He ... He ...: back to the name
            group.append(self.statements[statement.antecedent].antecedent)
        names = {unit.lemma for unit in claim if unit.is_name} - {lemma for lemma, _ in statement.terms}
        group += [other for other in statement.definitions if any(t[0] in names for t in self.statements[other].terms)]
        return list(dict.fromkeys(other for other in group if other is not None))


def _in_stretches(statements: list[Statement], size: Callable[[str], int]) -> list[Statement]:
    """The same statements, with none too long to read."""
    found: list[Statement] = []
    numbers: dict[int | None, int] = {}
    for number, whole in enumerate(statements):
        definitions = tuple(numbers[other] for other in whole.definitions)
        whole = whole._replace(
            heading=numbers.get(whole.heading), antecedent=numbers.get(whole.antecedent), definitions=definitions
        )
        if len(whole.english.text) < 4000 and size(whole.english.text) <= LONGEST:
            found.append(whole)
        else:
            tags = dict(whole.terms)
            for part in _stretches(whole.english, size):
                terms = [(word, tags.get(word, "X")) for word in re.findall(r"\w+", part.text.lower())]
                found.append(whole._replace(english=part, terms=terms, span=part.span()))
        numbers[number] = len(found) - 1
    return found


def _stretches(sentence: Excerpt, size: Callable[[str], int]) -> Iterator[Excerpt]:
    """Each is two halves, and shares one with the next."""
    cuts, filled = [0], 0
    for word in re.finditer(r"\S{1,64}", sentence.text):
        pieces = size(word[0])
        if filled and filled + pieces > LONGEST // 2:
            cuts.append(word.start())
            filled = 0
        filled += pieces
    cuts.append(len(sentence.text))
    for start, end in zip(cuts, cuts[2:] or cuts[1:], strict=False):
        yield sentence.part(start, start + len(sentence.text[start:end].rstrip()))
