"""Romanian sentences beside their analysed English side."""

from collections.abc import Iterator
from typing import NamedTuple

from training.common import parallel_sentences, scratch
from training.semcor import semcor
from wsdapps.core.lattice import WORDNET_POS, Slot
from wsdapps.languages.english import English
from wsdapps.languages.romanian import MODALS


class EnglishWord(NamedTuple):
    form: str
    lemma: str
    pos: str  # WordNet's; "name" for a name, "-" for a modal, and empty for other function words
    synsets: frozenset[int]  # where the sense is known
    is_preposition: bool


class Pair(NamedTuple):
    source: str
    romanian: str
    english: list[EnglishWord]


def analyse(english: English, text: str, known: frozenset[int] = frozenset()) -> list[EnglishWord]:
    """Phrasal verbs stay whole; the words of other multiword entries have translations of their own."""
    [lattice] = english.settled(english.lattices(text, whole=True))
    words = []
    for slot, single in zip(lattice.slots, lattice.untagged, strict=True):
        chosen = slot.candidates[0]
        if chosen.tag == "X" or (chosen.covers and chosen.tag != "VERB"):
            slot = single
        words.append(_word(slot, known))
    return words


def _word(slot: Slot, known: frozenset[int]) -> EnglishWord:
    chosen = slot.candidates[0]
    pos = "-" if chosen.lemma in MODALS and chosen.tag == "AUX" else WORDNET_POS.get(chosen.tag, "")
    pos = "name" if chosen.kind == "name" else pos * (chosen.kind != "function" or pos == "-")
    return EnglishWord(slot.form, chosen.lemma, pos, known.intersection(slot.synsets), chosen.tag == "ADP")


def pairs(english: English) -> Iterator[Pair]:
    for romanian, text in dict.fromkeys(parallel_sentences()):
        yield Pair("translated", romanian, analyse(english, text))
    senses = {name: frozenset(s for word in gold if word for s in word.synsets) for name, _, gold in semcor(english)}
    for line in scratch("translated.tsv").read_text(encoding="utf-8").splitlines():
        origin, romanian, text = line.split("\t")
        # The translator sometimes copies its input, or runs on.
        if romanian.lower() != text.lower() and 0.6 < len(romanian) / len(text) < 2:
            known = senses[origin] if origin in senses else frozenset([english.wordnet.synset_ids.find(origin)])
            yield Pair("semcor" if origin in senses else "example", romanian, analyse(english, text, known))
