"""How a word of the claim stands to a word of the text, by their synsets."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from wsdapps.entailment.quantities import compare
from wsdapps.entailment.units import Unit
from wsdapps.lexicon.source import Relation
from wsdapps.lexicon.wordnet import Wordnet

SAME, SYNONYM, DERIVED, CONVERSE = "same", "synonym", "derivation", "converse"
GENERAL, ENTAILED, SPECIFIC = "more general", "entailed", "more specific"
ANTONYM, SIBLING, OTHER_NUMBER = "antonym", "exclusive sibling", "other number"
OTHER_SENSE, NONE = "other sense", "none"
CLASHES = (ANTONYM, SIBLING, OTHER_NUMBER)
ORDER = (SYNONYM, ANTONYM, GENERAL, SPECIFIC, ENTAILED, DERIVED, SIBLING)  # where several hold, the first is named
# WordNet calls these antonyms, but each pair tells of one event.
CONVERSES = [{"buy", "sell"}, {"purchase", "sell"}, {"lend", "borrow"}]
BETWEEN_QUANTITIES = {"same": SAME, "within": GENERAL, "wider": SPECIFIC, "apart": OTHER_NUMBER}
CONCRETE = ("noun.animal", "noun.artifact", "noun.food", "noun.plant")
PARTS_OF_SPEECH = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class Neighbourhood(NamedTuple):
    parents: frozenset[int]
    ancestors: frozenset[int]
    entailed: frozenset[int]
    derived: frozenset[int]
    similar: frozenset[int]
    antonyms: frozenset[int]


class Related(NamedTuple):
    """A relation, and the two senses between which it holds."""

    name: str
    text_sense: int | None = None
    sense: int | None = None


class Relations:
    def __init__(self, wordnet: Wordnet) -> None:
        self.wordnet = wordnet
        self.around = lru_cache(1 << 14)(self._around)
        self.between_senses = lru_cache(1 << 15)(self._between_senses)

    def _step(self, synsets: Iterable[int], *kinds: Relation) -> frozenset[int]:
        return frozenset(target for synset in synsets for target in self.wordnet.related(synset, *kinds))

    def _closure(self, synset: int, kind: Relation) -> frozenset[int]:
        found: frozenset[int] = frozenset()
        frontier = frozenset([synset])
        while frontier := self._step(frontier, kind) - found:
            found |= frontier
        return found

    def _around(self, synset: int) -> Neighbourhood:
        entailed = self._step([synset], Relation.ENTAILS, Relation.CAUSES)
        if self.wordnet.lexfile(synset) == "noun.location":  # in Paris, so in France
            entailed |= self._closure(synset, Relation.HOLONYM)
        similar = self._step([synset], Relation.SIMILAR)
        pertains = self._step([synset], Relation.PERTAINYM)
        antonyms = self._step([synset], Relation.ANTONYM)
        # Verbs under one parent seldom exclude each other: to lower is to reduce.
        parents = self._step([synset, *pertains] if self.wordnet.pos(synset) != "v" else [], Relation.HYPERNYM)
        if self.wordnet.pos(synset) == "a":
            # Satellites are opposed through their heads, and colours are satellites of one head.
            antonyms |= self._step(similar if len(similar) == 1 else [], Relation.ANTONYM)
            antonyms |= self._step(antonyms, Relation.SIMILAR)
            hues = frozenset(head for head in similar if self.wordnet.members(head)[0] in ("chromatic", "achromatic"))
            parents, similar = parents | hues, similar - hues
        derived = self._step([synset], Relation.DERIVATION) | pertains
        return Neighbourhood(parents, self._closure(synset, Relation.HYPERNYM), entailed, derived, similar, antonyms)

    def _between_synsets(self, text: int, claim: int) -> str | None:
        ours, theirs = self.around(text), self.around(claim)
        if text == claim:
            return SYNONYM
        if claim in ours.similar and len(ours.similar) != len(theirs.similar):  # a satellite has one: its head
            return GENERAL if len(ours.similar) < len(theirs.similar) else SPECIFIC
        if claim in ours.antonyms:
            return ANTONYM
        if claim in ours.ancestors or text in theirs.ancestors:
            return GENERAL if claim in ours.ancestors else SPECIFIC
        if claim in ours.entailed or text in theirs.entailed:
            return ENTAILED if claim in ours.entailed else SPECIFIC
        if claim in ours.derived or text in theirs.derived:
            return DERIVED
        return None if ours.parents.isdisjoint(theirs.parents) else SIBLING

    def _between_senses(self, text: tuple[int, ...], claim: tuple[int, ...]) -> Related | None:
        synset_of = self.wordnet.synset_of
        found = [
            Related(name, ours, theirs)
            for ours in text
            for theirs in claim
            if (name := self._between_synsets(synset_of[ours], synset_of[theirs]))
        ]
        if {GENERAL, SPECIFIC} <= {related.name for related in found}:  # it turns on which senses are meant
            found = [related for related in found if related.name == SYNONYM]
        return min(found, key=lambda related: ORDER.index(related.name), default=None)

    def between(self, text: Unit, claim: Unit) -> Related | None:
        if text.quantity and claim.quantity:
            comparison = compare(text.quantity, claim.quantity)
            return Related(BETWEEN_QUANTITIES[comparison]) if comparison else None
        if text.lemma == claim.lemma or text.form in (claim.form, claim.lemma) or claim.form == text.lemma:
            name = OTHER_SENSE if self._in_other_senses(text, claim) else SAME
        elif text.tag == claim.tag == "VERB" and {text.lemma, claim.lemma} in CONVERSES:
            name = CONVERSE
        else:
            return self.between_senses(text.senses, claim.senses) if text.senses and claim.senses else None
        return Related(name, next(iter(text.senses), None), next(iter(claim.senses), None))

    def in_any_sense(self, text: list[Unit], claim: list[Unit]) -> Related | None:
        """For words that stand in the same place, which is itself a sign of the senses meant."""
        parts = "".join({PARTS_OF_SPEECH.get(side[-1].tag, "") for side in (text, claim)})
        return self.between_senses(self._all_senses(text, parts), self._all_senses(claim, parts))

    def _all_senses(self, units: list[Unit], parts: str) -> tuple[int, ...]:
        bases = self.wordnet.base_forms("_".join(unit.form for unit in units))
        return tuple(sense for base, pos in bases if pos in parts for sense in self.wordnet.senses(base, pos))

    def are_cousins(self, text: Unit, claim: Unit) -> bool:
        """Two concrete things of one kind, one or two steps down. Abstract cousins are too often the same thing."""
        synsets = ([self.wordnet.synset_of[sense] for sense in self._all_senses([unit], "n")] for unit in (text, claim))
        ours, theirs = (
            {
                parent
                for synset in side
                if self.wordnet.lexfile(synset) in CONCRETE
                for parent in self.around(synset).parents
            }
            for side in synsets
        )
        return any(
            not one.isdisjoint(other | self._step(other, Relation.HYPERNYM))
            for one, other in ((ours, theirs), (theirs, ours))
        )

    def in_one_field(self, text: Unit, claim: Unit) -> bool:
        """Both are people, say, or both verbs of motion."""
        wordnet = self.wordnet
        ours, theirs = ({wordnet.lexfile(wordnet.synset_of[s]) for s in unit.senses} for unit in (text, claim))
        return not ours.isdisjoint(theirs)

    def _in_other_senses(self, text: Unit, claim: Unit) -> bool:
        """Only where the senses are far apart: fine distinctions are beyond any disambiguator."""
        if not all(unit.tag == "NOUN" and unit.senses and not unit.is_name for unit in (text, claim)):
            return False
        return not self.in_one_field(text, claim) and not self.between_senses(text.senses, claim.senses)


relations_of = cache(Relations)
