"""Sense-tagged English as lattices, each word beside what is known to be right for it."""

import gzip
import re
import xml.etree.ElementTree as ET
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from training.common import corpus
from wsdapps.core.lattice import Candidate, Lattice
from wsdapps.languages.english import English

# SemCor's coarse tags, and the Universal Dependencies tags that each may stand for, likeliest first.
FINE_TAGS = {
    "NOUN": ["NOUN", "PRON", "PROPN"],
    "VERB": ["VERB", "AUX"],
    "ADJ": ["ADJ", "DET"],
    "ADV": ["PART", "SCONJ", "ADV", "ADP"],
    "ADP": ["ADP", "SCONJ"],
    "PRT": ["PART", "ADP", "PRON", "DET"],
    "DET": ["DET", "PRON"],
    "PRON": ["PRON", "DET"],
    "CONJ": ["CCONJ"],
    "NUM": ["NUM"],
}
NAME_LEMMAS = ("person", "group", "location")
NAME_FILES = {"group": ["noun.group"], "location": ["noun.location", "noun.object"]}


class Gold(NamedTuple):
    """What is known about the word that starts at some place: its possible tags, and perhaps its synsets."""

    tags: list[str]
    synsets: frozenset[int] = frozenset()
    lemma: str | None = None
    inside_phrase: bool = False


class Annotated(NamedTuple):
    id: str
    lattice: Lattice
    gold: list[Gold | None]


def right_candidates(candidates: Sequence[Candidate], gold: Gold) -> list[int]:
    if gold.synsets:
        found = [place for place, c in enumerate(candidates) if c.synset in gold.synsets]
        return [place for place in found if candidates[place].lemma == gold.lemma] or found
    for tag in gold.tags:
        if found := [place for place, c in enumerate(candidates) if c.tag == tag]:
            return [place for place in found if candidates[place].lemma == gold.lemma] or found
    return []


def annotate(english: English, name: str, words: list[tuple[str, Gold | None]]) -> Annotated:
    """Tokenise the words as running text would be, and hand each word's gold to its first token."""
    gold_at, place = {}, 0
    for text, gold in words:
        for count, part in enumerate(text.split(" ")):
            is_name = gold is not None and gold.tags == ["PROPN"] and not gold.synsets and part.istitle()
            gold_at[place] = gold if count == 0 or is_name else Gold([], inside_phrase=True)
            place += len(part) + 1
    [lattice] = english.lattices(" ".join(text for text, _ in words), whole=True)
    return Annotated(name, lattice, [gold_at.get(start) for start in lattice.starts])


def sense_gold(english: English, keys: list[str], tags: list[str]) -> Gold:
    senses = [sense for key in keys if (sense := english.wordnet.keys.find(key)) >= 0]
    synsets = frozenset(english.wordnet.synset_of[sense] for sense in senses)
    return Gold(tags, synsets, keys[0].split("%")[0].replace("_", " "))


def name_gold(english: English, name: str, kind: str) -> Gold:
    """SemCor only says that a name is a person, a group or a location. WordNet may know which group or place."""
    wordnet, lemma = english.wordnet, name.replace(" ", "_")
    synsets = [wordnet.synset_of[sense] for sense in wordnet.senses(lemma.lower(), "n")]
    named = frozenset(
        synset
        for synset in synsets
        if {name, lemma} & set(wordnet.members(synset)) and wordnet.lexfile(synset) in NAME_FILES.get(kind, ())
    )
    return Gold(["PROPN"], named, name.lower() if named else None)


def semcor(english: English) -> Iterator[Annotated]:
    with gzip.open(corpus("senses/train/semcor.gold.key.txt.gz"), "rt") as lines:
        keys = {instance: senses for instance, *senses in map(str.split, lines)}
    with gzip.open(corpus("senses/train/semcor.data.xml.gz")) as file:
        sentences = ET.parse(file).iter("sentence")
    for sentence in sentences:
        words: list[tuple[str, Gold | None]] = []
        for place, token in enumerate(sentence):
            text, tags = token.text or "", FINE_TAGS.get(token.attrib["pos"], [])
            gold = Gold(tags) if tags else None
            if token.tag == "instance":
                is_name = token.attrib["lemma"] in NAME_LEMMAS and token.attrib["lemma"] not in text.lower()
                if is_name:
                    gold = name_gold(english, text, token.attrib["lemma"])
                else:
                    gold = sense_gold(english, keys[token.attrib["id"]], tags)
            elif tags[:1] == ["VERB"]:
                gold = Gold(["AUX", "VERB"])  # main verbs are instances
            elif tags[:1] == ["NOUN"] and place and text.istitle():
                gold = None  # a name or a noun: the files with only verbs tagged do not say
            words.append(('"' if text in ("``", "''") else text, gold))
        yield annotate(english, sentence.attrib["id"], words)


def examples(english: English) -> Iterator[Annotated]:
    """WordNet's example sentences, with the word that each one illustrates."""
    wordnet = english.wordnet
    for synset in range(len(wordnet)):
        for text in wordnet.examples(synset):
            [lattice] = english.lattices(text, whole=True)
            gold = [Gold([], frozenset([synset])) if synset in slot.synsets else None for slot in lattice.slots]
            if any(gold):
                yield Annotated(wordnet.synset_ids[synset], lattice, gold)


def tagged_glosses(english: English) -> Iterator[Annotated]:
    """The definitions of verbs and adverbs in the Princeton WordNet Gloss Corpus."""
    for name in ("verb", "adv"):
        with gzip.open(corpus(f"senses/train/glosstag-{name}.xml.gz")) as file:
            definitions = list(ET.parse(file).iter("def"))
        for definition in definitions:
            words = []
            for token in definition.iter():
                if token.tag in ("wf", "cf") and (text := re.sub(r"\s+", "", "".join(token.itertext()))):
                    keys = [tag.attrib["sk"] for tag in token.iter("id")]
                    words.append((text, sense_gold(english, keys, ["X"]) if keys else None))
            yield annotate(english, definition.attrib["id"], words)
