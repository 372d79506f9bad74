"""How a word of the hypothesis stands to a word of the text, by their synsets."""

from functools import cache, lru_cache
from typing import NamedTuple

from wsdapps.entailment.units import QUANTIFIERS, Unit
from wsdapps.lexicon.source import Relation
from wsdapps.lexicon.wordnet import Wordnet

SAME, SYNONYM, DERIVED, CONVERSE = "same", "synonym", "derivation", "converse"
GENERAL, ENTAILED, SPECIFIC = "more general", "entailed", "more specific"
ANTONYM, SIBLING, OTHER_NUMBER = "antonym", "exclusive sibling", "other number"
OTHER_SENSE, NONE = "other sense", "none"
CLASHES = (ANTONYM, SIBLING, OTHER_NUMBER)

CONVERSES = [
    {"buy", "sell"},
    {"purchase", "sell"},
    {"lend", "borrow"},
    {"give", "receive"},
    {"send", "receive"},
    {"teach", "learn"},
]
# WordNet has no prepositions.
OPPOSITES = [
    set(pair.split("/"))
    for pair in (
        "in/out inside/outside in/outside into/out on/off up/down above/below over/under on/under "
        "before/after near/far behind/front toward/from for/against"
    ).split()
]
ALIKE = [
    set(group.split("/"))
    for group in (
        "in/into/inside/within/on/onto/upon/through/during near/beside/next/close "
        "under/below/beneath/underneath above/over/across toward/towards"
    ).split()
]


class Neighbourhood(NamedTuple):
    ancestors: frozenset[int]
    entailed: frozenset[int]
    derived: frozenset[int]
    similar: frozenset[int]
    antonyms: frozenset[int]
    parents: frozenset[int]


class Relations:
    def __init__(self, wordnet: Wordnet) -> None:
        self._wordnet = wordnet
        self.around = lru_cache(1 << 15)(self._around)
        self._between_synsets = lru_cache(1 << 16)(self._compare)

    def _step(self, synsets: frozenset[int] | list[int], *kinds: Relation) -> frozenset[int]:
        return frozenset(target for synset in synsets for target in self._wordnet.related(synset, *kinds))

    def _closure(self, synset: int, kind: Relation) -> frozenset[int]:
        found: frozenset[int] = frozenset()
        frontier = frozenset([synset])
        while frontier := self._step(frontier, kind) - found:
            found |= frontier
        return found

    def _around(self, synset: int) -> Neighbourhood:
        ancestors = self._closure(synset, Relation.HYPERNYM)
        entailed = self._step([synset], Relation.ENTAILS, Relation.CAUSES)
        if self._wordnet.lexfile(synset) == "noun.location":  # in Paris, so in France
            entailed |= self._closure(synset, Relation.HOLONYM)
        similar = self._step([synset], Relation.SIMILAR)
        pertains = self._step([synset], Relation.PERTAINYM)
        antonyms = self._step([synset], Relation.ANTONYM)
        parents = self._step([synset, *pertains], Relation.HYPERNYM)
        if self._wordnet.pos(synset) == "a":
            # Satellites are opposed through their heads, and colours are satellites of one head.
            antonyms |= self._step(similar if len(similar) == 1 else [], Relation.ANTONYM)
            antonyms |= self._step(antonyms, Relation.SIMILAR)
            parents |= frozenset(
                head for head in similar if self._wordnet.members(head)[0] in ("chromatic", "achromatic")
            )
        derived = self._step([synset], Relation.DERIVATION) | pertains
        return Neighbourhood(ancestors, entailed, derived, similar, antonyms, parents)

    def _compare(self, text: tuple[int, ...], hypothesis: tuple[int, ...]) -> str:
        ours, theirs = list(map(self.around, text)), list(map(self.around, hypothesis))
        tests = [
            (SYNONYM, [frozenset(text)], hypothesis),
            (ANTONYM, [around.antonyms for around in ours], hypothesis),
            (GENERAL, [around.ancestors for around in ours], hypothesis),
            (SPECIFIC, [around.ancestors for around in theirs], text),
            (SYNONYM, [around.similar for around in ours], hypothesis),
            (ENTAILED, [around.entailed for around in ours], hypothesis),
            (SPECIFIC, [around.entailed for around in theirs], text),
            (DERIVED, [around.derived for around in ours], hypothesis),
            (DERIVED, [around.derived for around in theirs], text),
            (SIBLING, [around.parents for around in ours], [parent for around in theirs for parent in around.parents]),
        ]
        return next((name for name, sets, wanted in tests if any(not found.isdisjoint(wanted) for found in sets)), NONE)

    def between(self, text: Unit, hypothesis: Unit) -> str:
        if text.interval or hypothesis.interval:
            return (
                _between_intervals(text.interval, hypothesis.interval)
                if text.interval and hypothesis.interval
                else NONE
            )
        if text.lemma == hypothesis.lemma or text.form == hypothesis.form:
            return OTHER_SENSE if self._in_other_senses(text, hypothesis) else SAME
        lemmas = {text.lemma, hypothesis.lemma}
        if text.kind == hypothesis.kind == "quantifier":
            gap = QUANTIFIERS[text.lemma] - QUANTIFIERS[hypothesis.lemma]
            return GENERAL if gap > 0 else SPECIFIC if gap < 0 else SYNONYM
        if lemmas in CONVERSES:
            return CONVERSE
        has_preposition = "preposition" in (text.kind, hypothesis.kind)
        if has_preposition and lemmas in OPPOSITES:
            return ANTONYM
        if has_preposition and any(lemmas <= group for group in ALIKE):
            return SYNONYM
        return self._between_synsets(text.synsets, hypothesis.synsets) if text.synsets and hypothesis.synsets else NONE

    def in_any_sense(self, text: Unit, hypothesis: Unit) -> str:
        """For two words that stand in the same place, which is itself a sign of the senses meant."""
        wordnet = self._wordnet
        synsets = [
            tuple(wordnet.synset_of[sense] for sense in wordnet.senses(unit.lemma)) for unit in (text, hypothesis)
        ]
        return self._between_synsets(*synsets) if all(synsets) else NONE

    def same_field(self, first: Unit, second: Unit) -> bool:
        fields = [{self._wordnet.lexfile(synset) for synset in unit.synsets} for unit in (first, second)]
        return not fields[0].isdisjoint(fields[1])

    def _in_other_senses(self, text: Unit, hypothesis: Unit) -> bool:
        """Only where the senses are far apart: fine distinctions are beyond any disambiguator."""
        if (
            text.tag != "NOUN"
            or hypothesis.tag != "NOUN"
            or not text.synsets
            or not hypothesis.synsets
            or "name" in (text.kind, hypothesis.kind)
        ):
            return False
        return not self.same_field(text, hypothesis) and self._between_synsets(text.synsets, hypothesis.synsets) == NONE


def _between_intervals(text: tuple[float, float], hypothesis: tuple[float, float]) -> str:
    if text == hypothesis:
        return SAME
    if hypothesis[0] <= text[0] and text[1] <= hypothesis[1]:
        return GENERAL
    return OTHER_NUMBER if text[1] < hypothesis[0] or hypothesis[1] < text[0] else SPECIFIC


relations_of = cache(Relations)
