"""Joins Romanian forms, the learned dictionary and our own tables into the store that `Dictionary` reads."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from wsdapps.core.lattice import WORDNET_POS
from wsdapps.core.spelling import bare
from wsdapps.lexicon.compilers.paradigms import Reading, all_readings
from wsdapps.lexicon.compilers.rowordnet import RomanianSynset
from wsdapps.lexicon.dictionary import LONGEST_ENDING
from wsdapps.lexicon.inflection import FORMS, head_of, inflections
from wsdapps.lexicon.tables import LEXICONS, StoreWriter, continuations, read_table
from wsdapps.lexicon.wordnet import Wordnet

RAREST = 20.0  # per billion words: the frequency of a spelling that no word list has


class Learned(NamedTuple):
    """The tables that `training.dictionary` writes."""

    dictionary: list[list[str]]  # lemma, tag, English, part of speech, probability, favoured synsets
    readings: list[list[str]]  # spelling, lemma, tag, share
    frequencies: list[list[str]]  # spelling, count per billion words
    phrases: list[list[str]]  # lemma, tag, the chance that its words are meant as one

    @staticmethod
    def path(name: str) -> Path:
        return LEXICONS / f"romanian-{name}.tsv.xz"

    @classmethod
    def read(cls) -> "Learned":
        return cls(*(read_table(cls.path(name)) for name in cls._fields))


def compile_romanian(synsets: list[RomanianSynset], learned: Learned, wordnet: Wordnet, folder: Path) -> None:
    store = StoreWriter(folder)
    idioms = read_table(LEXICONS / "romanian-idioms.tsv")
    translations = _translations(learned.dictionary, idioms)
    store.mapping("translations", {"\t".join(entry): rows for entry, rows in translations.items()})
    # An English word without a sense inflects as the Romanian word's part of speech.
    rows = ((tag, *row.split("\t")[:2]) for (_, tag), entry in translations.items() for row in entry)
    heads = {
        (head_of(english, pos)[1], pos)
        for tag, english, own in rows
        for pos in (own, WORDNET_POS.get(tag))
        if pos in FORMS
    }
    store.mapping("inflections", {pos + head: inflections(head, pos) for head, pos in heads})
    defined = ((wordnet.synset_ids.find(synset.id), synset.definition) for synset in synsets if synset.definition)
    store.mapping("definitions", {f"i{wordnet.ilis[row]}": [definition] for row, definition in defined if row >= 0})

    readings = form_readings([*translations, *(tuple(row[1:3]) for row in learned.readings)])
    store.mapping("forms", _forms(readings, learned, translations))
    store.mapping("endings", _endings(readings, [spelling for spelling, _ in learned.frequencies]))

    phrases = defaultdict(list)
    rates = {(lemma, tag): (rate, "-") for lemma, tag, rate in learned.phrases}
    rates |= {(lemma, tag): (rate, grammar) for lemma, tag, _, rate, grammar in idioms}
    for (lemma, tag), facts in rates.items():
        phrases[_phrase_key(lemma, tag, readings)].append("\t".join((lemma, tag, *facts)))
    store.mapping("phrases", phrases)
    store.mapping("phrase_next", continuations(key.split("_") for key in phrases))
    store.finish()


def form_readings(entries: Iterable[tuple[str, ...]]) -> dict[str, set[Reading]]:
    words = [(lemma, tag) for lemma, tag in entries if " " not in lemma]
    readings = all_readings(DefaultDictionaryFactory().get_dictionary("ro"), words)
    for lemma, tag, forms in read_table(LEXICONS / "romanian-irregular-forms.tsv"):
        for form in forms.split():
            readings[form].add((lemma, tag))
    return readings


def _endings(readings: dict[str, set[Reading]], common_forms: list[str]) -> dict[str, list[str]]:
    """For unlisted words: the commonest ways from a bare ending to a lemma, as letters cut, letters added, tag."""
    rules: dict[str, Counter[str]] = defaultdict(Counter)
    for form in common_forms:
        for lemma, tag in sorted(readings.get(form, ())):
            kept = len(list(takewhile(bool, map(str.__eq__, form, lemma))))
            for length in range(max(len(form) - kept, 1), min(len(form) - 2, LONGEST_ENDING) + 1):
                if tag in ("NOUN", "VERB", "ADJ"):
                    rules[bare(form[-length:])][f"{len(form) - kept}\t{lemma[kept:]}\t{tag}"] += 1
    return {
        ending: [f"{rule}\t{count / counts.total():.2g}" for rule, count in counts.most_common(3)]
        for ending, counts in rules.items()
        if counts.total() >= 4
    }


def _translations(dictionary: list[list[str]], idioms: list[list[str]]) -> dict[Reading, list[str]]:
    table: dict[Reading, dict[tuple[str, str], tuple[float, str]]] = defaultdict(dict)
    for lemma, tag, english, pos, probability, favoured in dictionary:
        table[lemma, tag][english, pos] = float(probability), favoured
    # How far our own translations are trusted over the learned ones: an idiom's, wholly.
    supplement = read_table(LEXICONS / "romanian-supplement.tsv")
    ours = [(row[0], row[1], row[2], 1.0 if row[3:] == ["only"] else 0.3) for row in supplement] + [
        (row[0], row[1], row[2], 1.0) for row in idioms
    ]
    for lemma, tag, listed, trust in ours:
        learned = table[lemma, tag].items()
        entry = {key: (weight * (1 - trust), synsets) for key, (weight, synsets) in learned if trust < 1}
        words = listed.split(",")
        weights = [rank**-1.3 for rank in range(1, len(words) + 1)]
        for english, weight in zip(words, weights, strict=True):
            key = english, WORDNET_POS.get(tag, "-")
            known, synsets = entry.get(key, (0, table[lemma, tag].get(key, (0, ""))[1]))
            entry[key] = known + trust * weight / sum(weights), synsets
        table[lemma, tag] = entry
    return {
        reading: [f"{english}\t{pos}\t{weight:.3g}\t{synsets}" for (english, pos), (weight, synsets) in entry.items()]
        for reading, entry in table.items()
    }


def _forms(
    readings: dict[str, set[Reading]], learned: Learned, translated: dict[Reading, list[str]]
) -> dict[str, list[str]]:
    """Bare form to rows of spelling, lemma, tag and frequency."""
    frequency = {spelling: float(count) for spelling, count in learned.frequencies}
    shares: dict[str, dict[Reading, float]] = defaultdict(dict)
    for spelling, lemma, tag, share in learned.readings:
        shares[spelling][lemma, tag] = float(share)
    # Alignment credits a function word's frequency to whatever shares its spelling, so there our own list decides.
    function_words = {word for row in read_table(LEXICONS / "romanian-function-words.tsv") for word in row[0].split()}
    ours = {(lemma, tag) for lemma, tag, *_ in read_table(LEXICONS / "romanian-supplement.tsv")}
    for spelling in function_words & shares.keys():
        shares[spelling] = {
            reading: share + 20 * (reading in ours) * (share + 0.1) for reading, share in shares[spelling].items()
        }
    forms: dict[str, list[str]] = defaultdict(list)
    for spelling in sorted(readings.keys() | shares.keys()):
        known = shares.get(spelling) or {
            reading: 1 if reading in translated else 0.05 for reading in readings[spelling]
        }
        total = frequency.get(spelling, RAREST) / sum(known.values())
        forms[bare(spelling)] += [
            f"{spelling}\t{lemma}\t{tag}\t{total * share:.3g}" for (lemma, tag), share in sorted(known.items())
        ]
    return forms


def _phrase_key(phrase: str, tag: str, readings: dict[str, set[Reading]]) -> str:
    """A star marks a word that matches in any inflection: the head, and the adjectives that agree with a noun."""
    words = re.split("[ -]", phrase.lower())
    keys = list(map(bare, words))
    if tag in ("VERB", "NOUN", "PROPN") and any(lemma.lower() == words[0] for lemma, _ in readings.get(words[0], ())):
        keys[0] = "*" + words[0]
    elif tag == "PROPN" and (nouns := sorted(lemma for lemma, kind in readings.get(words[0], ()) if kind == "NOUN")):
        keys[0] = "*" + nouns[0]
    for place, word in enumerate(words[1:] if tag in ("NOUN", "PROPN") else (), 1):
        adjectives = sorted(lemma for lemma, kind in readings.get(word, ()) if kind == "ADJ")
        if not adjectives and word.endswith(("ată", "ită")) and (word, "NOUN") in readings.get(word, ()):
            adjectives = [word]  # a participle that survives only in this phrase: cale ferată
        if not adjectives:
            break
        keys[place] = "*" + adjectives[0]
    return "_".join(keys)
