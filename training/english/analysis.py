"""English sentences as plain words, each with its lemma and the sense that a method chose."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wsdapps.core.lattice import WORDNET_POS, by_prior
from wsdapps.disambiguation.analysis import entries
from wsdapps.disambiguation.disambiguator import Disambiguator

MODALS = frozenset("can may must should".split())  # WordNet has only their namesakes: to can fruit


class EnglishWord(NamedTuple):
    form: str
    lemma: str
    pos: str  # WordNet's; "name" for a name, "-" for a modal, and empty for other function words
    synset: int  # -1 where it is not known


def analyse(reader: Disambiguator, texts: Iterable[str]) -> Iterator[list[EnglishWord]]:
    """Phrasal verbs stay whole; the words of other multiword entries have translations of their own."""
    lattices = (next(reader.language.lattices(text, whole=True)) for text in texts)
    for lattice, decisions in reader.method.decide(reader.prepared(lattices)):
        words = []
        for first, last, decision, part_of in entries(decisions):
            chosen = decision.candidate
            if chosen.covers and chosen.tag != "VERB":
                parts = [(slot.form, by_prior(slot).candidate, -1) for slot in lattice.untagged[first : last + 1]]
            else:
                parts = [(lattice.untagged[first].form, chosen, chosen.synset)] * (part_of is None)
            for form, c, synset in parts:
                pos = (
                    "-" if c.lemma in MODALS and c.tag == "AUX" else WORDNET_POS.get(c.tag, "") * (c.kind != "function")
                )
                words.append(EnglishWord(form, c.lemma, "name" if c.kind == "name" else pos, synset))
        yield words
