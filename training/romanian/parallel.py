"""Romanian sentences beside their English side, whose senses our English encoder has chosen."""

import pickle
import sys
from collections.abc import Iterator
from typing import NamedTuple

from training.common import parallel_sentences, scratch
from training.romanian.glossed import glossed_items
from wsdapps.core.lattice import WORDNET_POS, by_prior
from wsdapps.disambiguation.analysis import entries
from wsdapps.disambiguation.disambiguator import Disambiguator

MODALS = frozenset("can may must should".split())  # WordNet has only their namesakes: to can fruit


class EnglishWord(NamedTuple):
    form: str
    lemma: str
    pos: str  # WordNet's; "name" for a name, "-" for a modal, and empty for other function words
    synset: int  # -1 where it is not known


class Pair(NamedTuple):
    source: str
    romanian: str
    english: list[EnglishWord]


def analyse(reader: Disambiguator, texts: list[str]) -> Iterator[list[EnglishWord]]:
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


def pairs(source: str) -> list[Pair]:
    """Those that people `translated`, or the `glossed` ones."""
    saved = pickle.loads(scratch(f"{source}-pairs.pickle").read_bytes())
    return [Pair(source, romanian, [EnglishWord(*word) for word in english]) for romanian, english in saved]


def main(source: str) -> None:
    texts = dict.fromkeys(parallel_sentences()) if source == "translated" else [item[::2] for item in glossed_items()]
    analysed = analyse(Disambiguator(), [english for _, english in texts])
    plain = [(romanian, list(map(tuple, words))) for (romanian, _), words in zip(texts, analysed, strict=True)]
    scratch(f"{source}-pairs.pickle").write_bytes(pickle.dumps(plain))


if __name__ == "__main__":
    main(sys.argv[1])
