"""Counts how often each multiword entry of WordNet is meant as one where its words meet in SemCor."""

from collections import Counter

from training.english.semcor import semcor
from wsdapps.languages.english import PHRASE_RATES, English
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.lexicon.wordnet import builtin_wordnet

LEAST_DIFFERENCE = 0.12  # from the usual rate, for an entry to be listed


def main() -> None:
    english = English(builtin_wordnet())
    english.phrase_rates = {}
    met, meant, default = Counter[str](), Counter[str](), dict[str, float]()
    for _, lattice, gold in semcor(english):
        # Half of the files tag verbs alone, and say nothing about other phrases.
        all_tagged = any(word and word.synsets and word.tags[0] != "VERB" for word in gold)
        for position, (slot, word) in enumerate(zip(lattice.slots, gold, strict=True)):
            phrases = {c.lemma: c for c in slot.candidates if c.covers and (all_tagged or c.tag == "VERB")}
            if word is None or word.inside_phrase or word.tags == ["PROPN"]:
                continue
            for lemma, phrase in phrases.items():
                last = gold[position + phrase.covers[-1]]
                met[lemma] += 1
                meant[lemma] += word.lemma == lemma or bool(last and last.inside_phrase)
                default[lemma] = PHRASE_RATES["n" if phrase.tag == "NOUN" else "v"]
    rates = {lemma: (meant[lemma] + default[lemma]) / (met[lemma] + 1) for lemma in sorted(met)}
    rows = [f"{lemma}\t{rate:.2g}\n" for lemma, rate in rates.items() if abs(rate - default[lemma]) > LEAST_DIFFERENCE]
    header = "# Learned from SemCor: the chance that the words are meant as one.\n"
    (LEXICONS / "english-phrases.tsv").write_text(header + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
