"""Contexts for English senses that tagged text seldom shows."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from wordfreq import zipf_frequency

from training.common import SEED, parallel_sentences
from training.english.semcor import Annotated, Gold, annotate, semcor
from wsdapps.languages.english import English
from wsdapps.lexicon.source import Relation
from wsdapps.lexicon.tables import read_table

RARE, COMMON_WORD = 3, 3.0  # a sense's count in SemCor; a word's Zipf frequency
MOST_CONTEXTS, MOST_MENTIONS, REACH = 4, 2, 11
SHORTEST_LEMMA, SHORTEST_TEXT = 3, 6  # letters, words
PLAIN_PRIOR = 0.85  # at which a word counts as unambiguous
# Siblings stand in for each other only where they are much alike: a walrus for a seal.
ALIKE = ("noun.animal", "noun.plant", "noun.food")


def marked_sentences(english: English) -> Iterator[Annotated]:
    wordnet = english.wordnet
    for (line,) in read_table(Path(__file__).with_name("sentences.txt")):
        words: list[tuple[str, Gold | None]] = []
        for word, tag in re.findall(r"([\w']+|\S)(?:=([\w#]+))?", line):
            words.append((word, Gold([], frozenset([wordnet.synset_of[wordnet.find_sense(tag)]])) if tag else None))
        yield annotate(english, "marked", words)


def borrowed_contexts(english: English) -> Iterator[Annotated]:
    """A rare noun sense borrows its unambiguous relatives' sentences, and the definitions of its kinds and parts."""
    wordnet, shuffler = english.wordnet, random.Random(SEED)
    texts = [sentence.lattice.text for sentence in semcor(english)] + list(
        dict.fromkeys(text for _, text in parallel_sentences())
    )
    texts += [text for row in range(len(wordnet)) for text in (*wordnet.examples(row), wordnet.definitions[row])]
    contexts: dict[int, list[tuple[list[str], bool, list[str]]]] = defaultdict(list)
    for text in texts:
        [lattice] = english.lattices(text, whole=True)
        forms = [slot.form for slot in lattice.untagged]
        for place, slot in enumerate(lattice.slots if len(forms) >= SHORTEST_TEXT else ()):
            first = slot.candidates[0]
            if first.tag == "NOUN" and first.synset >= 0 and slot.prior[0] > PLAIN_PRIOR and slot.form.islower():
                end = place + 1 + max(first.covers, default=0)
                is_plural = forms[end - 1] != first.lemma.split()[-1] and forms[end - 1].endswith("s")
                contexts[first.synset].append(
                    (forms[max(place - REACH, 0) : place], is_plural, forms[end : end + REACH])
                )

    for lemma in wordnet.lemmas:
        senses = wordnet.senses(lemma, "n")
        is_word = lemma.isalpha() and len(lemma) >= SHORTEST_LEMMA
        if len(senses) < 2 or not is_word or zipf_frequency(lemma, "en") < COMMON_WORD:
            continue
        synsets = [wordnet.synset_of[sense] for sense in senses]
        plural = lemma + ("es" if lemma.endswith(("s", "x", "ch", "sh")) else "s") if lemma[-1] != "y" else lemma
        for sense, synset in zip(senses, synsets, strict=True):
            if wordnet.counts[sense] > RARE or lemma not in wordnet.members(synset):
                continue
            relatives = [synset, *wordnet.related(synset, Relation.HYPONYM)]
            if wordnet.lexfile(synset) in ALIKE:
                relatives += [
                    row
                    for parent in wordnet.related(synset, Relation.HYPERNYM)
                    for row in wordnet.related(parent, Relation.HYPONYM)
                ]
            found = [
                context
                for row in dict.fromkeys(relatives)
                if row == synset or row not in synsets
                for context in contexts.get(row, ())
            ]
            shuffler.shuffle(found)
            mentions = []
            for row in wordnet.related(synset, Relation.HYPONYM, Relation.MERONYM, Relation.HOLONYM):
                words = re.findall(r"[\w'-]+|\S", wordnet.definitions[row])
                place = next((n for n, word in enumerate(words) if word in (lemma, plural)), None)
                if place is not None and row not in synsets:
                    mentions.append(
                        (
                            words[max(place - REACH, 0) : place],
                            words[place] != lemma,
                            words[place + 1 : place + 1 + REACH],
                        )
                    )
            for before, is_plural, after in (mentions[:MOST_MENTIONS] + found)[:MOST_CONTEXTS]:
                target = (plural if is_plural else lemma), Gold([], frozenset([synset]))
                yield annotate(
                    english, "borrowed", [*((word, None) for word in before), target, *((word, None) for word in after)]
                )
