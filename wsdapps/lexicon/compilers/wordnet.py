"""Turns wordnet records into the store that `Wordnet` reads."""

import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from nltk.stem import PorterStemmer

from wsdapps.lexicon.source import PARTS_OF_SPEECH, SenseRecord, WordnetSource
from wsdapps.lexicon.stopwords import STOPWORDS
from wsdapps.lexicon.tables import StoreWriter, continuations

WORD = re.compile(r"[^\W\d_]+")


def compile_wordnet(source: WordnetSource, folder: Path) -> None:
    store = StoreWriter(folder)
    # Interlingual order makes the rows, and so every tie, the same whichever file a wordnet came from.
    synsets = sorted(source.synsets, key=lambda synset: (synset.ili or np.inf, synset.id))
    row_of = {synset.id: row for row, synset in enumerate(synsets)}
    lexfiles = sorted({synset.lexfile for synset in synsets})
    store.strings("synset_ids", row_of, indexed=True)
    store.array("ilis", [synset.ili for synset in synsets])
    store.array("pos", [PARTS_OF_SPEECH.index(synset.pos) for synset in synsets], np.uint8)
    store.array("lexfiles", [lexfiles.index(synset.lexfile) for synset in synsets])
    store.strings("members", ("\n".join(synset.lemmas) for synset in synsets))
    store.strings("definitions", (synset.definition for synset in synsets))
    store.strings("examples", ("\n".join(synset.examples) for synset in synsets))
    links = [sorted((kind, row_of[to]) for kind, to in synset.relations if to in row_of) for synset in synsets]
    store.rows("link_kinds", [[kind for kind, _ in row] for row in links])
    store.rows("link_targets", [[target for _, target in row] for row in links])

    senses = sorted(
        source.senses, key=lambda s: (s.lemma, PARTS_OF_SPEECH.index(synsets[row_of[s.synset]].pos), s.number)
    )
    synsets_of: dict[str, list[int]] = defaultdict(list)
    for sense in senses:
        synsets_of[sense.lemma].append(row_of[sense.synset])
    store.strings("lemmas", synsets_of, indexed=True)
    store.array("senses", [row_of[sense.synset] for sense in senses])
    sizes = Counter((sense.lemma, synsets[row_of[sense.synset]].pos) for sense in senses)
    entry_sizes = [sizes[lemma, pos] for lemma in synsets_of for pos in PARTS_OF_SPEECH]
    store.array("first_senses", np.cumsum([0, *entry_sizes]))
    ranks = [number + 1 for size in entry_sizes for number in range(size)]
    store.array("sense_numbers", ranks)
    store.strings("keys", (sense.key for sense in senses), indexed=True)
    store.array("counts", counts := _falling_counts(senses))
    # A sense's weight is its smoothed count, discounted by rank.
    store.array("weights", [(count + 0.8) / rank**0.3 for count, rank in zip(counts, ranks, strict=True)], np.float64)

    irregular = defaultdict(list)
    for form, pos, lemma in sorted(source.irregular_forms):
        irregular[form].append(pos + lemma)
    store.mapping("irregular", irregular)
    store.mapping("phrase_next", continuations(re.split("[_-]", lemma) for lemma in synsets_of))
    _write_stems(store, [synset.definition for synset in synsets], synsets_of)
    store.finish(name=source.name, lexfiles=lexfiles)


def _falling_counts(senses: list[SenseRecord]) -> list[int]:
    """Corpus counts, capped so that no sense outweighs one that WordNet ranks before it."""
    counts: list[int] = []
    for sense in senses:
        counts.append(sense.count if sense.number == 1 else min(sense.count, counts[-1]))
    return counts


def _write_stems(store: StoreWriter, definitions: list[str], synsets_of: dict[str, list[int]]) -> None:
    """Definitions and lemmas as numbered Porter stems, so that no stemmer runs when a text is read."""
    stemmer, numbers = PorterStemmer(), dict[str, int]()

    @cache
    def number(word: str) -> int:
        return numbers.setdefault(stemmer.stem(word), len(numbers))

    def stems(text: str) -> list[int]:
        return [number(word) for word in WORD.findall(text.lower()) if word not in STOPWORDS]

    definition_stems = list(map(stems, definitions))
    store.rows("definition_stems", definition_stems)
    store.rows("stem_sets", [sorted(set(row)) for row in definition_stems])
    store.rows("lemma_stems", list(map(stems, synsets_of)))
    synsets_of_stem: list[list[int]] = [[] for _ in numbers]
    for lemma, rows in synsets_of.items():
        if WORD.fullmatch(lemma) and lemma not in STOPWORDS:
            synsets_of_stem[number(lemma)] += rows
    store.rows("stem_synsets", [sorted(set(rows)) for rows in synsets_of_stem])
