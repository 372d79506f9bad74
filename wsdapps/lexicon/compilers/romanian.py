"""Joins Romanian forms, the learned dictionary and our own tables into the store that `Dictionary` reads."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from wsdapps.core.lattice import WORDNET_POS
from wsdapps.core.spelling import bare
from wsdapps.lexicon.compilers.corrections import (
    NEVER,
    RANK_POWER,
    WRONG,
    Corrections,
    corrected_senses,
    read_corrections,
)
from wsdapps.lexicon.compilers.paradigms import Reading, all_readings
from wsdapps.lexicon.compilers.rowordnet import RomanianSynset
from wsdapps.lexicon.compilers.usage import compile_usage
from wsdapps.lexicon.dictionary import LONGEST_ENDING, Dictionary
from wsdapps.lexicon.inflection import FORMS, head_of, inflections
from wsdapps.lexicon.tables import LEXICONS, StoreWriter, read_table
from wsdapps.lexicon.wordnet import Wordnet

RAREST = 20.0  # per billion words: the frequency of a spelling that no word list has
# How far our own tables are trusted over the learned dictionary: an idiom, wholly.
SUPPLEMENT_TRUST = 0.3
ADDED_SHARE = 0.12  # of a translation that the corrections add
UNTRANSLATED_READING = 0.05
LEAST_ANALOGIES = 4  # words with the same ending


class Learned(NamedTuple):
    """The tables that `training.romanian` writes."""

    dictionary: list[list[str]]  # lemma, tag, English, probability
    senses: list[list[str]]  # lemma, tag, English, its WordNet entry, part of speech, the shares of its senses
    readings: list[list[str]]  # spelling, lemma, tag, share
    frequencies: list[list[str]]  # spelling, count per billion words
    uses: list[list[str]]  # as `dictionary.Use`
    phrases: list[list[str]]  # lemma, tag, the chance that its words are meant as one

    @staticmethod
    def path(name: str, folder: Path = LEXICONS) -> Path:
        return folder / f"romanian-{name}.tsv.xz"

    @classmethod
    def read(cls, folder: Path = LEXICONS) -> "Learned":
        return cls(*(read_table(cls.path(name, folder)) for name in cls._fields))


def compile_romanian(synsets: list[RomanianSynset], learned: Learned, wordnet: Wordnet, folder: Path) -> Dictionary:
    store, corrections = StoreWriter(folder / "romanian"), read_corrections()
    translations = _translations(learned.dictionary, corrections)
    store.mapping(
        "translations",
        {
            "\t".join(key): [f"{gloss}\t{share:.3g}" for gloss, share in entry.items()]
            for key, entry in translations.items()
        },
    )
    store.mapping("senses", corrected_senses(learned.senses, corrections, wordnet))
    # An English word also inflects as the Romanian word's part of speech.
    glosses = [(gloss, WORDNET_POS.get(tag)) for (_, tag), entry in translations.items() for gloss in entry]
    glosses += [(gloss, WORDNET_POS.get(tag)) for *_, tag, gloss, _ in learned.uses]
    glosses += [(gloss, pos) for _, _, gloss, _, pos, _ in learned.senses]
    heads = {(head_of(gloss, pos)[1], pos) for gloss, pos in glosses if gloss and pos in FORMS}
    store.mapping("inflections", {pos + head: inflections(head, pos) for head, pos in heads})
    defined = ((wordnet.synset_ids.find(synset.id), synset.definition) for synset in synsets if synset.definition)
    store.mapping("definitions", {f"i{wordnet.ilis[row]}": [definition] for row, definition in defined if row >= 0})

    readings = form_readings([*translations, *(tuple(row[1:3]) for row in learned.readings)])
    store.mapping("forms", _forms(readings, learned, translations.keys()))
    store.mapping("endings", _endings(readings, [spelling for spelling, _ in learned.frequencies]))
    store.finish()
    compile_usage(learned.uses, learned.phrases, store.folder, folder / "romanian-usage")
    return Dictionary(store.folder, folder / "romanian-usage")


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
        if counts.total() >= LEAST_ANALOGIES
    }


def _translations(dictionary: list[list[str]], corrections: Corrections) -> dict[Reading, dict[str, float]]:
    table: dict[Reading, dict[str, float]] = defaultdict(dict)
    for lemma, tag, english, probability in dictionary:
        table[lemma, tag][english] = float(probability)
    supplement, idioms = (read_table(LEXICONS / f"romanian-{name}.tsv") for name in ("supplement", "idioms"))
    ours = [(row, 1.0 if row[3:] == ["only"] else SUPPLEMENT_TRUST) for row in supplement] + [(r, 1.0) for r in idioms]
    for (lemma, tag, listed, *_), trust in ours:
        trust = trust if table[lemma, tag] else 1
        entry = {english: weight * (1 - trust) for english, weight in table[lemma, tag].items() if trust < 1}
        weights = {english: rank**RANK_POWER for rank, english in enumerate(listed.split(","), 1) if english != "-"}
        for english, weight in weights.items():
            entry[english] = entry.get(english, 0) + trust * weight / sum(weights.values())
        table[lemma, tag] = entry
    for (lemma, tag, english), verdict in corrections.items():
        if verdict in (WRONG, NEVER):
            table[lemma, tag].pop(english, None)
        else:
            table[lemma, tag].setdefault(english, ADDED_SHARE)
    return {reading: entry for reading, entry in table.items() if entry}


def _forms(readings: dict[str, set[Reading]], learned: Learned, translated: Container[Reading]) -> dict[str, list[str]]:
    """Bare form to rows of spelling, lemma, tag and frequency."""
    frequency = {spelling: float(count) for spelling, count in learned.frequencies}
    shares: dict[str, dict[Reading, float]] = defaultdict(dict)
    for spelling, lemma, tag, share in learned.readings:
        shares[spelling][lemma, tag] = float(share)
    forms: dict[str, list[str]] = defaultdict(list)
    for spelling in sorted(readings.keys() | shares.keys()):
        known = shares.get(spelling) or {
            reading: 1 if reading in translated else UNTRANSLATED_READING for reading in readings[spelling]
        }
        total = frequency.get(spelling, RAREST) / sum(known.values())
        forms[bare(spelling)] += [
            f"{spelling}\t{lemma}\t{tag}\t{total * share:.3g}" for (lemma, tag), share in sorted(known.items())
        ]
    return forms
