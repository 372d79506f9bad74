"""Compiles the phrases, and the counts from glossed text, into the second store that `Dictionary` reads."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from wsdapps.core.spelling import bare
from wsdapps.lexicon.compilers.corrections import NEVER, WRONG, read_corrections
from wsdapps.lexicon.compilers.paradigms import Reading
from wsdapps.lexicon.tables import LEXICONS, Mapping, Store, StoreWriter, continuations, read_table

REPEATS = 0.7  # the power of a count: one form's habits are weaker evidence for the others than variety is
ONE_FORM = 0.3  # the worth of a gloss that no dictionary lists and only one form has had: seara, in the evening


def compile_usage(uses: Iterable[list[str]], phrases: list[list[str]], words: Path, folder: Path) -> None:
    """`words` is the first store. The tables are those of `Learned`."""
    store, source = StoreWriter(folder), Store(words)
    listed, forms = source.mapping("translations"), source.mapping("forms")
    by_form: dict[str, list[str]] = defaultdict(list)
    counts: dict[tuple[Reading, str], Counter[str]] = defaultdict(Counter)
    corrections = read_corrections()
    for row in uses:
        written, spelling, lemma, tag, gloss, times = row
        verdict = corrections.get((lemma, tag, gloss))
        if written and verdict != NEVER:  # a phrase has no written form
            by_form[bare(written)].append("\t".join(row))
        if verdict not in (WRONG, NEVER):
            counts[(lemma, tag), gloss][spelling] += float(times)  # type: ignore[assignment]
    by_reading: dict[str, list[str]] = defaultdict(list)
    for (reading, gloss), spellings in counts.items():
        key = "\t".join(reading)
        is_general = len(spellings) > 1 or "" in spellings or any(r.startswith(f"{gloss}\t") for r in listed[key])
        weight = sum(times**REPEATS for times in spellings.values()) * (1 if is_general else ONE_FORM)
        by_reading[key].append(f"{gloss}\t{weight:.3g}")
    store.mapping("uses", by_form)
    store.mapping("glosses", by_reading)

    rates = {(lemma, tag): rate for lemma, tag, _, rate in read_table(LEXICONS / "romanian-idioms.tsv")}
    rates |= {(lemma, tag): rate for lemma, tag, rate in phrases}
    by_key = defaultdict(list)
    for (lemma, tag), rate in rates.items():
        by_key[_phrase_key(lemma, tag, forms)].append(f"{lemma}\t{tag}\t{rate}")
    store.mapping("phrases", by_key)
    store.mapping("phrase_next", continuations(key.split("_") for key in by_key))
    store.finish()


def _phrase_key(phrase: str, tag: str, forms: Mapping) -> str:
    """A star marks a word that matches in any inflection: the head, and the adjectives that agree with a noun."""

    def readings(word: str) -> list[Reading]:
        rows = (row.split("\t") for row in forms[bare(word)])
        return [(lemma, kind) for spelling, lemma, kind, _ in rows if spelling == word]

    words = re.split("[ -]", phrase.lower())
    keys = list(map(bare, words))
    if tag in ("VERB", "NOUN", "PROPN") and any(lemma.lower() == words[0] for lemma, _ in readings(words[0])):
        keys[0] = "*" + words[0]
    elif tag == "PROPN" and (nouns := sorted(lemma for lemma, kind in readings(words[0]) if kind == "NOUN")):
        keys[0] = "*" + nouns[0]
    for place, word in enumerate(words[1:] if tag in ("NOUN", "PROPN") else (), 1):
        adjectives = sorted(lemma for lemma, kind in readings(word) if kind == "ADJ")
        if not adjectives and word.endswith(("ată", "ită")) and (word, "NOUN") in readings(word):
            adjectives = [word]  # a participle that survives only in this phrase: cale ferată
        if not adjectives:
            break
        keys[place] = "*" + adjectives[0]
    return "_".join(keys)
