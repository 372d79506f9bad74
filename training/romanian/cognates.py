"""Finds the English twin of a Romanian learned word: toxicitate, toxicity."""

import re
from collections import defaultdict

from wsdapps.core.lattice import WORDNET_POS
from wsdapps.core.spelling import bare
from wsdapps.lexicon.wordnet import Wordnet

SHORTEST = 6
SUFFIXES = {
    "NOUN": "ție:tion ție:cy iune:ion tate:ty ie:y ie:ia ă:e ă:a ă: : :e :er iu:ium iu:y u:e ru:er are:ation "
    "are:ing ere:tion ță:ce ță:cy tor:ter log:logist",
    "ADJ": ": :e :al os:ous :ous bil:ble ar:ary at:ed at:ated it:ed iu:y ic:ian ez:ese ez:ian",
    "VERB": "a:ate a:e a: ifica:ify i:e i:ish ona:on",
    "PROPN": ": ia:y ia: a:e a:",
    "ADV": ":ly :ely :ally os:ously bil:bly",
}
SOUNDS = [
    ("ph", "f"),
    ("th", "t"),
    ("y", "i"),
    ("ch|k", "c"),
    ("qu", "cv"),
    ("z", "s"),
    ("ae|oe", "e"),
    (r"(.)\1", r"\1"),
]


def skeleton(word: str) -> str:
    word = bare(word)
    for spelling, sound in SOUNDS:
        word = re.sub(spelling, sound, word)
    return word


class Cognates:
    def __init__(self, wordnet: Wordnet) -> None:
        self._wordnet = wordnet
        self._by_skeleton: dict[str, list[str]] = defaultdict(list)
        for lemma in filter(str.isalpha, wordnet.lemmas):
            self._by_skeleton[skeleton(lemma)].append(lemma)

    def find(self, lemma: str, tag: str) -> str | None:
        for rule in SUFFIXES.get(tag, "").split() if len(lemma) >= SHORTEST else ():
            romanian, english = rule.split(":")
            if lemma.endswith(romanian):
                for word in self._by_skeleton.get(skeleton(lemma.removesuffix(romanian) + english), ()):
                    if self._wordnet.senses(word, WORDNET_POS[tag]):
                        return word
        return None
