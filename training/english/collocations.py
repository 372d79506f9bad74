"""Counts which English content words keep each other's company, as positive pointwise mutual information."""

from itertools import chain

import numpy as np

from training.common import parallel_sentences
from training.english.analysis import analyse
from training.english.semcor import semcor
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.lexicon.collocations import PATH, pair_codes, word_code
from wsdapps.lexicon.wordnet import builtin_wordnet

REACH = 4  # content words
STRONGEST, LEAST_STRENGTH = 5.0, 0.05  # in nats, and as a share of that
# Smoothing both sides keeps two chance meetings of rare words from looking like an idiom.
MET_DISCOUNT, EXPECTED_ADDITION = 0.5, 0.25
LEVELS = 32  # of the 256 that a byte has; fewer compress better


def main() -> None:
    tagger, wordnet = Disambiguator("first"), builtin_wordnet()
    texts = chain(
        (sentence.lattice.text for sentence in semcor(tagger.language)),
        dict.fromkeys(text for _, text in parallel_sentences()),
        (f"{wordnet.members(row)[0]}: {wordnet.definitions[row]}" for row in range(len(wordnet))),
        (text for row in range(len(wordnet)) for text in wordnet.examples(row)),
    )
    sentences = [[word_code(word.lemma) for word in words if word.pos] for words in analyse(tagger, texts)]
    codes = np.array(list(chain.from_iterable(sentences)), np.uint32)
    sentence = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
    _, word, counts = np.unique(codes, return_inverse=True, return_counts=True)
    places = [
        (np.flatnonzero((sentence[:-gap] == sentence[gap:]) & (codes[:-gap] != codes[gap:])), gap)
        for gap in range(1, REACH + 1)
    ]
    first, second = np.concatenate([at for at, _ in places]), np.concatenate([at + gap for at, gap in places])
    pairs, example, together = np.unique(pair_codes(codes[first], codes[second]), return_index=True, return_counts=True)
    expected = (
        2 * len(first) * (counts[word[first[example]]] / len(codes)) * (counts[word[second[example]]] / len(codes))
    )
    strengths = np.clip(np.log((together - MET_DISCOUNT) / (expected + EXPECTED_ADDITION)) / STRONGEST, 0, 1)
    kept = (together > 1) & (strengths > LEAST_STRENGTH)
    np.savez_compressed(
        PATH,
        steps=np.diff(pairs[kept], prepend=np.uint32(0)),
        strengths=(strengths[kept] * (LEVELS - 1)).round().astype(np.uint8) * (256 // LEVELS),
    )
    print(kept.sum(), "pairs")


if __name__ == "__main__":
    main()
